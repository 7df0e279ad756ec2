import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { FieldRows } from '@/components/ui/form/field-rows';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read, RequestOf } from '@/lib/contract/call';
import {
  createRule,
  ruleForm,
  updateRule,
  type evaluationRule,
} from '@/lib/contract/evaluation-plans';
import { EVALUATION_LIMITS } from '@/lib/contract/evaluation-words';
import { ruleMessages } from './messages';

const NEW: RequestOf<typeof createRule> = {
  name: '',
  criteria: [{ name: '', hint: '', weight: 100 }],
  bands: [
    { grade: 'A', from: 85, share: 30 },
    { grade: 'B', from: 70, share: 60 },
    { grade: 'C', from: 0, share: 10 },
  ],
};

export function RuleDialog({
  row,
  title,
  save,
  onClose,
}: EditorProps<Read<typeof evaluationRule>>): ReactNode {
  const t = useMessages(ruleMessages);
  const form = useCallForm({
    schema: ruleForm,
    defaultValues: { ...NEW, ...row } as typeof NEW,
    onSubmit: (values) =>
      save(
        row
          ? api(updateRule, { ...row, ...values }, { quiet: true })
          : api(createRule, values, { quiet: true }),
      ),
  });
  const [criteria, bands] = useWatch({ control: form.control, name: ['criteria', 'bands'] });
  const total = (figures: unknown[]): ReactNode => (
    <Typography variant="body2" color="textSecondary">
      {t.total(figures.reduce<number>((sum, one) => sum + (Number(one) || 0), 0))}
    </Typography>
  );
  return (
    <FormDialog title={title} width={720} form={form} onClose={onClose}>
      <TextField name="name" label={t.name} required autoFocus />
      <Typography variant="h3">{t.criteria}</Typography>
      <FieldRows
        name="criteria"
        blank={{ name: '', hint: '', weight: '' }}
        least={1}
        most={EVALUATION_LIMITS.criteria}
        columns="3fr 2fr 5fr"
        addLabel={t.addCriterion}
        removeLabel={t.removeRow}
        foot={total(criteria.map(({ weight }) => weight))}
      >
        {(path) => (
          <>
            <TextField name={`${path}.name`} label={t.criterion} required />
            <TextField name={`${path}.weight`} label={t.weight} inputMode="numeric" required />
            <TextField name={`${path}.hint`} label={t.hint} />
          </>
        )}
      </FieldRows>
      <Typography variant="h3">{t.bands}</Typography>
      <FieldRows
        name="bands"
        blank={{ grade: '', from: 0, share: 0 }}
        least={2}
        most={EVALUATION_LIMITS.bands}
        columns="1fr 1fr 1fr"
        addLabel={t.addBand}
        removeLabel={t.removeRow}
        foot={total(bands.map(({ share }) => share))}
      >
        {(path) => (
          <>
            <TextField name={`${path}.grade`} label={t.grade} required />
            <TextField name={`${path}.from`} label={t.from} inputMode="numeric" required />
            <TextField name={`${path}.share`} label={t.share} inputMode="numeric" />
          </>
        )}
      </FieldRows>
    </FormDialog>
  );
}
