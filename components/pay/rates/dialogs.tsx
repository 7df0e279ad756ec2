import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FieldRows } from '@/components/ui/form/field-rows';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { CONTRIBUTIONS, ROUNDINGS } from '@/lib/common/contributions';
import type { Read } from '@/lib/contract/call';
import {
  cityForm,
  CONTRIBUTION_NAMES,
  createCityProfile,
  createTaxTable,
  MOST_BANDS,
  taxTableForm,
  updateCityProfile,
  updateTaxTable,
  type cityProfile,
  type taxTable,
} from '@/lib/contract/pay-rates';
import { rateMessages } from './messages';

export type Profile = Read<typeof cityProfile>;
export type Table = Read<typeof taxTable>;

/** A new one starts from `model`, since little changes from one to the next. */
type Props<Row> = EditorProps<Row> & { model?: Row };

const FOUR = {
  display: 'grid',
  gridTemplateColumns: { xs: '1fr 1fr', sm: 'repeat(4, 1fr)' },
  gap: 1.5,
};
const NO_SHARE = { own: '0', employer: '0', fixed: '0', rounding: 'fen' } as const;
const NO_SHARES = {
  pension: NO_SHARE,
  medical: NO_SHARE,
  unemployment: NO_SHARE,
  injury: NO_SHARE,
  fund: NO_SHARE,
};

export function ProfileDialog({ row, model, title, save, onClose }: Props<Profile>): ReactNode {
  const [t, { locale }] = [useMessages(rateMessages), useLocale()];
  const blank = {
    city: '',
    month: '',
    insuranceFloor: '',
    insuranceCap: '',
    fundFloor: '',
    fundCap: '',
    isConfirmed: false,
  };
  const form = useCallForm({
    schema: cityForm,
    defaultValues: { ...blank, shares: model?.shares ?? NO_SHARES, ...row },
    onSubmit: (values) =>
      save(
        row
          ? api(updateCityProfile, { ...row, ...values }, { quiet: true })
          : api(createCityProfile, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} width={760} form={form} onClose={onClose}>
      {!row?.isConfirmed && <Alert severity="warning">{t.toConfirm}</Alert>}
      <FormRow>
        <TextField name="city" label={t.city} required autoFocus />
        <TextField name="month" label={t.month} type="month" placeholder="2027-07" required />
      </FormRow>
      <Box sx={FOUR}>
        {(['insuranceFloor', 'insuranceCap', 'fundFloor', 'fundCap'] as const).map((name) => (
          <TextField key={name} name={name} label={t[name]} inputMode="decimal" required />
        ))}
      </Box>
      {CONTRIBUTIONS.map((key) => (
        <div key={key} role="group" aria-label={CONTRIBUTION_NAMES[key][locale]}>
          <Typography variant="h3" sx={{ mb: 0.5 }}>
            {CONTRIBUTION_NAMES[key][locale]}
          </Typography>
          <Box sx={FOUR}>
            {(['own', 'employer', 'fixed'] as const).map((name) => (
              <TextField
                key={name}
                name={`shares.${key}.${name}`}
                label={t[name]}
                inputMode="decimal"
                required
              />
            ))}
            <SelectField
              name={`shares.${key}.rounding`}
              label={t.rounding}
              required
              options={ROUNDINGS.map((value) => ({ value, label: t[value] }))}
            />
          </Box>
        </div>
      ))}
      <CheckboxField name="isConfirmed" label={t.isConfirmed} />
    </FormDialog>
  );
}

export function TableDialog({ row, model, title, save, onClose }: Props<Table>): ReactNode {
  const t = useMessages(rateMessages);
  const blank = { allowance: '', bands: [{ above: '0', rate: '' }], allowsBonusApart: false };
  const form = useCallForm({
    schema: taxTableForm,
    defaultValues: { ...blank, ...model, year: '', ...row },
    onSubmit: (values) =>
      save(
        row
          ? api(updateTaxTable, { ...row, ...values }, { quiet: true })
          : api(createTaxTable, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} width={560} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="year" label={t.year} inputMode="numeric" required autoFocus />
        <TextField name="allowance" label={t.allowance} inputMode="decimal" required />
      </FormRow>
      <CheckboxField name="allowsBonusApart" label={t.allowsBonusApart} />
      <Typography color="textSecondary">{t.bandsHint}</Typography>
      <FieldRows
        name="bands"
        blank={{ above: '', rate: '' }}
        least={1}
        most={MOST_BANDS}
        columns="2fr 1fr"
        addLabel={t.addBand}
        removeLabel={t.removeBand}
      >
        {(path) => (
          <>
            <TextField name={`${path}.above`} label={t.above} inputMode="decimal" required />
            <TextField name={`${path}.rate`} label={t.rate} inputMode="decimal" required />
          </>
        )}
      </FieldRows>
    </FormDialog>
  );
}
