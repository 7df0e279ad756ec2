import FormControl from '@mui/material/FormControl';
import FormHelperText from '@mui/material/FormHelperText';
import FormLabel from '@mui/material/FormLabel';
import { useId, type FocusEvent, type ReactNode, type Ref } from 'react';
import { useController } from 'react-hook-form';
import { isOffered } from '@/lib/client/availability';

export interface FieldProps {
  /** The value's path in the form, as in `imap.host`. */
  name: string;
  label: string;
  /** Shown under the control while there is no error. */
  hint?: string;
  required?: boolean;
  /** Left out in front of an existing server, which would not keep it. */
  bundledOnly?: boolean;
}

/** What a control needs to take part in a form. The kit's pickers and inputs accept it as it is. */
export interface Control<Value> {
  id: string;
  value: Value;
  onChange: (value: Value) => void;
  inputRef: Ref<HTMLInputElement>;
  'aria-describedby': string | undefined;
}

/** A label, any control, and the message when its value is at fault. */
export function Field<Value>(
  props: FieldProps & { children: (control: Control<Value>) => ReactNode },
): ReactNode {
  const { name, label, hint, required, children } = props;
  const id = useId();
  const { field, fieldState } = useController({ name });
  const { value, onChange, ref: inputRef } = field;
  const note = fieldState.error?.message ?? hint;
  // A button is left for the file chooser that it opens, which is too early to complain.
  const leave = ({ target }: FocusEvent): void => {
    if (!(target instanceof HTMLButtonElement)) field.onBlur();
  };
  const noteId = note ? `${id}-note` : undefined;
  if (!isOffered(props)) return null;
  return (
    <FormControl fullWidth error={fieldState.invalid} required={required} onBlur={leave}>
      <FormLabel htmlFor={id} sx={{ mb: 0.5 }}>
        {label}
      </FormLabel>
      {children({ id, value, onChange, inputRef, 'aria-describedby': noteId })}
      {note && <FormHelperText id={noteId}>{note}</FormHelperText>}
    </FormControl>
  );
}
