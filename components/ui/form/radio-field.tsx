import FormControl from '@mui/material/FormControl';
import FormControlLabel from '@mui/material/FormControlLabel';
import FormHelperText from '@mui/material/FormHelperText';
import FormLabel from '@mui/material/FormLabel';
import Radio from '@mui/material/Radio';
import RadioGroup from '@mui/material/RadioGroup';
import { useId, type ReactNode } from 'react';
import { useController } from 'react-hook-form';
import type { Option } from '../select';
import type { FieldProps } from './field';

interface RadioFieldProps extends FieldProps {
  options: Option[];
  /** For other fields that depend on the choice. */
  onChange?: (value: string) => void;
}

/** One of two or three options, all in view. */
export function RadioField({
  name,
  label,
  hint,
  required,
  options,
  onChange,
}: RadioFieldProps): ReactNode {
  const labelId = useId();
  const { field, fieldState } = useController({ name });
  const note = fieldState.error?.message ?? hint;
  return (
    <FormControl error={fieldState.invalid} required={required}>
      <FormLabel id={labelId}>{label}</FormLabel>
      <RadioGroup
        row
        aria-labelledby={labelId}
        value={field.value}
        onChange={(_event, value) => {
          field.onChange(value);
          onChange?.(value);
        }}
      >
        {options.map((option) => (
          <FormControlLabel key={option.value} {...option} control={<Radio size="small" />} />
        ))}
      </RadioGroup>
      {note && <FormHelperText sx={{ mt: 0 }}>{note}</FormHelperText>}
    </FormControl>
  );
}
