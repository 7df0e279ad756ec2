import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field, type FieldProps } from '@/components/ui/form/field';
import { Fieldset } from '@/components/ui/form/fieldset';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { IconAction } from '@/components/ui/icon-action';
import { useLocale, useMessages } from '@/components/ui/locale';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { useUploads, type AttachedFile, type Uploads } from '@/components/ui/upload/use-uploads';
import { MB } from '@/lib/common/file-size';
import type { FormColumn, FormField } from '@/lib/contract/approval-design';
import { isSummed, optionsOf } from '@/lib/contract/approval-rules';
import { VALUE_LIMITS } from '@/lib/contract/approvals';
import { uploadFile } from '@/lib/contract/storage';
import type { Detail } from '../event-words';
import { approvalMessages } from '../messages';
import { useLabel } from '../parts';
import { shownAs, totalOf, type Row } from '../values-view';

const blankRow = ({ columns }: FormField): Row =>
  Object.fromEntries(columns.map(({ key }) => [key, '']));

/** A form's values to begin with. One that came from another version is dropped if it no longer fits. */
export function startingValues(
  form: FormField[],
  given: Record<string, unknown> = {},
): Record<string, unknown> {
  const startOf = (field: FormField): unknown => {
    const value = given[field.key];
    const list = Array.isArray(value) ? (value as Row[]) : [];
    if (field.type === 'file') return list.filter(({ url }) => url);
    if (field.type === 'table')
      return (list.length > 0 ? list : [{}]).map((row) => ({ ...blankRow(field), ...row }));
    return typeof value === 'string' ? value : '';
  };
  return Object.fromEntries(form.map((field) => [field.key, startOf(field)]));
}

function PlainField({
  field,
  ...props
}: FieldProps & { field: FormColumn | FormField }): ReactNode {
  const { locale } = useLocale();
  const { type } = field;
  if (type === 'choice')
    return (
      <SelectField
        {...props}
        options={optionsOf(field).map((one) => ({ value: one.zh, label: one[locale] }))}
      />
    );
  if (type === 'paragraph') return <TextField {...props} multiline minRows={3} maxRows={14} />;
  return (
    <TextField
      {...props}
      type={type === 'date' ? 'date' : 'text'}
      placeholder={type === 'money' ? '0.00' : undefined}
    />
  );
}

export function FileField({
  allUploads,
  ...props
}: FieldProps & { allUploads: Map<string, Uploads> }): ReactNode {
  const { name, label } = props;
  const { getValues, setValue } = useFormContext();
  const limits = { count: VALUE_LIMITS.files, bytesEach: 50 * MB };
  const uploads = useUploads(uploadFile, { limits, initial: getValues(name) as AttachedFile[] });
  useEffect(() => {
    allUploads.set(name, uploads);
    return () => void allUploads.delete(name);
  });
  useEffect(
    () => setValue(name, uploads.files, { shouldDirty: true, shouldValidate: true }),
    [name, uploads.files, setValue],
  );
  return (
    <Field {...props}>{({ id }) => <UploadArea id={id} label={label} uploads={uploads} />}</Field>
  );
}

const ROW = {
  flex: 1,
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fit, minmax(130px, 1fr))',
  gap: 1,
};

function TableField({ field, ...props }: FieldProps & { field: FormField }): ReactNode {
  const t = useMessages(approvalMessages);
  const label = useLabel();
  const { name } = props;
  const { fields: rows, append, remove } = useFieldArray({ name, keyName: '-key' });
  const typed = useWatch({ name }) as Row[];
  const { getFieldState, formState } = useFormContext();
  const fault = getFieldState(name, formState).error?.message;
  return (
    <Fieldset label={props.label}>
      {rows.map((row, at) => (
        <Box key={row['-key']} sx={{ display: 'flex', alignItems: 'flex-start', gap: 0.5 }}>
          <Box sx={ROW}>
            {field.columns.map((column) => (
              <PlainField
                key={column.key}
                field={column}
                name={`${name}.${at}.${column.key}`}
                label={label(column)}
                required={column.isRequired}
              />
            ))}
          </Box>
          <IconAction label={t.removeRow(at + 1)} onClick={() => remove(at)} sx={{ mt: 3 }}>
            <Close />
          </IconAction>
        </Box>
      ))}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <Button
          size="small"
          startIcon={<Add />}
          disabled={rows.length >= VALUE_LIMITS.rows}
          onClick={() => append(blankRow(field))}
          sx={{ mr: 'auto' }}
        >
          {t.addRow}
        </Button>
        {field.columns.filter(isSummed).map((column) => (
          <Typography key={column.key} variant="body2">
            {t.total} ({label(column)}) <b>{shownAs(column.type, totalOf(typed, column))}</b>
          </Typography>
        ))}
      </Box>
      {(fault ?? props.hint) && (
        <Typography variant="caption" color={fault ? 'error' : 'textSecondary'}>
          {fault ?? props.hint}
        </Typography>
      )}
    </Fieldset>
  );
}

interface ValueFieldProps {
  field: FormField;
  people: Detail['people'];
  /** Each file field puts its uploads here, for the form to wait on. */
  allUploads: Map<string, Uploads>;
}

export function ValueField({ field, people, allUploads }: ValueFieldProps): ReactNode {
  const props = {
    name: `values.${field.key}`,
    label: useLabel()(field),
    hint: field.hint || undefined,
    required: field.isRequired,
  };
  if (field.type === 'person') return <PersonField {...props} known={people} />;
  if (field.type === 'file') return <FileField {...props} allUploads={allUploads} />;
  return field.type === 'table' ? (
    <TableField {...props} field={field} />
  ) : (
    <PlainField {...props} field={field} />
  );
}
