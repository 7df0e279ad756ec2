import Checkbox from '@mui/material/Checkbox';
import FormControl from '@mui/material/FormControl';
import FormControlLabel from '@mui/material/FormControlLabel';
import FormHelperText from '@mui/material/FormHelperText';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { isOffered } from '@/lib/client/availability';
import { useDictionaryOptions } from '../dictionary';
import { Select, type Option } from '../select';
import { Field, type FieldProps } from './field';

const NONE: Option = { value: '', label: '—' };

/** One of a few options. Unless it is `required`, '' can be chosen too. */
export function SelectField({ options, ...field }: FieldProps & { options: Option[] }): ReactNode {
  return (
    <Field<string> {...field}>
      {({ id, value, onChange }) => (
        <Select
          id={id}
          label={field.label}
          value={value}
          onChange={onChange}
          options={field.required ? options : [NONE, ...options]}
        />
      )}
    </Field>
  );
}

export function DictionaryField({ type, ...field }: FieldProps & { type: string }): ReactNode {
  return <SelectField {...field} options={useDictionaryOptions(type)} />;
}

export function CheckboxField(props: FieldProps): ReactNode {
  const { name, label, hint } = props;
  const { field, fieldState } = useController({ name });
  const note = fieldState.error?.message ?? hint;
  if (!isOffered(props)) return null;
  return (
    <FormControl error={fieldState.invalid}>
      <FormControlLabel
        label={label}
        control={
          <Checkbox
            checked={Boolean(field.value)}
            onChange={(_event, checked) => field.onChange(checked)}
          />
        }
      />
      {note && <FormHelperText>{note}</FormHelperText>}
    </FormControl>
  );
}
