import { sql } from 'drizzle-orm';
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
  yuan,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { BatchState } from '@/lib/contract/claim-payments';
import type { BankColumn, UNITS } from '@/lib/contract/claim-settings';
import type { ClaimType, PaymentState, PayState } from '@/lib/contract/claims';
import type { Exception } from './rules/limits';

export const UNIQUE_CATEGORY = 'claim_categories_name_unique';

export const categories = pgTable('claim_categories', {
  id: serialId(),
  name: text().notNull().unique(UNIQUE_CATEGORY),
  nameEn: optionalText(),
  unit: text().$type<(typeof UNITS)[number]>().notNull().default('line'),
  limit: yuan(),
  exceptions: jsonb().$type<Exception[]>().notNull().default([]),
  isStrict: boolean().notNull().default(false),
  needsInvoice: boolean().notNull().default(true),
  isOn: boolean().notNull().default(true),
  sort: integer().notNull().default(0),
  version: rowVersion(),
});
export type Category = typeof categories.$inferSelect;

/** One row. */
export const settings = pgTable('claim_settings', {
  id: serialId(),
  maxAgeDays: integer().notNull(),
  bankColumns: jsonb().$type<BankColumn[]>().notNull(),
  version: rowVersion(),
});

/** `account` is encrypted, or empty. */
export interface Payee {
  name: string;
  bankName: string;
  account: string;
}

/** Claims and advances, which are approved and paid alike. */
export const claims = pgTable(
  'claims',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    type: text().$type<ClaimType>().notNull(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    title: text().notNull(),
    note: optionalText(),
    /** As it was at submission. The entity may be gone since. */
    entityId: integer(),
    entityName: optionalText(),
    entityCode: optionalText(),
    purchase: jsonb().$type<{ id: number; number: string; title: string; amount: string }>(),
    advanceIds: integer().array().notNull().default([]),
    isOverLimit: boolean().notNull().default(false),
    amount: yuan().notNull(),
    approved: yuan().notNull(),
    offset: yuan().notNull().default('0'),
    /** None until it is approved. */
    payState: text().$type<PayState>(),
    /** Frozen at approval, so that a later change of the staff record diverts nothing. */
    payee: jsonb().$type<Payee>(),
    paidOn: calendarDay(),
    remark: optionalText(),
    dueDate: calendarDay(),
    /** Of an advance: the sum of its settlements. */
    settled: yuan().notNull().default('0'),
  },
  ({ id, userId, payState, paidOn, type, amount, approved, offset, settled }) => [
    index().on(userId, id),
    index().on(payState, id),
    index().on(paidOn),
    index('claims_outstanding_index')
      .on(userId)
      .where(sql`${type} = 'advance' and ${settled} < ${approved}`),
    check(
      'claims_amounts_check',
      sql`${approved} <= ${amount} and ${offset} between 0 and ${approved} and ${settled} between 0 and ${approved}`,
    ),
  ],
);
export type Claim = typeof claims.$inferSelect;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
const claim = () => integer().references(() => claims.id);

export const lines = pgTable(
  'claim_lines',
  {
    id: serialId(),
    claimId: claim().notNull(),
    /** Its place in the claim, from 0. */
    place: integer().notNull(),
    categoryId: integer()
      .notNull()
      .references(() => categories.id),
    day: calendarDay().notNull(),
    description: optionalText(),
    city: optionalText(),
    quantity: integer().notNull(),
    amount: yuan().notNull(),
    allowed: yuan(),
    approved: yuan().notNull(),
    cutReason: optionalText(),
    invoiceCode: optionalText(),
    invoiceNo: optionalText(),
    /** The code and number, for as long as this line keeps the invoice from every other. */
    invoiceKey: text().unique(),
  },
  (table) => [
    index().on(table.claimId),
    index().on(table.categoryId, table.claimId),
    index().on(table.invoiceNo),
  ],
);
export type Line = typeof lines.$inferSelect;

/** Only ever added to. A claim that is voided gives back what it took, in a row below zero. */
export const settlements = pgTable(
  'claim_settlements',
  {
    id: serialId(),
    advanceId: claim().notNull(),
    /** None for a repayment. */
    claimId: claim(),
    amount: yuan().notNull(),
    note: optionalText(),
    requestKey: text(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.advanceId), index().on(table.claimId)],
);

export const batches = pgTable('claim_batches', {
  id: serialId(),
  entityName: optionalText(),
  state: text().$type<BatchState>().notNull(),
  makerId: integer()
    .notNull()
    .references(() => users.id),
  createdAt: instant().notNull(),
  paidOn: calendarDay(),
});
export type Batch = typeof batches.$inferSelect;

export const payments = pgTable(
  'claim_payments',
  {
    id: serialId(),
    batchId: integer()
      .notNull()
      .references(() => batches.id),
    claimId: claim().notNull(),
    amount: yuan().notNull(),
    payee: jsonb().$type<Payee>().notNull(),
    state: text().$type<PaymentState>().notNull(),
    reason: optionalText(),
  },
  (table) => [
    index().on(table.batchId),
    index().on(table.claimId),
    uniqueIndex('claim_payments_once_index')
      .on(table.claimId)
      .where(sql`${table.state} in ('sent', 'paid')`),
  ],
);
export type Payment = typeof payments.$inferSelect;
