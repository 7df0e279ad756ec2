import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { useConfirm } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PeopleField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { DOCUMENT_LIMITS } from '@/components/ui/upload/limits';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads, type AttachedFile } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import { copyText } from '@/lib/client/clipboard';
import { showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import { MB } from '@/lib/common/file-size';
import {
  ANONYMOUS_TYPES,
  createSuggestion,
  MAX_ATTACHMENTS,
  uploadForSuggestion,
} from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';
import { useRefreshSuggestions, type SuggestionBox } from './parts';

const CODE = {
  p: 2,
  borderRadius: 1,
  fontFamily: 'monospace',
  fontSize: 18,
  textAlign: 'center',
  userSelect: 'all',
  bgcolor: 'action.hover',
};

function ReceiptDialog({ receipt, onClose }: { receipt: string; onClose: () => void }): ReactNode {
  const t = useMessages(suggestionMessages);
  const confirm = useConfirm();
  useUnsavedWork(true);
  const copy = async (): Promise<void> =>
    (await copyText(receipt))
      ? showMessage('success', t.copied)
      : showMessage('error', t.notCopied);
  const dismiss = async (): Promise<void> => {
    if (await confirm({ title: t.notKept, action: t.kept, danger: true })) onClose();
  };
  const actions = (
    <>
      <Button autoFocus onClick={copy}>
        {t.copy}
      </Button>
      <Button variant="contained" color="primary" onClick={onClose}>
        {t.kept}
      </Button>
    </>
  );
  return (
    <Dialog variant="prompt" width={440} title={t.receiptTitle} actions={actions} onClose={dismiss}>
      <Typography component="code" sx={CODE}>
        {receipt}
      </Typography>
      <Typography color="textSecondary">{t.receiptDetail}</Typography>
    </Dialog>
  );
}

interface WriteDialogProps {
  box: SuggestionBox;
  /** A named suggestion has been made. */
  onNamed: () => void;
  onClose: () => void;
}

export function WriteDialog({ box, onNamed, onClose }: WriteDialogProps): ReactNode {
  const t = useMessages(suggestionMessages);
  const refresh = useRefreshSuggestions();
  const [receipt, setReceipt] = useState<string>();
  const [droppedIds, setDroppedIds] = useState<string[]>([]);
  const form = useCallForm({
    schema: createSuggestion.request,
    defaultValues: {
      boxId: box.id,
      title: '',
      content: '',
      isAnonymous: false,
      isPublic: false,
      aboutIds: [] as string[],
      attachmentIds: [] as string[],
    },
    async onSubmit(values) {
      requireUploaded(uploads);
      const made = await api(createSuggestion, { ...values, droppedIds }, { quiet: true });
      void refresh();
      if (made.receipt) return setReceipt(made.receipt);
      showMessage('success', t.sent);
      onNamed();
      onClose();
    },
  });
  const isAnonymous = useWatch({ control: form.control, name: 'isAnonymous' });
  const types = [...ANONYMOUS_TYPES, ...(isAnonymous ? [] : (DOCUMENT_LIMITS.types ?? []))];
  const uploads = useUploads((file, options) => upload(uploadForSuggestion, {}, file, options), {
    limits: { count: MAX_ATTACHMENTS, bytesEach: 10 * MB, types },
  });
  const remove = (file: AttachedFile): void => {
    uploads.remove(file);
    setDroppedIds((ids) => ids.concat(file.id ?? []));
  };
  const { setValue } = form;
  useEffect(
    () =>
      setValue(
        'attachmentIds',
        uploads.files.flatMap(({ id }) => id ?? []),
        { shouldDirty: true },
      ),
    [uploads.files, setValue],
  );

  if (receipt) return <ReceiptDialog receipt={receipt} onClose={onClose} />;
  return (
    <FormDialog title={t.write} submitLabel={t.send} width={600} form={form} onClose={onClose}>
      <TextField name="title" label={t.heading} required autoFocus />
      <TextField name="content" label={t.content} required multiline minRows={5} maxRows={14} />
      {box.allowsAnonymous && (
        <CheckboxField name="isAnonymous" label={t.isAnonymous} hint={t.anonymousHint} />
      )}
      <CheckboxField name="isPublic" label={t.isPublic} hint={t.publicHint} />
      <PeopleField name="aboutIds" label={t.about} hint={t.aboutHint} />
      <Field<string[]>
        name="attachmentIds"
        label={t.attachments}
        hint={isAnonymous ? t.picturesHint : t.attachmentsHint}
      >
        {({ id }) => <UploadArea id={id} label={t.attachments} uploads={{ ...uploads, remove }} />}
      </Field>
    </FormDialog>
  );
}
