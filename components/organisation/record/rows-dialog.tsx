import Add from '@mui/icons-material/Add';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import { DictionaryField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { privateFields, STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { useStaffLabels } from '../labels';
import { staffMessages } from '../staff/messages';
import type { StaffRecord } from './sections';
import { useSaveRecord } from './use-save-record';

export type RowsField = 'education' | 'children';

const EMPTY_ROWS = {
  education: { school: '', major: '', degree: '', graduationDate: '' },
  children: { name: '', birthDate: '' },
};

function RowInputs({ field, path }: { field: RowsField; path: string }): ReactNode {
  const t = useMessages(staffMessages);
  const labels = useStaffLabels();
  return field === 'children' ? (
    <FormRow>
      <TextField name={`${path}.name`} label={labels.name} required />
      <TextField name={`${path}.birthDate`} label={labels.birthDate} type="date" required />
    </FormRow>
  ) : (
    <FormRow columns="1.3fr 1fr 130px 150px">
      <TextField name={`${path}.school`} label={t.school} required />
      <TextField name={`${path}.major`} label={t.major} />
      <DictionaryField name={`${path}.degree`} label={t.degree} type={STAFF_DICTIONARIES.degree} />
      <TextField name={`${path}.graduationDate`} label={t.graduationDate} type="date" />
    </FormRow>
  );
}

/** Edits a part of the record that is a list. */
export function RowsDialog(props: {
  record: StaffRecord;
  field: RowsField;
  onClose: () => void;
}): ReactNode {
  const { record, field, onClose } = props;
  const t = useMessages(staffMessages);
  const title = useStaffLabels()[field];
  const form = useCallForm<Record<string, Record<string, string | undefined>[]>>({
    schema: privateFields.partial(),
    defaultValues: { [field]: record.details?.[field] ?? [] },
    onSubmit: useSaveRecord(record, onClose),
  });
  const rows = useFieldArray({ control: form.control, name: field });
  return (
    <FormDialog
      width={field === 'education' ? 780 : 520}
      title={t.editSection(title)}
      form={form}
      onClose={onClose}
    >
      {rows.fields.map(({ id }, at) => (
        <Box key={id} sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) auto', gap: 1 }}>
          <RowInputs field={field} path={`${field}.${at}`} />
          <Box sx={{ pt: 3 }}>
            <IconAction label={t.removeRow} onClick={() => rows.remove(at)}>
              <DeleteOutlined />
            </IconAction>
          </Box>
        </Box>
      ))}
      <Button
        startIcon={<Add />}
        onClick={() => rows.append(EMPTY_ROWS[field])}
        sx={{ alignSelf: 'start' }}
      >
        {t.addRow}
      </Button>
    </FormDialog>
  );
}
