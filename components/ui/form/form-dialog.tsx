import Button from '@mui/material/Button';
import { useId, type ReactNode } from 'react';
import { FormProvider, useFormState, type FieldValues } from 'react-hook-form';
import { useConfirmDiscard } from '../confirm';
import { Dialog } from '../dialog';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { useUnsavedWork } from '../unsaved';
import { Form, SubmitButton } from './form';
import type { CallForm } from './use-call-form';

export interface FormDialogProps<Values extends FieldValues> {
  title: string;
  form: CallForm<Values>;
  onClose: () => void;
  submitLabel?: string;
  /** While something must finish first, such as an upload. */
  isSubmitDisabled?: boolean;
  /** More buttons, at the start of the foot. */
  actions?: ReactNode;
  width?: number;
  /** Work that closing would lose is under way, such as an upload. */
  isBusy?: boolean;
  children: ReactNode;
}

/** Asks before it throws away what was typed. The form's `onSubmit` closes it after a save. */
export function FormDialog<Values extends FieldValues>(props: FormDialogProps<Values>): ReactNode {
  const { title, form, onClose, submitLabel, actions, width, children } = props;
  const t = useMessages(uiMessages);
  const formId = useId();
  const confirmDiscard = useConfirmDiscard();
  const { isDirty } = useFormState({ control: form.control });
  const isUnsaved = isDirty || Boolean(props.isBusy);
  useUnsavedWork(isUnsaved);

  const close = async (): Promise<void> => {
    if (form.isSending()) return;
    if (!isUnsaved || (await confirmDiscard())) onClose();
  };

  return (
    <Dialog
      title={title}
      width={width}
      onClose={close}
      actions={
        <FormProvider {...form}>
          {actions}
          <Button onClick={close} sx={{ ml: 'auto' }}>
            {t.cancel}
          </Button>
          <SubmitButton form={formId} disabled={props.isSubmitDisabled}>
            {submitLabel ?? t.save}
          </SubmitButton>
        </FormProvider>
      }
    >
      <Form form={form} id={formId}>
        {children}
      </Form>
    </Dialog>
  );
}
