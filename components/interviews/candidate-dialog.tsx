import { useEffect, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { api } from '@/lib/client/api';
import { MB } from '@/lib/common/file-size';
import {
  candidateForm,
  createCandidate,
  findRepeats,
  INTERVIEW_LIMITS,
  updateCandidate,
} from '@/lib/contract/interviews';
import { listOpeningOptions } from '@/lib/contract/openings';
import { uploadFile } from '@/lib/contract/storage';
import { interviewMessages } from './messages';
import { Repeats, useRefreshCandidates, type Detail } from './parts';

const QUIET = { quiet: true };
const LIMITS = { count: INTERVIEW_LIMITS.files, bytesEach: 50 * MB };

function TypedRepeats({ id }: { id?: string }): ReactNode {
  const email = useSettled(useWatch({ name: 'email' }) as string);
  const mobile = useSettled(useWatch({ name: 'mobile' }) as string);
  const options = { enabled: Boolean(email || mobile), quiet: true, staleMs: 0 };
  return <Repeats list={useCall(findRepeats, { id, email, mobile }, options).data?.list ?? []} />;
}

interface Props {
  /** Absent for a new one. */
  candidate?: Detail;
  openingId?: string;
  onSaved?: (id: string) => void;
  onClose: () => void;
}

export function CandidateDialog({ candidate, openingId = '', onSaved, onClose }: Props): ReactNode {
  const [t, refresh] = [useMessages(interviewMessages), useRefreshCandidates()];
  const uploads = useUploads(uploadFile, { initial: candidate?.files, limits: LIMITS });
  const openings = useCall(listOpeningOptions, {}, { staleMs: 0 }).data?.list;
  const { email = '', mobile = '', source = '', note = '' } = candidate?.recruiting ?? {};
  const form = useCallForm({
    schema: candidateForm,
    defaultValues: {
      ...{ email, mobile, source, note },
      name: candidate?.name ?? '',
      openingId: candidate?.openingId ?? openingId,
      files: candidate?.files.map(({ url }) => url) ?? [],
    },
    async onSubmit(values) {
      requireUploaded(uploads);
      if (candidate)
        await api(
          updateCandidate,
          { ...values, id: candidate.id, version: candidate.version },
          QUIET,
        ).finally(refresh);
      const { id } = candidate ?? (await api(createCandidate, values, QUIET).finally(refresh));
      onClose();
      onSaved?.(id);
    },
  });
  const { setValue } = form;
  useEffect(
    () =>
      setValue(
        'files',
        uploads.files.map(({ url }) => url),
        { shouldDirty: true },
      ),
    [uploads.files, setValue],
  );
  const options = (openings ?? [])
    .filter(({ id, isOpen }) => isOpen || id === candidate?.openingId)
    .map(({ id, title }) => ({ value: id, label: title }));
  return (
    <FormDialog
      title={candidate ? t.edit : t.add}
      width={600}
      form={form}
      isBusy={uploads.running.length > 0}
      onClose={onClose}
    >
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <SelectField
          name="openingId"
          label={t.opening}
          options={options}
          hint={openings && options.length === 0 ? t.noneDetail : undefined}
          required
        />
        <TextField name="email" label={t.email} type="email" />
        <TextField name="mobile" label={t.mobile} type="tel" />
      </FormRow>
      <TypedRepeats id={candidate?.id} />
      <Field name="files" label={t.cv}>
        {({ id }) => <UploadArea id={id} label={t.cv} uploads={uploads} />}
      </Field>
      <TextField name="source" label={t.source} hint={t.sourceHint} />
      <TextField name="note" label={t.note} hint={t.noteHint} multiline minRows={2} />
    </FormDialog>
  );
}
