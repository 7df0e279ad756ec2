import type { ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read, RequestOf } from '@/lib/contract/call';
import {
  CHECKLIST_KINDS,
  CHECKLIST_NAMES,
  createStep,
  DUTIES,
  DUTY_NAMES,
  updateStep,
  type checklistStep,
} from '@/lib/contract/checklists';
import { checklistMessages } from './messages';

const NEW: RequestOf<typeof createStep> = {
  kind: 'joining',
  title: '',
  titleEn: '',
  duty: 'hr',
  offsetDays: '0',
  isForInterns: true,
};

export function StepDialog({
  row,
  title,
  save,
  onClose,
}: EditorProps<Read<typeof checklistStep>>): ReactNode {
  const [t, { locale }] = [useMessages(checklistMessages), useLocale()];
  const form = useCallForm({
    schema: createStep.request,
    defaultValues: { ...NEW, ...row },
    onSubmit: (values) =>
      save(
        row
          ? api(updateStep, { ...row, ...values }, { quiet: true })
          : api(createStep, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <TextField name="title" label={t.task} required autoFocus />
      <TextField name="titleEn" label={t.taskEn} />
      <FormRow>
        <SelectField
          name="kind"
          label={t.kind}
          required
          options={CHECKLIST_KINDS.map((value) => ({
            value,
            label: CHECKLIST_NAMES[value][locale],
          }))}
        />
        <SelectField
          name="duty"
          label={t.owner}
          required
          options={DUTIES.map((value) => ({ value, label: DUTY_NAMES[value][locale] }))}
        />
      </FormRow>
      <TextField name="offsetDays" label={t.offset} hint={t.offsetHint} required />
      <CheckboxField name="isForInterns" label={t.forInterns} />
    </FormDialog>
  );
}
