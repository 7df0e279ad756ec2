import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { useConfirm } from '@/components/ui/confirm';
import { RichText } from '@/components/ui/editor/rich-text';
import { Field } from '@/components/ui/form/field';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { MessageType, paragraphsOf } from '@/lib/common/greeting-words';
import { greetingMessages } from '../messages';
import { TextWithVariables } from '../text-with-variables';
import { TemplateMenu } from './template-menu';
import type { Values } from './values';

/** A text, or a link's summary and page. `onBusy` is told while a picture goes into the page. */
export function ContentFields({ onBusy }: { onBusy: (isBusy: boolean) => void }): ReactNode {
  const t = useMessages(greetingMessages);
  const confirm = useConfirm();
  const { getValues, setValue } = useFormContext<Values>();
  const [type, msgType] = useWatch<Values, ['type', 'msgType']>({ name: ['type', 'msgType'] });
  const [restarts, setRestarts] = useState(0);
  const isLink = Number(msgType) === MessageType.link;

  const startFrom = async (text: string): Promise<void> => {
    if (
      getValues('content').trim() &&
      !(await confirm({ title: t.replaceTitle, action: t.replace }))
    )
      return;
    setValue('content', isLink ? paragraphsOf(text) : text, {
      shouldDirty: true,
      shouldValidate: true,
    });
    setRestarts(restarts + 1);
  };

  return (
    <>
      {isLink && <TextField name="abstractText" label={t.abstract} />}
      <Box sx={{ position: 'relative' }}>
        <Box sx={{ position: 'absolute', top: -6, right: -6, zIndex: 1 }}>
          <TemplateMenu type={Number(type)} onPick={(text) => void startFrom(text)} />
        </Box>
        {isLink ? (
          <Field<string> name="content" label={t.content} required>
            {({ onChange }) => (
              <RichText
                key={restarts}
                label={t.content}
                images="upload"
                initialHtml={getValues('content')}
                minHeight={220}
                onChange={onChange}
                onBusy={onBusy}
              />
            )}
          </Field>
        ) : (
          <TextWithVariables type={Number(type)} />
        )}
      </Box>
    </>
  );
}
