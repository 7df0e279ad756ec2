import type { ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { GreetingType } from '@/lib/common/greeting-words';
import type { Read } from '@/lib/contract/call';
import {
  createGreetingTemplate,
  greetingTemplateForm,
  updateGreetingTemplate,
  type greetingTemplate,
} from '@/lib/contract/greetings';
import { greetingMessages } from '../messages';
import { TextWithVariables } from '../text-with-variables';
import { useWords } from '../use-words';

export type Template = Read<typeof greetingTemplate>;

export function TemplateDialog({ row, save, ...dialog }: EditorProps<Template>): ReactNode {
  const t = useMessages(greetingMessages);
  const { types, shown, stored } = useWords();
  const form = useCallForm({
    schema: greetingTemplateForm,
    defaultValues: {
      title: row?.title ?? '',
      type: String(row?.type || GreetingType.birthday),
      content: shown(row?.content ?? ''),
    },
    onSubmit({ title, type, content }) {
      const request = { title, type: Number(type), content: stored(content) };
      return save(
        row
          ? api(updateGreetingTemplate, { ...row, ...request }, { quiet: true })
          : api(createGreetingTemplate, request, { quiet: true }),
      );
    },
  });
  return (
    <FormDialog {...dialog} width={560} form={form}>
      <TextField name="title" label={t.templateName} required autoFocus />
      <RadioField name="type" label={t.type} options={types} />
      <TextWithVariables type={Number(form.watch('type'))} />
    </FormDialog>
  );
}
