import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button, { type ButtonProps } from '@mui/material/Button';
import { useEffect, useRef, type ReactNode } from 'react';
import { FormProvider, useFormState, type FieldValues } from 'react-hook-form';
import { ignoreComposingEnter, ignoreEnter } from '../keyboard';
import type { CallForm } from './use-call-form';

function Failure(): ReactNode {
  const message = useFormState().errors.root?.call?.message;
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => {
    alert.current?.scrollIntoView({ block: 'nearest' });
  }, [message]);
  return (
    message && (
      <Alert ref={alert} severity="error">
        {message}
      </Alert>
    )
  );
}

export interface FormProps<Values extends FieldValues> {
  form: CallForm<Values>;
  id?: string;
  /** False where submitting can't be undone, as with sending a mail. */
  submitOnEnter?: boolean;
  children: ReactNode;
}

/** Stacks its fields, with the cause of a failed call above them. */
export function Form<Values extends FieldValues>(props: FormProps<Values>): ReactNode {
  const { form, id, submitOnEnter = true, children } = props;
  return (
    <FormProvider {...form}>
      <Box
        component="form"
        id={id}
        noValidate
        // Sent before the page's script has loaded, a GET would put a password in the address.
        method="post"
        onSubmit={form.submit}
        onKeyDown={submitOnEnter ? ignoreComposingEnter : ignoreEnter}
        sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}
      >
        <Failure />
        {children}
      </Box>
    </FormProvider>
  );
}

/** Fields side by side, and one under another on a phone. */
export function FormRow(props: { columns?: string; children: ReactNode }): ReactNode {
  const gridTemplateColumns = { xs: 'minmax(0, 1fr)', sm: props.columns ?? '1fr 1fr' };
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns,
        gap: 2,
        '&:empty': { display: 'none' },
        '& > :only-child': { gridColumn: '1 / -1' },
      }}
    >
      {props.children}
    </Box>
  );
}

export function SubmitButton(button: ButtonProps): ReactNode {
  const { isSubmitting, isReady } = useFormState();
  return (
    <Button
      type="submit"
      variant="contained"
      color="primary"
      {...button}
      disabled={!isReady || button.disabled}
      loading={isSubmitting || button.loading}
    />
  );
}
