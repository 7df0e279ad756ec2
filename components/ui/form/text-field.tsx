import VisibilityOffOutlined from '@mui/icons-material/VisibilityOffOutlined';
import VisibilityOutlined from '@mui/icons-material/VisibilityOutlined';
import IconButton from '@mui/material/IconButton';
import OutlinedInput, { type OutlinedInputProps } from '@mui/material/OutlinedInput';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { Field, type Control, type FieldProps } from './field';

type InputOptions = Pick<
  OutlinedInputProps,
  | 'type'
  | 'placeholder'
  | 'autoFocus'
  | 'autoComplete'
  | 'multiline'
  | 'minRows'
  | 'maxRows'
  | 'endAdornment'
> & {
  /** Which keyboard a phone shows. */
  inputMode?: 'decimal' | 'numeric';
};

export type TextFieldProps = FieldProps & InputOptions;

/** What was typed or filled in before the page's script arrived fired no event that React saw. */
function Input({
  onChange,
  inputMode,
  ...input
}: Control<string> & InputOptions & { name: string }): ReactNode {
  const [typedEarly] = useState(
    () => (globalThis.document?.getElementById(input.id) as HTMLInputElement | null)?.value,
  );
  const adopt = useEffectEvent(() => {
    if (typedEarly && typedEarly !== input.value) onChange(typedEarly);
  });
  useEffect(() => adopt(), []);
  return (
    <OutlinedInput
      autoComplete="off"
      {...input}
      inputProps={{ inputMode }}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

export function TextField(props: TextFieldProps): ReactNode {
  const { name, label, hint, required, bundledOnly, ...input } = props;
  return (
    <Field<string> {...{ name, label, hint, required, bundledOnly }}>
      {(control) => <Input {...input} {...control} name={name} />}
    </Field>
  );
}

export function PasswordField(props: TextFieldProps): ReactNode {
  const t = useMessages(uiMessages);
  const [isShown, setShown] = useState(false);
  const Icon = isShown ? VisibilityOffOutlined : VisibilityOutlined;
  return (
    <TextField
      autoComplete="new-password"
      {...props}
      type={isShown ? 'text' : 'password'}
      endAdornment={
        <IconButton
          size="small"
          aria-label={isShown ? t.hidePassword : t.showPassword}
          onClick={() => setShown(!isShown)}
        >
          <Icon fontSize="small" />
        </IconButton>
      }
    />
  );
}
