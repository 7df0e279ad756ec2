import type { ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  createDictType,
  dictTypeForm,
  updateDictType,
  type dictTypeRow,
} from '@/lib/contract/dictionary-editing';
import { dictionaryMessages } from './messages';

export type DictType = Read<typeof dictTypeRow>;

export function TypeDialog({ row, title, save, onClose }: EditorProps<DictType>): ReactNode {
  const t = useMessages(dictionaryMessages);
  const { dictName = '', dictNameEn = '', dictType = '', isPublic = false } = row ?? {};
  const form = useCallForm({
    schema: dictTypeForm,
    defaultValues: { dictName, dictNameEn, dictType, isPublic },
    onSubmit: (values) =>
      save(
        row
          ? api(updateDictType, { ...row, ...values }, { quiet: true })
          : api(createDictType, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="dictName" label={t.name} required autoFocus />
        <TextField name="dictNameEn" label={t.nameEn} />
      </FormRow>
      {!row?.isBuiltIn && <TextField name="dictType" label={t.type} hint={t.typeHint} required />}
      <CheckboxField name="isPublic" label={t.isPublic} />
    </FormDialog>
  );
}
