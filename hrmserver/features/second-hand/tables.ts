import { boolean, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import {
  calendarDay,
  optionalText,
  rowVersion,
  serialId,
  yuan,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { OrderState } from '@/lib/contract/second-hand';

export const items = pgTable('second_hand_items', {
  id: serialId(),
  name: text().notNull(),
  assetNo: optionalText(),
  condition: optionalText(),
  price: yuan().notNull(),
  quantity: integer().notNull(),
  perPerson: integer().notNull(),
  needsWipe: boolean().notNull(),
  isListed: boolean().notNull(),
  version: rowVersion(),
});

/** Each is for one piece. */
export const orders = pgTable(
  'second_hand_orders',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    itemId: integer()
      .notNull()
      .references(() => items.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** As it was when the piece was reserved. */
    price: yuan().notNull(),
    note: optionalText(),
    state: text().$type<OrderState>().notNull(),
    payBy: calendarDay(),
    paymentNote: optionalText(),
  },
  (table) => [index().on(table.itemId), index().on(table.userId)],
);
export type Order = typeof orders.$inferSelect;
