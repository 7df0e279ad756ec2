import { useEffect, type ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { MAX_STAFF_FILES, privateFields } from '@/lib/contract/staff-fields';
import { uploadFile } from '@/lib/contract/storage';
import { useStaffLabels } from '../labels';
import { staffMessages } from '../staff/messages';
import type { StaffRecord } from './sections';
import { useSaveRecord } from './use-save-record';

export function FilesDialog({
  record,
  onClose,
}: {
  record: StaffRecord;
  onClose: () => void;
}): ReactNode {
  const t = useMessages(staffMessages);
  const label = useStaffLabels().files;
  const save = useSaveRecord(record, onClose);
  const uploads = useUploads(uploadFile, {
    initial: record.details?.files,
    limits: { count: MAX_STAFF_FILES },
  });
  const form = useCallForm({
    schema: privateFields.pick({ files: true }),
    defaultValues: { files: uploads.files.map(({ url }) => url) },
    async onSubmit(values) {
      requireUploaded(uploads);
      await save(values);
    },
  });
  const { setValue } = form;
  useEffect(() => {
    setValue(
      'files',
      uploads.files.map(({ url }) => url),
      { shouldDirty: true },
    );
  }, [uploads.files, setValue]);
  return (
    <FormDialog title={t.editSection(label)} form={form} onClose={onClose}>
      <UploadArea label={label} uploads={uploads} />
    </FormDialog>
  );
}
