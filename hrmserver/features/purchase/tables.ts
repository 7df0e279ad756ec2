import { index, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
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
import type { PurchaseState } from '@/lib/contract/purchase';

export const PURCHASE = { zh: '采购', en: 'purchase' };
export const QUOTE_FILE = 'purchase-quote';

export const purchases = pgTable(
  'purchases',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    title: text().notNull(),
    /** A value of the dictionary of categories. */
    category: text().notNull(),
    reason: text().notNull(),
    neededBy: calendarDay(),
    soleReason: optionalText(),
    /** Of its lines. */
    total: yuan().notNull(),
    /** The applicant's other purchases that it looked split from, when it was submitted. */
    similarIds: integer().array().notNull().default([]),
    state: text().$type<PurchaseState>().notNull(),
    /** What was last approved; none if it never was. */
    approvedAmount: yuan(),
    /** Until `orderedAt` is set, these four are an order that had to be approved first. */
    buyerId: integer().references(() => users.id),
    supplier: optionalText(),
    cost: yuan(),
    orderNote: optionalText(),
    orderedAt: instant(),
    /** Why it was cancelled, or its remainder closed. */
    endNote: optionalText(),
    /** The live claim that pays it. */
    claimId: integer().references(() => requests.id),
    submittedAt: instant().notNull(),
    version: rowVersion(),
  },
  (table) => [
    index().on(table.userId, table.id),
    index().on(table.state, table.id),
    index().on(table.buyerId),
    index().on(table.claimId),
  ],
);
export type Purchase = typeof purchases.$inferSelect;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
const purchase = () =>
  integer()
    .notNull()
    .references(() => purchases.id);

export const lines = pgTable(
  'purchase_lines',
  {
    id: serialId(),
    purchaseId: purchase(),
    item: text().notNull(),
    spec: optionalText(),
    quantity: integer().notNull(),
    unitPrice: yuan().notNull(),
    received: integer().notNull().default(0),
  },
  (table) => [index().on(table.purchaseId)],
);
export type Line = typeof lines.$inferSelect;

/** Each owns its file. */
export const quotes = pgTable(
  'purchase_quotes',
  { id: serialId(), purchaseId: purchase(), supplier: text().notNull(), amount: yuan().notNull() },
  (table) => [index().on(table.purchaseId)],
);

export const receipts = pgTable(
  'purchase_receipts',
  {
    id: serialId(),
    purchaseId: purchase(),
    requestKey: text().notNull(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    counts: jsonb().$type<{ lineId: number; quantity: number }[]>().notNull(),
    note: optionalText(),
    createdAt: instant().notNull(),
  },
  (table) => [unique('purchase_receipts_key_unique').on(table.purchaseId, table.requestKey)],
);
