import Alert from '@mui/material/Alert';
import { useEffect, useRef, type ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { TagInput } from '@/components/ui/tag-input';
import { useCompanyTime } from '@/components/ui/time';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { fileNameOf } from '@/lib/client/download';
import { showMessage } from '@/lib/client/notices';
import { upload, type UploadOptions } from '@/lib/client/upload';
import { formatSize, MB } from '@/lib/common/file-size';
import {
  AUDIO_TYPES,
  createRecording,
  getRecordingLimits,
  recordingForm,
  splitTags,
  updateRecording,
  uploadAudio,
} from '@/lib/contract/recordings';
import { uploadFile } from '@/lib/contract/storage';
import { attachedTo } from './attached';
import { recordingMessages } from './messages';
import type { Recording } from './player';
import { useIsUnplayable } from './use-is-unplayable';

const USUAL_LIMIT = 500 * MB;

/** The time control writes a T between day and time, and leaves out seconds that are zero. */
const asSent = (time: string): string => time.replace('T', ' ').replace(/ \d\d:\d\d$/, '$&:00');

const schema = recordingForm.extend({
  recordTime: recordingForm.shape.originalFileName
    .transform(asSent)
    .pipe(recordingForm.shape.recordTime.unwrap()),
});

type Audio = Pick<Recording, 'fileName' | 'mp3Storage' | 'accStore'>;

export function RecordingDialog({
  row,
  save,
  tags,
  ...dialog
}: EditorProps<Recording> & { tags: string[] }): ReactNode {
  const t = useMessages(recordingMessages);
  const now = useCompanyTime();
  const maxBytes = useCall(getRecordingLimits, {}).data?.maxBytes ?? USUAL_LIMIT;
  const attachments = useUploads(uploadFile, { initial: row && attachedTo(row) });
  // An existing server wants back what its upload answered.
  const uploaded = useRef<Audio | undefined>(undefined);

  const offeredTheme = useRef('');
  const form = useCallForm({
    schema,
    checksOnBlur: true,
    defaultValues: {
      originalFileName: row?.originalFileName ?? '',
      recordSrc: row?.recordSrc ?? '',
      recordTag: splitTags(row?.recordTag ?? '').join(';'),
      ifOpen: row?.ifOpen === '0' ? ('0' as const) : ('1' as const),
      recordTime: (row?.recordTime || now).replace(' ', 'T').replace(/(T\d\d:\d\d):00$/, '$1'),
      recordContent: row?.recordContent ?? '',
      extraFile: (row ? attachedTo(row) : []).map(({ url }) => url).join('|'),
    },
    async onSubmit(values) {
      [audio, attachments].forEach(requireUploaded);
      const attachs = attachments.files.map((file) => ({ ...file }));
      const sent = {
        ...uploaded.current,
        ...values,
        recordTime: asSent(values.recordTime),
        attachs,
      };
      await save(
        row
          ? api(updateRecording, { ...row, ...sent }, { quiet: true })
          : api(createRecording, sent, { quiet: true }),
      );
    },
  });
  const { setValue, getValues } = form;

  const sendAudio = async (file: File, options: UploadOptions): Promise<{ url: string }> => {
    const { uploadFileName, ...stored } = await upload(uploadAudio, {}, file, options);
    uploaded.current = { ...stored, fileName: uploadFileName };
    // A theme that somebody typed stays when the audio is replaced.
    if (['', offeredTheme.current].includes(getValues('originalFileName'))) {
      offeredTheme.current = file.name.replace(/\.[^.]*$/, '').slice(0, 200);
      setValue('originalFileName', offeredTheme.current);
    }
    setValue('recordSrc', stored.mp3Storage.url, { shouldDirty: true, shouldValidate: true });
    return stored.mp3Storage;
  };
  const audio = useUploads(sendAudio, {
    limits: { bytesEach: maxBytes, types: AUDIO_TYPES },
    initial: row && [{ url: row.recordSrc, name: row.fileName || fileNameOf(row.recordSrc) }],
  });
  const oneAudio: typeof audio = {
    ...audio,
    add(chosen) {
      const room = 1 - audio.files.length - audio.running.length;
      if (chosen.length > room) showMessage('warning', t.oneAudio);
      audio.add(chosen.slice(0, room));
    },
    remove(file) {
      audio.remove(file);
      setValue('recordSrc', '', { shouldDirty: true });
    },
  };
  const isUnplayable = useIsUnplayable(audio.files[0]?.url);
  const extraFile = attachments.files.map(({ url }) => url).join('|');
  useEffect(() => setValue('extraFile', extraFile, { shouldDirty: true }), [extraFile, setValue]);

  return (
    <FormDialog {...dialog} width={600} form={form} isBusy={audio.running.length > 0}>
      <Field<string>
        name="recordSrc"
        label={t.audio}
        hint={t.audioHint(AUDIO_TYPES.join(', '), formatSize(maxBytes))}
        required
      >
        {({ id }) => (
          <UploadArea
            id={id}
            label={t.audio}
            prompt={t.chooseAudio}
            accept={AUDIO_TYPES}
            uploads={oneAudio}
          />
        )}
      </Field>
      {isUnplayable && <Alert severity="warning">{t.unplayable}</Alert>}
      {(row || audio.files.length > 0) && (
        <TextField name="originalFileName" label={t.theme} required />
      )}
      <Field<string> name="recordTag" label={t.tags}>
        {({ value, onChange, id, inputRef, 'aria-describedby': describedBy }) => (
          <TagInput
            {...{ id, inputRef, 'aria-describedby': describedBy }}
            value={splitTags(value)}
            onChange={(chosen) => onChange(chosen.join(';'))}
            split={splitTags}
            separators={/[;,；，]/}
            isValid={() => true}
            suggest={(text) =>
              text
                ? tags
                    .filter((tag) => tag.includes(text))
                    .slice(0, 6)
                    .map((tag) => ({ tag }))
                : []
            }
            placeholder={t.tagsHint}
          />
        )}
      </Field>
      <FormRow>
        <TextField name="recordTime" label={t.recordTime} type="datetime-local" required />
        <SelectField
          name="ifOpen"
          label={t.ifOpen}
          required
          options={[
            { value: '1', label: t.open },
            { value: '0', label: t.notOpen },
          ]}
        />
      </FormRow>
      <TextField
        name="recordContent"
        label={t.notes}
        hint={t.notesHint}
        multiline
        minRows={4}
        maxRows={14}
      />
      <Field<string> name="extraFile" label={t.attachments} hint={t.attachmentsHint}>
        {({ id }) => <UploadArea id={id} label={t.attachments} uploads={attachments} />}
      </Field>
    </FormDialog>
  );
}
