import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { RichText } from '@/components/ui/editor/rich-text';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import { getSender } from '@/lib/contract/mail-sending';
import {
  getSendInfo,
  getSendTemplate,
  saveSendInfo,
  saveSendTemplate,
} from '@/lib/contract/mail-send-template';
import { ActionBar } from './action-bar';
import { writingMessages } from './messages';
import { SendPage } from './send-shell';

interface TemplateFormProps {
  emailId: string;
  template: ReplyOf<typeof getSendTemplate>;
  /** Absent when the server keeps none. */
  info?: ReplyOf<typeof getSendInfo>;
}

const quiet = { quiet: true };

function TemplateForm({ emailId, template, info }: TemplateFormProps): ReactNode {
  const t = useMessages(writingMessages);
  const refresh = useRefresh();
  const sender = useCall(getSender, { id: emailId }, quiet).data;
  const [id, setId] = useState(template.id);
  const [isAddingPicture, setAddingPicture] = useState(false);
  const form = useCallForm({
    schema: saveSendInfo.request.pick({ senderName: true }),
    defaultValues: { senderName: info?.senderName ?? '', tmpContent: template.tmpContent },
    async onSubmit(values) {
      const { senderName, tmpContent } = values;
      try {
        setId(await api(saveSendTemplate, { id, emailId, tmpContent }, quiet));
        if (info && senderName !== info.senderName) {
          await api(saveSendInfo, { ...info, pid: emailId, senderName }, quiet);
        }
      } catch (error) {
        showMessage('error', t.templateNotSaved);
        throw error;
      }
      showMessage('success', t.templateSaved);
      form.reset(values, { keepValues: true });
      void refresh(getSendTemplate, getSendInfo, getSender);
    },
  });
  useUnsavedWork(form.formState.isDirty);

  return (
    <Form form={form}>
      {info && (
        <Box sx={{ maxWidth: 420 }}>
          <TextField name="senderName" label={t.senderName} hint={t.senderNameHint} />
        </Box>
      )}
      <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 0.5 }}>
        <Typography variant="body2" sx={{ fontWeight: 500 }}>
          {t.templateText}
        </Typography>
        <RichText
          label={t.templateText}
          initialHtml={template.tmpContent}
          onChange={(html) => form.setValue('tmpContent', html, { shouldDirty: true })}
          images="upload"
          maxImageBytes={sender?.maxImageBytes}
          onBusy={setAddingPicture}
        />
        <Typography variant="caption" color="textSecondary">
          {t.templateHint}
        </Typography>
      </Box>
      <ActionBar>
        <SubmitButton disabled={isAddingPicture}>{t.save}</SubmitButton>
      </ActionBar>
    </Form>
  );
}

export function TemplateScreen(): ReactNode {
  const t = useMessages(writingMessages);
  const emailId = useRouteParam('emailId');
  const template = useCall(getSendTemplate, { id: emailId }, quiet);
  const info = useCall(getSendInfo, { id: emailId }, quiet);
  return (
    <SendPage title={t.template} current="template">
      <Box sx={{ maxWidth: 880 }}>
        <Loaded query={{ ...template, data: info.isFetched ? template.data : undefined }}>
          {(loaded) => <TemplateForm emailId={emailId} template={loaded} info={info.data} />}
        </Loaded>
      </Box>
    </SendPage>
  );
}
