import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { DOCUMENT_LIMITS } from '@/components/ui/upload/limits';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { useUploads, type AttachedFile } from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { MessageType } from '@/lib/common/greeting-words';
import {
  createGreeting,
  getGreeting,
  MAX_GREETING_PICTURES,
  updateGreeting,
} from '@/lib/contract/greetings';
import { PICTURE_TYPES, uploadPicture } from '@/lib/contract/storage';
import { greetingMessages } from '../messages';
import { useGreetingsChanged } from '../use-changed';
import { useWords } from '../use-words';
import { ContentFields } from './content-fields';
import { HeadingFields } from './heading-fields';
import { Preview } from './preview';
import { SendingFields } from './sending-fields';
import {
  blankValues,
  picturesOf,
  requestOf,
  takesPictures,
  valuesAfter,
  valuesOf,
  valuesSchema,
  type Greeting,
  type Values,
} from './values';

const WIDTH = 980;
const PICTURE_LIMITS = { ...DOCUMENT_LIMITS, count: MAX_GREETING_PICTURES, types: PICTURE_TYPES };

const SIDE_BY_SIDE = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 320px' },
  gap: 2.5,
};

interface GreetingFormProps {
  row?: Greeting;
  first: Values;
  onSaved: (values: Values, wantsNext: boolean) => void;
  onClose: () => void;
}

function GreetingForm({ row, first, onSaved, onClose }: GreetingFormProps): ReactNode {
  const t = useMessages(greetingMessages);
  const words = useWords();
  const confirm = useConfirm();
  const changed = useGreetingsChanged();
  const uploads = useUploads(uploadPicture, { limits: PICTURE_LIMITS, initial: picturesOf(row) });
  const [isEditorBusy, setEditorBusy] = useState(false);
  const wantsNext = useRef(false);

  const form = useCallForm({
    schema: valuesSchema,
    defaultValues: first,
    async onSubmit(values) {
      const request = requestOf(values, first, words);
      await (row
        ? api(updateGreeting, { ...request, id: row.id, version: row.version }, { quiet: true })
        : api(createGreeting, request, { quiet: true }));
      showMessage('success', row ? t.changed : t.added);
      await changed();
      onSaved(values, wantsNext.current);
    },
  });
  const { setValue } = form;
  useEffect(() => {
    const storageList = uploads.files.map(({ id = '' }) => ({ storageId: id }));
    setValue('storageList', storageList, { shouldDirty: true });
  }, [uploads.files, setValue]);

  const saveAndNext = async (): Promise<void> => {
    wantsNext.current = true;
    await form.submit();
    wantsNext.current = false;
  };
  const removePicture = async (file: AttachedFile): Promise<void> => {
    if (await confirm({ title: t.removeFile(file.name) })) uploads.remove(file);
  };
  const values = form.watch();
  const hasEditor = Number(values.msgType) === MessageType.link;
  const isUploading = uploads.running.length > 0 || (hasEditor && isEditorBusy);

  return (
    <FormDialog
      title={row ? t.edit : t.add}
      width={WIDTH}
      form={form}
      onClose={onClose}
      submitLabel={isUploading ? t.uploading : t.saveAndClose}
      isSubmitDisabled={isUploading}
      actions={
        <CallGuard call={createGreeting}>
          <Button disabled={isUploading || form.formState.isSubmitting} onClick={saveAndNext}>
            {isUploading ? t.uploading : t.saveAndNext}
          </Button>
        </CallGuard>
      }
    >
      <Box sx={SIDE_BY_SIDE}>
        <Box sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}>
          <HeadingFields />
          <ContentFields onBusy={setEditorBusy} />
          {takesPictures(values) && (
            <Field name="storageList" label={t.pictures} hint={t.picturesHint}>
              {() => (
                <UploadArea
                  label={t.pictures}
                  uploads={{ ...uploads, remove: (file) => void removePicture(file) }}
                />
              )}
            </Field>
          )}
          <SendingFields />
        </Box>
        <Box sx={{ position: { md: 'sticky' }, top: 0, alignSelf: 'start' }}>
          <Preview values={values} pictures={takesPictures(values) ? uploads.files : []} />
        </Box>
      </Box>
    </FormDialog>
  );
}

interface GreetingDialogProps {
  /** Absent for a new greeting, which starts as one of `type`. */
  id?: string;
  type: number;
  onSaved: (type: number) => void;
  onClose: () => void;
}

export function GreetingDialog({ id, type, onSaved, onClose }: GreetingDialogProps): ReactNode {
  const t = useMessages(greetingMessages);
  const words = useWords();
  const [next, setNext] = useState<{ count: number; first: Values }>();
  const isEditing = id !== undefined && !next;
  const stored = useCall(
    getGreeting,
    { id: id ?? '' },
    { enabled: isEditing, quiet: true, once: true },
  );
  const row = isEditing ? stored.data : undefined;

  if (isEditing && !row) {
    return (
      <Dialog width={WIDTH} title={t.edit} onClose={onClose}>
        <Loaded query={stored}>{() => null}</Loaded>
      </Dialog>
    );
  }
  return (
    <GreetingForm
      key={next?.count}
      row={row}
      first={row ? valuesOf(row, words) : (next?.first ?? blankValues(type))}
      onClose={onClose}
      onSaved={(values, wantsNext) => {
        onSaved(Number(values.type));
        if (wantsNext) setNext({ count: (next?.count ?? 0) + 1, first: valuesAfter(values) });
        else onClose();
      }}
    />
  );
}
