import CalculateOutlined from '@mui/icons-material/CalculateOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import { useEffect, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as z from 'zod';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { Form, FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Stack } from '@/components/ui/stack';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { useToday } from '@/components/ui/use-today';
import { contributionsOn } from '@/lib/common/contributions';
import { sumOf } from '@/lib/common/money';
import { money } from '@/lib/contract/money';
import { listCurrentCities, previewTax } from '@/lib/contract/pay-rates';
import { calculatorMessages } from './messages';
import { Result } from './result';

const optional = z.preprocess((typed) => typed || undefined, money.optional());
const amounts = z.object({ wage: optional, base: optional, additional: optional, bonus: optional });

const COLUMNS = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '320px minmax(0, 1fr)' },
  gap: 3,
  alignItems: 'start',
};

export function Calculator(): ReactNode {
  const [t, thisYear] = [useMessages(calculatorMessages), Number(useToday().slice(0, 4))];
  const cities = useCall(listCurrentCities, {}, { withPage: true }).data?.list ?? [];
  const defaultValues = {
    ...{ wage: '', base: '', additional: '', bonus: '', cityId: '' },
    ...{ year: String(thisYear), startMonth: '1', firstWagesOfYear: false, wholeAllowance: false },
  };
  const form = useCallForm({
    schema: amounts,
    defaultValues,
    checksOnBlur: true,
    onSubmit: async () => undefined,
  });
  const firstCityId = cities[0]?.id;
  const { setValue } = form;
  useEffect(() => setValue('cityId', firstCityId ?? ''), [firstCityId, setValue]);

  const values = JSON.parse(
    useSettled(JSON.stringify(useWatch({ control: form.control }))),
  ) as typeof defaultValues;
  const { wage, base, additional, bonus } = amounts.safeParse(values).data ?? {};
  const city = cities.find(({ id }) => id === values.cityId);
  const lines = city && wage ? contributionsOn(base ?? wage, city) : [];
  const month = { income: wage, additional, contributions: sumOf(lines.map(({ own }) => own)) };
  const isJoiner = values.startMonth !== '1';
  const request = {
    ...{ year: values.year, startMonth: values.startMonth, bonus },
    firstWagesOfYear: isJoiner && values.firstWagesOfYear,
    wholeAllowance: !isJoiner && values.wholeAllowance,
    months: Array.from({ length: 13 - Number(values.startMonth) }, () => month),
  };
  const preview = useCall(previewTax, request, {
    enabled: Boolean(wage),
    quiet: true,
    keepPrevious: true,
  });

  return (
    <Page title={t.title} lead={t.lead} width={1100}>
      <Box sx={COLUMNS}>
        <Form form={form}>
          <TextField name="wage" label={t.wage} inputMode="decimal" required />
          <SelectField
            name="cityId"
            label={t.city}
            hint={t.cityHint}
            options={cities.map(({ id, city: label }) => ({ value: id, label }))}
          />
          <TextField name="base" label={t.base} hint={t.baseHint} inputMode="decimal" />
          <TextField
            name="additional"
            label={t.additional}
            hint={t.additionalHint}
            inputMode="decimal"
          />
          <TextField name="bonus" label={t.bonus} inputMode="decimal" />
          <FormRow>
            <SelectField
              name="year"
              label={t.year}
              required
              options={[-1, 0, 1]
                .map((steps) => String(thisYear + steps))
                .map((value) => ({ value, label: value }))}
            />
            <SelectField
              name="startMonth"
              label={t.startMonth}
              required
              options={Array.from({ length: 12 }, (_, at) => ({
                value: String(at + 1),
                label: t.monthName(at + 1),
              }))}
            />
          </FormRow>
          {isJoiner ? (
            <CheckboxField key="first" name="firstWagesOfYear" label={t.firstWagesOfYear} />
          ) : (
            <CheckboxField key="whole" name="wholeAllowance" label={t.wholeAllowance} />
          )}
        </Form>
        {wage ? (
          <Stack>
            <Loaded query={preview}>{(reply) => <Result {...reply} lines={lines} />}</Loaded>
            {city && !city.isConfirmed && <Alert severity="info">{t.unconfirmed}</Alert>}
          </Stack>
        ) : (
          <EmptyState icon={<CalculateOutlined />} title={t.enterWage} />
        )}
      </Box>
    </Page>
  );
}
