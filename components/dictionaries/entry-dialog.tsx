import { useEffect, type ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { OrderAndStatus } from '@/components/ui/form/order-and-status';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { asOnOff } from '@/components/ui/on-off';
import { DOCUMENT_LIMITS } from '@/components/ui/upload/limits';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  createDictEntry,
  dictEntryForm,
  TAG_CLASSES,
  updateDictEntry,
  type dictEntryDetail,
} from '@/lib/contract/dictionary-editing';
import { uploadFile } from '@/lib/contract/storage';
import { dictionaryMessages } from './messages';

export type Entry = Read<typeof dictEntryDetail> & { id: string };

const LIMITS = {
  ...DOCUMENT_LIMITS,
  types: [...(DOCUMENT_LIMITS.types ?? []), 'png', 'jpg', 'jpeg'],
};

export function EntryDialog(props: EditorProps<Entry> & { dictType?: string }): ReactNode {
  const { row, dictType, title, save, onClose } = props;
  const t = useMessages(dictionaryMessages);
  const uploads = useUploads(uploadFile, {
    limits: LIMITS,
    initial: row?.storageList.map((file) => ({
      id: file.storageId,
      url: file.storageUrl,
      name: file.storageName,
    })),
  });
  const {
    dictLabel = '',
    dictLabelEn = '',
    dictValue = '',
    cssClass = '',
    remark = '',
  } = row ?? {};
  const form = useCallForm({
    schema: dictEntryForm,
    defaultValues: {
      dictType: dictType ?? row?.dictType ?? '',
      dictLabel,
      dictLabelEn,
      dictValue,
      cssClass,
      remark,
      listClass: TAG_CLASSES.find((name) => name === row?.listClass) ?? 'default',
      dictSort: String(row?.dictSort ?? 0),
      status: asOnOff(row?.status),
      storageList: uploads.files.map(({ id = '' }) => ({ storageId: id })),
    },
    async onSubmit(values) {
      requireUploaded(uploads);
      await save(
        row
          ? api(updateDictEntry, { ...row, ...values }, { quiet: true })
          : api(createDictEntry, values, { quiet: true }),
      );
    },
  });
  const { setValue } = form;
  useEffect(() => {
    setValue(
      'storageList',
      uploads.files.map(({ id = '' }) => ({ storageId: id })),
      { shouldDirty: true },
    );
  }, [uploads.files, setValue]);

  return (
    <FormDialog width={560} title={title} form={form} onClose={onClose}>
      {!dictType && <TextField name="dictType" label={t.type} required autoFocus={!row} />}
      <FormRow>
        <TextField name="dictLabel" label={t.label} required autoFocus={Boolean(dictType ?? row)} />
        <TextField name="dictLabelEn" label={t.labelEn} bundledOnly />
      </FormRow>
      {!row?.isBuiltIn && (
        <TextField name="dictValue" label={t.value} hint={t.valueHint} required />
      )}
      <FormRow>
        <SelectField
          name="listClass"
          label={t.colour}
          required
          options={TAG_CLASSES.map((value) => ({ value, label: t[value] }))}
        />
        <TextField name="cssClass" label={t.cssClass} />
      </FormRow>
      <OrderAndStatus sortName="dictSort" />
      <TextField name="remark" label={t.remark} />
      <UploadArea label={t.files} uploads={uploads} />
    </FormDialog>
  );
}
