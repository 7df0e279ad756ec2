import Send from '@mui/icons-material/Send';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import * as z from 'zod';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { RichText } from '@/components/ui/editor/rich-text';
import { Field } from '@/components/ui/form/field';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { HtmlFrame } from '@/components/ui/html-frame/html-frame';
import { useMessages } from '@/components/ui/locale';
import { TagInput } from '@/components/ui/tag-input';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { useUploads } from '@/components/ui/upload/use-uploads';
import { isMailAddress, MAX_RECIPIENTS, splitAddresses } from '@/lib/common/mail-address';
import type { ReplyOf } from '@/lib/contract/call';
import { rule } from '@/lib/contract/fields';
import { URL_SEPARATOR } from '@/lib/contract/mail';
import { outgoingMail, uploadAttachment, type getSender } from '@/lib/contract/mail-sending';
import type { Draft } from './draft';
import { writingMessages } from './messages';
import { useSendMail } from './use-send-mail';

const { zh, en } = writingMessages;

const addresses = z
  .array(z.string())
  .max(MAX_RECIPIENTS)
  .refine(
    (list) => list.every(isMailAddress),
    rule({
      zh: zh.unusableAddress + zh.unusableAddressNote,
      en: `${en.unusableAddress} ${en.unusableAddressNote}`,
    }),
  );

const schema = outgoingMail.pick({ subject: true, senderName: true }).extend({
  to: addresses.refine((list) => list.length > 0, rule({ zh: zh.noRecipient, en: en.noRecipient })),
  cc: addresses,
});

function AddressField(props: { name: string; label: string; autoFocus?: boolean }): ReactNode {
  const t = useMessages(writingMessages);
  const { clearErrors } = useFormContext();
  return (
    <Field<string[]> name={props.name} label={props.label}>
      {(control) => (
        <TagInput
          {...control}
          autoFocus={props.autoFocus}
          placeholder={t.addressHint}
          split={splitAddresses}
          separators={/[;；]/}
          isValid={isMailAddress}
          // If the message went only on blur, Send would move from under the pointer mid-click.
          onInput={() => clearErrors(props.name)}
        />
      )}
    </Field>
  );
}

/** Labels stand beside their fields, as in a mail's header, to leave the height to the text. */
const header = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr) auto',
  alignItems: 'start',
  rowGap: 1,
  '& .MuiFormControl-root': {
    display: 'grid',
    gridTemplateColumns: { xs: '60px minmax(0, 1fr)', sm: '72px minmax(0, 1fr)' },
    '& label': { mt: '6px', color: 'text.secondary' },
    '& .MuiFormHelperText-root': { gridColumn: 2 },
  },
  '& > .wide': { gridColumn: 'span 2' },
};

interface ComposeFormProps {
  emailId: string;
  sender: ReplyOf<typeof getSender>;
  draft: Draft;
  onReset: (senderName: string) => void;
  onSent: (senderName: string) => void;
}

export function ComposeForm({
  emailId,
  sender,
  draft,
  onReset,
  onSent,
}: ComposeFormProps): ReactNode {
  const t = useMessages(writingMessages);
  const confirmDiscard = useConfirmDiscard();
  const send = useSendMail();
  const [hasCc, setHasCc] = useState(draft.cc.length > 0);
  const [body, setBody] = useState(draft.body);
  const uploads = useUploads(uploadAttachment, {
    initial: draft.files,
    limits: { bytesInAll: sender.maxAttachmentBytes },
  });

  const form = useCallForm({
    schema,
    defaultValues: {
      senderName: draft.senderName || sender.senderName,
      to: draft.to,
      cc: draft.cc,
      subject: draft.subject,
    },
    async onSubmit({ senderName, to, cc, subject }) {
      await send({
        emailId,
        senderName,
        senderAddr: sender.senderAddr,
        toPerson: to.join(';'),
        ccPerson: cc.join(';'),
        subject,
        content: body + draft.quote,
        attachmentIds: uploads.files.flatMap(({ id }) => id || []).join(','),
        attachments: uploads.files.map(({ url }) => url).join(URL_SEPARATOR),
        sendFlag: 1,
        replyToId: draft.replyToId,
      });
      onSent(senderName);
    },
  });

  const isUploading = uploads.running.length > 0;
  const cannotSend = sender.smtpReady === false;
  const isChanged =
    form.formState.isDirty || body !== draft.body || uploads.files !== draft.files || isUploading;
  useUnsavedWork(isChanged);

  const toggleCc = (): void => {
    form.setValue('cc', [], { shouldDirty: true });
    form.clearErrors('cc');
    setHasCc(!hasCc);
  };
  const reset = async (): Promise<void> => {
    if (!isChanged || (await confirmDiscard())) onReset(form.getValues('senderName'));
  };

  return (
    <Form form={form} submitOnEnter={false}>
      {cannotSend && <Alert severity="warning">{t.noSmtp}</Alert>}
      <Box sx={header}>
        <div className="wide">
          <TextField
            name="senderName"
            label={t.from}
            endAdornment={
              <Typography
                noWrap
                color="textSecondary"
                sx={{ flexShrink: 0, maxWidth: '62%', pr: 1 }}
              >
                {sender.senderAddr}
              </Typography>
            }
          />
        </div>
        <AddressField name="to" label={t.to} autoFocus={draft.to.length === 0} />
        <Button
          variant="text"
          color="primary"
          onClick={toggleCc}
          sx={{ ml: 0.5, px: 1, fontSize: 13 }}
        >
          {hasCc ? t.removeCc : t.addCc}
        </Button>
        {hasCc && (
          <div className="wide">
            <AddressField name="cc" label={t.cc} autoFocus={draft.cc.length === 0} />
          </div>
        )}
        <div className="wide">
          <TextField name="subject" label={t.subject} />
        </div>
      </Box>
      <RichText
        label={t.body}
        initialHtml={draft.body}
        onChange={setBody}
        autoFocus={draft.to.length > 0}
        minHeight={draft.quote ? 220 : 340}
      />
      <UploadArea label={t.attachments} uploads={uploads} />
      <Box sx={{ display: 'flex', gap: 1 }}>
        <SubmitButton startIcon={<Send />} disabled={cannotSend || isUploading}>
          {isUploading ? t.uploading : t.send}
        </SubmitButton>
        <Button onClick={reset}>{t.reset}</Button>
      </Box>
      {draft.quote && (
        <Box sx={{ display: 'flex', flexDirection: 'column', gap: 0.5, height: 400 }}>
          <Typography variant="body2" color="textSecondary">
            {t.quoted}
          </Typography>
          <HtmlFrame title={t.quoted} content={draft.quote} />
        </Box>
      )}
    </Form>
  );
}
