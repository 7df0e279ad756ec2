import Alert from '@mui/material/Alert';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FieldRows } from '@/components/ui/form/field-rows';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { DepartmentField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import { MOST_COST_SHARES, salaryForm, saveSalary, type salary } from '@/lib/contract/pay-people';
import { fileMessages } from './messages';
import type { PayFile } from './parts';

type Salary = Read<typeof salary>;

/** A raise starts from the salary before it, since little else changes. */
function firstValues(file: PayFile, today: string, row?: Salary): Read<typeof salaryForm> {
  const [latest] = file.salaries;
  const model = row ?? latest;
  const fromDate = (!latest && file.hireDate) || `${today.slice(0, 7)}-01`;
  const isProbationOver = (latest?.probationUntil ?? '') < fromDate;
  const noProbation = { probationWage: '', probationUntil: '' };
  return {
    ...{ userId: file.id, entityId: file.options.entityId ?? '', city: file.city, costShares: [] },
    ...{ wage: '', insuranceBase: '', fundBase: '', hasFund: true, ...noProbation },
    ...model,
    ...(!row && { reason: '', ...(isProbationOver && noProbation) }),
    fromDate: row?.fromDate ?? fromDate,
    amounts: Object.fromEntries(
      file.options.items.map(({ id }) => [id, model?.amounts?.[id] ?? '']),
    ),
  };
}

export function SalaryDialog({
  file,
  row,
  title,
  save,
  onClose,
}: EditorProps<Salary> & { file: PayFile }): ReactNode {
  const [t, today] = [useMessages(fileMessages), useToday()];
  const { entities, cities, items } = file.options;
  const form = useCallForm({
    schema: salaryForm,
    defaultValues: firstValues(file, today, row),
    onSubmit: (values) =>
      save(api(saveSalary, { ...values, id: row?.id, version: row?.version }, { quiet: true })),
  });
  const [city, hasFund, fromDate] = useWatch({
    control: form.control,
    name: ['city', 'hasFund', 'fromDate'],
  });
  const later = file.salaries.filter(
    (one) => fromDate && one.fromDate > fromDate && one.id !== row?.id,
  );
  const amount = (name: string, label: string, hint?: string): ReactNode => (
    <TextField key={name} {...{ name, label, hint }} inputMode="decimal" />
  );
  return (
    <FormDialog title={title} width={680} form={form} onClose={onClose}>
      {later.length > 0 && (
        <Alert severity="warning">{t.hasLater(later.map((one) => one.fromDate).join(', '))}</Alert>
      )}
      <FormRow>
        <TextField name="fromDate" label={t.from} type="date" required />
        <SelectField
          name="entityId"
          label={t.entity}
          required
          options={entities.map(({ id, name }) => ({ value: id, label: name }))}
        />
        {amount('wage', t.wage, t.wageHint)}
        <TextField name="reason" label={t.reason} />
        {amount('probationWage', t.probationWage)}
        <TextField
          name="probationUntil"
          label={t.probationUntil}
          hint={t.probationHint}
          type="date"
        />
        {items.map(({ id, name }) => amount(`amounts.${id}`, name))}
      </FormRow>
      <FormRow columns="repeat(3, minmax(0, 1fr))">
        <SelectField
          name="city"
          label={t.city}
          required
          options={[
            { value: '', label: t.noCity },
            ...cities.map((value) => ({ value, label: value })),
          ]}
        />
        {city && amount('insuranceBase', t.insuranceBase, t.baseHint)}
        {city && hasFund && amount('fundBase', t.fundBase, t.fundHint)}
      </FormRow>
      {city && <CheckboxField name="hasFund" label={t.hasFund} />}
      <div>
        <Typography variant="h3">{t.costShares}</Typography>
        <Typography variant="body2" color="textSecondary" sx={{ mb: 1 }}>
          {t.sharesHint}
        </Typography>
        <FieldRows
          name="costShares"
          blank={{ deptId: null, percent: '' }}
          least={0}
          most={MOST_COST_SHARES}
          columns="2fr 1fr"
          addLabel={t.addShare}
          removeLabel={t.removeShare}
        >
          {(path) => (
            <>
              <DepartmentField name={`${path}.deptId`} label={t.department} required />
              <TextField name={`${path}.percent`} label={t.percent} inputMode="numeric" required />
            </>
          )}
        </FieldRows>
      </div>
    </FormDialog>
  );
}
