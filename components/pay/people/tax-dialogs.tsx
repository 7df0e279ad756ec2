import Typography from '@mui/material/Typography';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  ALLOWANCE_RULES,
  deductionForm,
  saveDeduction,
  saveTaxYear,
  taxYearForm,
  type deduction,
  type taxYear,
} from '@/lib/contract/pay-people';
import { DEDUCTION_KINDS, DEDUCTIONS, type DeductionKind } from '@/lib/contract/pay-words';
import { fileMessages } from './messages';
import type { PayFile } from './parts';

type Props<Row> = EditorProps<Row> & { file: PayFile };

export function DeductionDialog({
  file,
  row,
  title,
  save,
  onClose,
}: Props<Read<typeof deduction>>): ReactNode {
  const [t, { locale }, today] = [useMessages(fileMessages), useLocale(), useToday()];
  const blank = { kind: 'education', amount: DEDUCTIONS.education.usual, toMonth: '' } as const;
  const form = useCallForm<Read<typeof deductionForm>>({
    schema: deductionForm,
    defaultValues: row ?? { ...blank, userId: file.id, fromMonth: today.slice(0, 7) },
    onSubmit: (values) => save(api(saveDeduction, { ...row, ...values }, { quiet: true })),
  });
  const kind = useWatch({ control: form.control, name: 'kind' });
  const suggest = useEffectEvent((chosen: DeductionKind) => {
    if (!row && !form.getFieldState('amount').isDirty)
      form.setValue('amount', DEDUCTIONS[chosen].usual);
  });
  useEffect(() => suggest(kind), [kind]);
  const isOnce = kind === 'certificate';
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <FormRow>
        <SelectField
          name="kind"
          label={t.kind}
          required
          options={DEDUCTION_KINDS.map((value) => ({
            value,
            label: DEDUCTIONS[value].name[locale],
          }))}
        />
        <TextField
          name="amount"
          label={t.amount}
          hint={isOnce ? t.onceHint : DEDUCTIONS[kind].most ? undefined : t.perChild}
          inputMode="decimal"
          required
        />
        <TextField
          name="fromMonth"
          label={t.fromMonth}
          hint={t.monthHint}
          type="month"
          placeholder="2026-01"
          required
        />
        {!isOnce && <TextField name="toMonth" label={t.toMonth} type="month" />}
      </FormRow>
    </FormDialog>
  );
}

const AMOUNTS = ['income', 'contributions', 'additional', 'tax', 'bonus'] as const;
const NO_AMOUNTS = { income: '0', contributions: '0', additional: '0', tax: '0', bonus: '0' };

export function TaxYearDialog({
  file,
  row,
  title,
  save,
  onClose,
}: Props<Read<typeof taxYear>>): ReactNode {
  const [t, today] = [useMessages(fileMessages), useToday()];
  const { entityId, entities } = file.options;
  const blank = {
    userId: file.id,
    year: today.slice(0, 4),
    entityId: entityId ?? '',
    rule: 'auto',
  } as const;
  const form = useCallForm<Read<typeof taxYearForm>>({
    schema: taxYearForm,
    defaultValues: row ?? { ...blank, ...NO_AMOUNTS, firstMonth: '1', lastMonth: '0' },
    onSubmit: (values) =>
      save(
        api(
          saveTaxYear,
          { ...row, ...values, ...(values.lastMonth === '0' && NO_AMOUNTS) },
          { quiet: true },
        ),
      ),
  });
  const hasOpening = useWatch({ control: form.control, name: 'lastMonth' }) !== '0';
  const months = Array.from({ length: 12 }, (_, at) => ({
    value: `${at + 1}`,
    label: t.monthName(at + 1),
  }));
  return (
    <FormDialog title={title} width={600} form={form} onClose={onClose}>
      <FormRow columns="1fr 3fr">
        <TextField name="year" label={t.year} inputMode="numeric" required />
        <SelectField
          name="entityId"
          label={t.entity}
          required
          options={entities.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </FormRow>
      <SelectField
        name="rule"
        label={t.rule}
        required
        options={ALLOWANCE_RULES.map((value) => ({ value, label: t[value] }))}
      />
      <div>
        <Typography variant="h3">{t.opening}</Typography>
        <Typography variant="body2" color="textSecondary">
          {t.openingHint}
        </Typography>
      </div>
      <FormRow>
        <SelectField
          name="lastMonth"
          label={t.lastMonth}
          required
          options={[{ value: '0', label: t.noOpening }, ...months]}
        />
        {hasOpening && (
          <SelectField name="firstMonth" label={t.firstMonth} required options={months} />
        )}
        {hasOpening &&
          AMOUNTS.map((name) => (
            <TextField key={name} name={name} label={t[name]} inputMode="decimal" required />
          ))}
      </FormRow>
    </FormDialog>
  );
}
