import Send from '@mui/icons-material/Send';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { attachmentsOf, RecipientField, useRecipientRules } from '@/components/mail/public';
import { BusyOverlay } from '@/components/ui/busy-overlay';
import { useConfirm, useConfirmDiscard } from '@/components/ui/confirm';
import { RichText } from '@/components/ui/editor/rich-text';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { LABELS_BESIDE } from '@/components/ui/form/labels-beside';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { BORDER } from '@/components/ui/theme';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { useUploads } from '@/components/ui/upload/use-uploads';
import { escapeHtml } from '@/lib/common/escape-html';
import { splitAddresses } from '@/lib/common/mail-address';
import { blankMark } from '@/lib/common/template-variables';
import type { ReplyOf } from '@/lib/contract/call';
import { sendExternalMail, type getNeedInfo } from '@/lib/contract/external-mail';
import { URL_SEPARATOR } from '@/lib/contract/mail';
import { uploadAttachment } from '@/lib/contract/mail-sending';
import { Blanks, type Answers } from './blanks';
import { externalMessages } from './messages';
import type { Occasion } from './parameters';
import { useSendExternal, type Outcome } from './use-send-external';

export type Start = ReplyOf<typeof getNeedInfo>;

export interface ExternalFormProps {
  occasion: Occasion;
  start: Start;
  onTemplate: (templateType: string, to: string[]) => void;
  onReset: (senderName: string) => void;
  onSent: (outcome: Outcome) => void;
  onUnsavedChange?: (isUnsaved: boolean) => void;
}

const FOOT = {
  position: 'sticky',
  bottom: 0,
  // Covers the padding of whatever scrolls it.
  boxShadow: '0 16px 0 var(--mui-palette-background-paper)',
  zIndex: 1,
  display: 'flex',
  gap: 1,
  pt: 1.5,
  pb: 1,
  borderTop: BORDER,
  bgcolor: 'background.paper',
};

export function ExternalForm(props: ExternalFormProps): ReactNode {
  const { occasion, start, onUnsavedChange } = props;
  const { emailSendInfo: sender, templates = [] } = start;
  const t = useMessages(externalMessages);
  const confirm = useConfirm();
  const confirmDiscard = useConfirmDiscard();
  const { send, isSending } = useSendExternal();
  const { to, cc } = useRecipientRules();
  const [body, setBody] = useState(start.content);
  // The editor reads its text once, so filling in blanks gives it a new start.
  const [filled, setFilled] = useState({ count: 0, html: start.content });
  const [firstFiles] = useState(() => attachmentsOf(start.attachmentList, start.attachments));
  const uploads = useUploads(uploadAttachment, {
    initial: firstFiles,
    limits: { bytesInAll: start.maxAttachmentBytes },
  });
  const blanksIn = (subject: string): string[] =>
    (start.blanks ?? []).filter((label) => (subject + body).includes(blankMark(label)));

  const form = useCallForm({
    schema: sendExternalMail.request.pick({ subject: true, senderName: true }).extend({ to, cc }),
    defaultValues: {
      senderName: sender.senderName,
      to: splitAddresses(start.toPerson ?? occasion.toPerson ?? ''),
      cc: [] as string[],
      subject: start.subject ?? occasion.subject ?? '',
    },
    async onSubmit(values) {
      const marks = blanksIn(values.subject).map(blankMark).join('');
      const detail = t.goesTo(
        values.to.slice(0, 5).join(', ') + (values.to.length > 5 ? ' …' : ''),
      );
      const question = { title: t.confirmSend, detail: detail + (marks && t.stillBlank(marks)) };
      if (!(await confirm(question))) return;
      const outcome = await send({
        ...occasion,
        emailId: sender.pid,
        senderName: values.senderName,
        senderAddr: sender.senderAddr,
        toPerson: values.to.join(';'),
        ccPerson: values.cc.join(';'),
        subject: values.subject,
        content: body,
        attachmentIds: uploads.files.flatMap(({ id }) => id || []).join(','),
        attachments: uploads.files.map(({ url }) => url).join(URL_SEPARATOR),
      });
      if (outcome) props.onSent(outcome);
    },
  });

  const isUploading = uploads.running.length > 0;
  const { isDirty, dirtyFields } = form.formState;
  const isTextChanged =
    Boolean(dirtyFields.subject ?? dirtyFields.cc) ||
    body !== start.content ||
    uploads.files !== firstFiles ||
    isUploading;
  const isUnsaved = isDirty || isTextChanged;
  useUnsavedWork(isUnsaved);
  useEffect(() => {
    onUnsavedChange?.(isUnsaved);
    return () => onUnsavedChange?.(false);
  }, [isUnsaved, onUnsavedChange]);

  const fill = (answers: Answers): void => {
    const inText = (text: string, escape = (value: string): string => value): string =>
      answers.reduce(
        (sofar, [label, value]) => sofar.replaceAll(blankMark(label), () => escape(value)),
        text,
      );
    const html = inText(body, escapeHtml);
    form.setValue('subject', inText(form.getValues('subject')), { shouldDirty: true });
    setBody(html);
    setFilled({ count: filled.count + 1, html });
  };
  const switchTemplate = async (templateType: string): Promise<void> => {
    if (!isTextChanged || (await confirmDiscard()))
      props.onTemplate(templateType, form.getValues('to'));
  };
  const reset = async (): Promise<void> => {
    if (!isUnsaved || (await confirmDiscard())) props.onReset(form.getValues('senderName'));
  };
  const blanks = blanksIn(form.watch('subject'));

  return (
    <Form form={form} submitOnEnter={false}>
      {start.smtpReady === false && <Alert severity="warning">{t.noSmtp}</Alert>}
      <Box sx={{ ...LABELS_BESIDE, display: 'flex', flexDirection: 'column', gap: 1 }}>
        <TextField
          name="senderName"
          label={t.from}
          endAdornment={
            <Typography noWrap color="textSecondary" sx={{ flexShrink: 0, maxWidth: '55%', pr: 1 }}>
              {sender.senderAddr}
            </Typography>
          }
        />
        <RecipientField name="to" label={t.to} />
        <RecipientField name="cc" label={t.cc} />
        <TextField name="subject" label={t.subject} />
      </Box>
      {blanks.length > 0 && <Blanks labels={blanks} onFill={fill} />}
      <RichText
        key={filled.count}
        label={t.body}
        images="base64"
        maxImageBytes={start.maxImageBytes}
        initialHtml={filled.html}
        onChange={setBody}
        onFiles={uploads.add}
        minHeight={260}
      />
      <UploadArea label={t.attachments} uploads={uploads} />
      <Box sx={FOOT}>
        <SubmitButton startIcon={<Send />} disabled={start.smtpReady === false || isUploading}>
          {isUploading ? t.uploading : t.send}
        </SubmitButton>
        <Button onClick={reset}>{t.reset}</Button>
        {templates.length > 1 && (
          <Select
            label={t.template}
            value={start.templateType ?? ''}
            options={templates.map(({ templateType, name }) => ({
              value: templateType,
              label: `${t.template}: ${name}`,
            }))}
            onChange={switchTemplate}
            sx={{ ml: 'auto', minWidth: 0 }}
          />
        )}
      </Box>
      {isSending && <BusyOverlay label={t.sending} />}
    </Form>
  );
}
