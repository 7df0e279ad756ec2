import Checkbox from '@mui/material/Checkbox';
import FormControl from '@mui/material/FormControl';
import FormControlLabel from '@mui/material/FormControlLabel';
import FormLabel from '@mui/material/FormLabel';
import OutlinedInput from '@mui/material/OutlinedInput';
import { useId, type ReactNode } from 'react';
import { Select, type Option } from '@/components/ui/select';

// The designer edits one document as it is typed, so its controls belong to no form.

export function Labelled({
  label,
  children,
}: {
  label: string;
  children: (id: string) => ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <FormControl fullWidth>
      <FormLabel htmlFor={id} sx={{ mb: 0.5 }}>
        {label}
      </FormLabel>
      {children(id)}
    </FormControl>
  );
}

interface Setting<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function TextSetting({
  label,
  value,
  onChange,
  maxLength,
  ...input
}: Setting<string> & { maxLength: number; type?: string; placeholder?: string }): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <OutlinedInput
          {...input}
          id={id}
          autoComplete="off"
          inputProps={{ maxLength }}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Labelled>
  );
}

export function SelectSetting<Value extends string>({
  label,
  value,
  onChange,
  options,
}: Setting<Value> & { options: Option[] }): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <Select {...{ id, label, value, options }} onChange={(next) => onChange(next as Value)} />
      )}
    </Labelled>
  );
}

export function CheckSetting({ label, value, onChange }: Setting<boolean>): ReactNode {
  return (
    <FormControlLabel
      label={label}
      control={<Checkbox checked={value} onChange={(_event, checked) => onChange(checked)} />}
    />
  );
}
