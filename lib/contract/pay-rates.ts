import * as z from 'zod';
import { ROUNDINGS, type Contribution } from '@/lib/common/contributions';
import { decimalOf, readDecimal } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import { call, nothing, permission, signedIn } from './call';
import { id, integer, line, pageOf, paging, requiredLine, rule, version } from './fields';
import { money, positiveMoney } from './money';

export const LIST_RATES = 'pay:rate:list';
export const EDIT_RATES = 'pay:rate:edit';
export const MOST_BANDS = 15;

export const CONTRIBUTION_NAMES: Record<Contribution, Text> = {
  pension: { zh: '养老保险', en: 'Pension' },
  medical: { zh: '医疗及生育保险', en: 'Medical and maternity' },
  unemployment: { zh: '失业保险', en: 'Unemployment' },
  injury: { zh: '工伤保险', en: 'Work injury' },
  fund: { zh: '住房公积金', en: 'Housing fund' },
};

const text = z.string();
export const year = integer(2019, 2199);

export const percent = line(12)
  .refine(
    (typed) => {
      const value = readDecimal(typed) ?? -1n;
      return value >= 0n && value <= 1_000_000n;
    },
    rule({
      zh: '应为 0 至 100 的百分数，最多四位小数',
      en: 'Must be a percentage from 0 to 100, with four decimals at most',
    }),
  )
  .overwrite((typed) => decimalOf(readDecimal(typed) ?? 0n));

export const taxTableForm = z.object({
  /** It holds from this year until that of the next table. */
  year,
  /** For each month. */
  allowance: money,
  /** Each rate is for what of the year's taxable income is above that amount. The first is from 0. */
  bands: z
    .array(z.object({ above: money, rate: percent }))
    .min(1)
    .max(MOST_BANDS),
  /** An annual bonus may be taxed apart. */
  allowsBonusApart: z.boolean(),
});

export const taxTable = taxTableForm.extend({ id, version });

const share = z.object({
  own: percent,
  employer: percent,
  fixed: money,
  rounding: z.enum(ROUNDINGS),
});

export const cityForm = z.object({
  city: requiredLine(30),
  /** It holds from this month until that of the city's next profile. */
  month: line(7).refine(
    (value) => /^2[01]\d\d-(0[1-9]|1[0-2])$/.test(value),
    rule({ zh: '应为 yyyy-MM 格式的月份', en: 'Must be a month, as yyyy-MM' }),
  ),
  insuranceFloor: money,
  insuranceCap: positiveMoney,
  fundFloor: money,
  fundCap: positiveMoney,
  shares: z.object({
    pension: share,
    medical: share,
    unemployment: share,
    injury: share,
    fund: share,
  }),
  /** Someone has checked it against the city's own notices. */
  isConfirmed: z.boolean().default(false),
});

export const cityProfile = cityForm.extend({ id, version });

const lists = {
  access: permission(LIST_RATES),
  request: z.object(paging),
  bundledOnly: true,
} as const;
const edits = { access: permission(EDIT_RATES), bundledOnly: true } as const;

export const listTaxTables = call('GET /pay/taxTable/page', {
  ...lists,
  summary: 'The tax tables, latest first',
  reply: pageOf(taxTable),
});

export const createTaxTable = call('POST /pay/taxTable/create', {
  ...edits,
  summary: 'Add a tax table',
  request: taxTableForm,
  reply: z.object({ id }),
});

export const updateTaxTable = call('PUT /pay/taxTable/update', {
  ...edits,
  summary: 'Change a tax table',
  request: taxTable,
  reply: nothing,
});

export const deleteTaxTable = call('POST /pay/taxTable/delete/{id}', {
  ...edits,
  summary: 'Delete a tax table',
  request: z.object({ id }),
  reply: nothing,
});

export const listCityProfiles = call('GET /pay/city/page', {
  ...lists,
  summary: "Every city's contribution profiles, latest first",
  reply: pageOf(cityProfile),
});

export const createCityProfile = call('POST /pay/city/create', {
  ...edits,
  summary: 'Add a contribution profile',
  request: cityForm,
  reply: z.object({ id }),
});

export const updateCityProfile = call('PUT /pay/city/update', {
  ...edits,
  summary: 'Change a contribution profile',
  request: cityProfile,
  reply: nothing,
});

export const deleteCityProfile = call('POST /pay/city/delete/{id}', {
  ...edits,
  summary: 'Delete a contribution profile',
  request: z.object({ id }),
  reply: nothing,
});

export const listCurrentCities = call('GET /pay/city/current', {
  summary: "Each city's profile for this month, or its first if none has begun",
  access: signedIn,
  reply: z.object({ list: z.array(cityProfile) }),
  bundledOnly: true,
});

const amount = z.union([text, z.number()]).transform(String).pipe(money).default('0.00');

export const previewTax = call('POST /pay/tax/preview', {
  summary:
    "What would be withheld from a year's wages, month by month of payment. It stores nothing",
  access: signedIn,
  request: z.object({
    year,
    startMonth: integer(1, 12).default(1),
    /** They had no wages earlier that year, so the allowance counts from January. */
    firstWagesOfYear: z.boolean().default(false),
    /** They were paid here in all of last year, and no more than a year's allowance, which is then deducted at once. */
    wholeAllowance: z.boolean().default(false),
    /** `additional` is the special additional deductions. */
    months: z
      .array(z.object({ income: amount, contributions: amount, additional: amount }))
      .min(1)
      .max(12),
    /** An annual bonus, paid in the last of those months. `list` leaves it out. */
    bonus: amount,
  }),
  reply: z.object({
    list: z.array(
      z.object({
        month: z.number(),
        /** tax = taxable × rate% − quickDeduction − withheld, and not below 0. All but the tax are for the year so far. */
        taxable: text,
        rate: text,
        quickDeduction: text,
        withheld: text,
        tax: text,
        net: text,
      }),
    ),
    /** The tax that the bonus adds either way. */
    bonus: z.object({ merged: text, apart: text.optional() }).optional(),
  }),
  bundledOnly: true,
});
