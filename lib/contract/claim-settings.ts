/** What finance sets: the categories of expense with their limits, and the bank sheet. */
import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import { id, integer, line, pageOf, paging, requiredLine, sortNumber, version } from './fields';
import { positiveMoney } from './money';

export const SET_UP_CLAIMS = 'finance:claim:setup';
export const MOST_CATEGORIES = 100;
export const MOST_EXCEPTIONS = 100;
export const MOST_BANK_COLUMNS = 30;

/** What a limit is for: one line, or each of a number that the line gives. */
export const UNITS = ['line', 'night', 'day', 'person'] as const;

export const categoryForm = z.object({
  name: requiredLine(20),
  nameEn: line(40).default(''),
  unit: z.enum(UNITS).default('line'),
  limit: z.literal('').or(positiveMoney).default(''),
  /** Other limits for a rank, a city or both. */
  exceptions: z
    .array(z.object({ rankId: id.nullish(), city: line(20).default(''), limit: positiveMoney }))
    .max(MOST_EXCEPTIONS)
    .default([]),
  /** A line over its limit is refused, rather than marked for its approvers. */
  isStrict: z.boolean().default(false),
  needsInvoice: z.boolean().default(true),
  isOn: z.boolean().default(true),
  sort: sortNumber,
});

export const category = z.object({
  id,
  version,
  name: z.string(),
  nameEn: z.string(),
  unit: z.enum(UNITS),
  limit: z.string(),
  exceptions: z.array(z.object({ rankId: id.nullish(), city: z.string(), limit: z.string() })),
  isStrict: z.boolean(),
  needsInvoice: z.boolean(),
  isOn: z.boolean(),
  sort: z.number(),
});

export const listCategories = call('GET /claimCategory/page', {
  summary: 'A page of the categories of expense, with their limits',
  access: signedIn,
  request: z.object(paging),
  reply: pageOf(category),
  bundledOnly: true,
});

export const createCategory = call('POST /claimCategory/create', {
  summary: 'Add a category of expense',
  access: permission(SET_UP_CLAIMS),
  request: categoryForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateCategory = call('PUT /claimCategory/update', {
  summary: 'Change a category. Claims already made keep the limits that they met',
  access: permission(SET_UP_CLAIMS),
  request: categoryForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteCategory = call('DELETE /claimCategory/delete', {
  summary: 'Delete a category that no claim uses',
  access: permission(SET_UP_CLAIMS),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const BANK_FIELDS = [
  'sequence',
  'payeeName',
  'account',
  'bankName',
  'amount',
  'amountInFen',
  'number',
  'memo',
  'staffNo',
  'entityName',
  'fixed',
] as const;

const bankColumn = z.object({
  heading: requiredLine(40),
  field: z.enum(BANK_FIELDS),
  /** What every row holds, in a `fixed` column. */
  text: line(60).default(''),
});
export type BankColumn = z.output<typeof bankColumn>;

export const claimSettings = z.object({
  version,
  /** How long after an expense it can be claimed. */
  maxAgeDays: integer(1, 3650),
  bankColumns: z.array(bankColumn).max(MOST_BANK_COLUMNS),
});

export const getClaimSettings = call('GET /claimSettings/get', {
  summary: 'The time limit for claims, the columns of the bank sheet, and the ranks',
  access: permission(SET_UP_CLAIMS),
  reply: claimSettings.extend({ ranks: z.array(z.object({ id, name: z.string() })) }),
  bundledOnly: true,
});

export const updateClaimSettings = call('PUT /claimSettings/update', {
  summary: 'Change the time limit for claims and the columns of the bank sheet',
  access: permission(SET_UP_CLAIMS),
  request: claimSettings,
  reply: nothing,
  bundledOnly: true,
});
