import * as z from 'zod';
import { call, nothing, permission } from './call';
import { day, id, integer, line, month, optionalDay, pageOf, paging, version } from './fields';
import { importOutcome, importRequest } from './imports';
import { money, positiveMoney } from './money';
import { year } from './pay-rates';
import { DEDUCTION_KINDS, EDIT_SALARIES, LIST_SALARIES } from './pay-words';

const text = z.string();
const optionalMoney = z.union([positiveMoney, z.literal('')]).default('');

export const MOST_COST_SHARES = 10;
export const MOST_DEDUCTIONS = 200;

/** What a salary holds, all of it stored encrypted. */
export const salaryTerms = z.object({
  /** For a month, or for a day on a daily scheme. With '', their signed contracts decide. */
  wage: optionalMoney,
  /** It holds through `probationUntil`, or until an earlier confirmation. */
  probationWage: optionalMoney,
  probationUntil: optionalDay.default(''),
  /** Where contributions are paid; '' for none. */
  city: line(30).default(''),
  /** As declared. Without one, the wage. */
  insuranceBase: optionalMoney,
  /** Without one, the insurance base. */
  fundBase: optionalMoney,
  hasFund: z.boolean().default(true),
  /** For a month, by the id of an item whose source is `person`. */
  amounts: z.record(line(10), z.union([money, z.literal('')])).default({}),
  /** With none, their own department bears it all. */
  costShares: z
    .array(z.object({ deptId: id, percent: integer(1, 100) }))
    .max(MOST_COST_SHARES)
    .default([]),
  reason: line(200).default(''),
});
export type SalaryTerms = z.output<typeof salaryTerms>;

export const salaryForm = salaryTerms.extend({
  userId: id,
  /** It holds until their next one. */
  fromDate: day,
  /** Who pays it. */
  entityId: id,
});

export const salary = salaryForm.extend({ id, version, entityName: text, savedBy: text });

export const deductionForm = z.object({
  userId: id,
  kind: z.enum(DEDUCTION_KINDS),
  /** For each month of payment. */
  amount: positiveMoney,
  fromMonth: month,
  toMonth: z.union([month, z.literal('')]).default(''),
});

export const deduction = deductionForm.extend({ id, version });

/**
 * How the allowance counts. `auto` is from the first month paid, or all at once where last year's runs
 * show that it is due. `fromJanuary` is for a joiner's first wages of the year.
 */
export const ALLOWANCE_RULES = ['auto', 'monthly', 'fromJanuary', 'whole'] as const;
export type AllowanceRule = (typeof ALLOWANCE_RULES)[number];

/** What this employer paid earlier that year, outside these runs, by month of payment. */
export const openingTotals = z.object({
  firstMonth: integer(1, 12).default(1),
  /** 0 where there is nothing of the kind. */
  lastMonth: integer(0, 12).default(0),
  income: money.default('0.00'),
  contributions: money.default('0.00'),
  /** Special additional and other deductions. */
  additional: money.default('0.00'),
  tax: money.default('0.00'),
  /** An annual bonus that was taxed apart. It is not in `income`, nor its tax in `tax`. */
  bonus: money.default('0.00'),
});
export type Opening = z.output<typeof openingTotals>;

export const taxYearForm = openingTotals.extend({
  userId: id,
  year,
  entityId: id,
  rule: z.enum(ALLOWANCE_RULES).default('auto'),
});

export const taxYear = taxYearForm.extend({ id, version, entityName: text });

const lists = { access: permission(LIST_SALARIES), bundledOnly: true } as const;
const edits = { access: permission(EDIT_SALARIES), bundledOnly: true } as const;
const justId = z.object({ id });
/** Both, to change one; neither, to add one. */
const existing = { id: id.optional(), version: version.optional() };
const choices = z.array(z.object({ id, name: text }));

export const salaryRow = z.object({
  id,
  name: text,
  staffNo: text,
  deptName: text,
  entityName: text,
  schemeName: text,
  /** Today's, or a joiner's first; '' where none is known. */
  wage: text,
  isProbation: z.boolean(),
  isFromContract: z.boolean(),
  city: text,
  leaveDate: text,
});

export const listSalaries = call('GET /pay/salary/page', {
  ...lists,
  summary: 'The staff in scope, with their scheme and wage. The view is audited',
  request: z.object({
    keyword: line(100).optional(),
    view: z.enum(['noScheme', 'left']).optional(),
    ...paging,
  }),
  reply: pageOf(salaryRow),
});

export const getPayFile = call('GET /pay/person/{id}', {
  ...lists,
  summary: "A person's salaries, schemes, deductions and tax years. The view is audited",
  request: justId,
  reply: salaryRow.extend({
    hireDate: text,
    /** Each list is latest first. */
    salaries: z.array(salary),
    contractWages: z.array(
      z.object({ fromDate: day, wage: text, probationWage: text, probationUntil: text }),
    ),
    assignments: z.array(z.object({ id, schemeName: text, fromDate: day })),
    deductions: z.array(deduction),
    taxYears: z.array(taxYear),
    /** What the forms offer. */
    options: z.object({
      entityId: id.nullable(),
      entities: choices,
      schemes: choices,
      items: choices,
      cities: z.array(text),
    }),
  }),
});

export const saveSalary = call('POST /pay/salary/save', {
  ...edits,
  summary: 'Add or change a dated salary',
  request: salaryForm.extend(existing),
  reply: justId,
});

export const deleteSalary = call('POST /pay/salary/delete/{id}', {
  ...edits,
  summary: 'Delete a dated salary. Locked runs stay as they are',
  request: justId,
  reply: nothing,
});

export const saveDeduction = call('POST /pay/deduction/save', {
  ...edits,
  summary: "Add or change one of a person's special additional deductions",
  request: deductionForm.extend(existing),
  reply: justId,
});

export const deleteDeduction = call('POST /pay/deduction/delete/{id}', {
  ...edits,
  summary: 'Delete a special additional deduction',
  request: justId,
  reply: nothing,
});

export const saveTaxYear = call('POST /pay/taxYear/save', {
  ...edits,
  summary: "Add or change a person's allowance rule and opening totals for a year",
  request: taxYearForm.extend(existing),
  reply: justId,
});

export const deleteTaxYear = call('POST /pay/taxYear/delete/{id}', {
  ...edits,
  summary: "Delete a person's allowance rule and opening totals for a year",
  request: justId,
  reply: nothing,
});

export const importedPay = z.object({
  row: z.number(),
  name: text,
  staffNo: text,
  /** What was read, in words. */
  values: text,
});

export const payImport = {
  upload: 'file',
  request: importRequest,
  reply: importOutcome.extend({ rows: z.array(importedPay) }),
  bundledOnly: true,
} as const;

export const importSalaries = call('POST /pay/salary/import', {
  ...edits,
  ...payImport,
  summary: 'Import dated salaries and schemes. An empty cell keeps what held before',
});

export const importDeductions = call('POST /pay/deduction/import', {
  ...edits,
  ...payImport,
  summary: 'Import special additional deductions',
});

export const importOpenings = call('POST /pay/taxYear/import', {
  ...edits,
  ...payImport,
  summary: 'Import opening totals, for a start in mid-year',
});
