import Send from '@mui/icons-material/Send';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as z from 'zod';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { RichText } from '@/components/ui/editor/rich-text';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { HtmlFrame } from '@/components/ui/html-frame/html-frame';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { useUploads } from '@/components/ui/upload/use-uploads';
import { mergeAddresses } from '@/lib/common/mail-address';
import { outgoingMail, uploadAttachment } from '@/lib/contract/mail-sending';
import { ActionBar } from './action-bar';
import type { Draft } from './drafts/draft';
import type { Keeping } from './drafts/draft-keeper';
import { useAutosave } from './drafts/use-autosave';
import { HeaderFields, type Header } from './header-fields';
import { keepingMessages, writingMessages } from './messages';
import { RecentContacts } from './recent-contacts';
import { useRecipientRules } from './recipients/use-recipient-rules';
import type { Sender, StartingPoint } from './starting-point';
import { useSendMail } from './use-send-mail';

const columns = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 232px' },
  gap: 2.5,
};

function Quote({ html, onRemove }: { html: string; onRemove: () => void }): ReactNode {
  const t = useMessages(writingMessages);
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', gap: 0.5, height: 400 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography variant="body2" color="textSecondary">
          {t.quoted}
        </Typography>
        <Button size="small" variant="text" color="primary" onClick={onRemove}>
          {t.removeQuote}
        </Button>
      </Box>
      <HtmlFrame title={t.quoted} content={html} />
    </Box>
  );
}

function DraftNote({ state, refusal }: Omit<Keeping, 'key'>): ReactNode {
  const t = useMessages(keepingMessages);
  return (
    <Typography
      variant="body2"
      color={state === 'nowhere' ? 'error' : 'textSecondary'}
      sx={{ ml: 'auto', textAlign: 'right' }}
    >
      {t[state]} {refusal}
    </Typography>
  );
}

interface ComposeFormProps {
  emailId: string;
  sender: Sender;
  start: StartingPoint;
  onReset: (senderName: string) => void;
  onSent: (senderName: string) => void;
}

export function ComposeForm(props: ComposeFormProps): ReactNode {
  const { emailId, sender, start, onReset, onSent } = props;
  const {
    body: firstBody,
    quote: firstQuote,
    files: firstFiles,
    replyToId,
    ...firstHeader
  } = start.content;
  const t = useMessages(writingMessages);
  const { setTitle } = useRoute();
  const confirmDiscard = useConfirmDiscard();
  const rules = useRecipientRules();
  const send = useSendMail(emailId, sender.senderAddr);
  const [body, setBody] = useState(firstBody);
  const [quote, setQuote] = useState(firstQuote);
  const [isAddingPicture, setAddingPicture] = useState(false);
  const [list, setList] = useState<'to' | 'cc'>('to');
  const uploads = useUploads(uploadAttachment, {
    initial: firstFiles,
    limits: { bytesInAll: sender.maxAttachmentBytes },
  });

  const shared = outgoingMail.pick({ subject: true, senderName: true }).extend({ to: rules.to });
  const form = useCallForm<Header>({
    schema: z.discriminatedUnion('separately', [
      shared.extend({ separately: z.literal(true) }),
      shared.extend({ separately: z.literal(false), cc: rules.cc }),
    ]),
    defaultValues: firstHeader,
    async onSubmit(header) {
      // A send that finds the session over leaves for the sign-in page.
      autosave.keeper.keepHere();
      await send({ ...content, ...header }, autosave.key);
      await autosave.keeper.discard();
      onSent(header.senderName);
    },
  });

  const header = useWatch({ control: form.control }) as Header;
  const content: Draft = { ...header, body, quote, files: uploads.files, replyToId };
  const autosave = useAutosave(emailId, start, content);
  const isUploading = uploads.running.length > 0 || isAddingPicture;
  useUnsavedWork(isUploading || autosave.state === 'nowhere');

  const title = firstHeader.subject;
  useEffect(() => {
    if (title) setTitle(title);
  }, [title, setTitle]);

  const cannotSend = sender.smtpReady === false;
  const reset = async (): Promise<void> => {
    if ((autosave.state !== 'untouched' || isUploading) && !(await confirmDiscard())) return;
    await autosave.keeper.discard();
    if (title) setTitle(t.write);
    onReset(header.senderName);
  };
  const addContact = (address: string): void => {
    form.setValue(list, mergeAddresses(header[list], [address]));
    form.clearErrors(list);
  };

  return (
    <Box sx={columns}>
      <Form form={form} submitOnEnter={false}>
        {cannotSend && <Alert severity="warning">{t.noSmtp}</Alert>}
        <HeaderFields senderAddr={sender.senderAddr} start={firstHeader} onList={setList} />
        <RichText
          label={t.body}
          initialHtml={firstBody}
          onChange={setBody}
          images="upload"
          maxImageBytes={sender.maxImageBytes}
          onBusy={setAddingPicture}
          onFiles={uploads.add}
          autoFocus={firstHeader.to.length > 0}
          minHeight={firstQuote ? 220 : 340}
        />
        <UploadArea label={t.attachments} uploads={uploads} />
        {quote && <Quote html={quote} onRemove={() => setQuote('')} />}
        <ActionBar>
          <SubmitButton startIcon={<Send />} disabled={cannotSend || isUploading}>
            {isUploading ? t.uploading : t.send}
          </SubmitButton>
          <Button onClick={reset}>{t.reset}</Button>
          <DraftNote state={autosave.state} refusal={autosave.refusal} />
        </ActionBar>
      </Form>
      <RecentContacts emailId={emailId} onPick={addContact} />
    </Box>
  );
}
