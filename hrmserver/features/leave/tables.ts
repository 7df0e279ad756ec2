import { boolean, index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Text } from '@/lib/common/locale';
import type { Half, LeaveState } from '@/lib/contract/leave';
import type { EntryKind, GrantSource } from '@/lib/contract/leave-balances';
import { COUNTINGS, PAY_RULES, POOLS } from '@/lib/contract/leave-settings';

export const leaveTypes = pgTable('leave_types', {
  id: serialId(),
  /** Of those that come with the product. */
  key: text().unique('leave_types_key_unique'),
  name: text().notNull(),
  nameEn: optionalText(),
  pool: text({ enum: POOLS }),
  counts: text({ enum: COUNTINGS }).notNull(),
  pay: text({ enum: PAY_RULES }).notNull(),
  mostDays: integer().notNull().default(0),
  needsProof: boolean().notNull().default(false),
  sort: integer().notNull(),
  isOn: boolean().notNull().default(true),
  version: rowVersion(),
});
export type LeaveType = typeof leaveTypes.$inferSelect;

/** One row. */
export const policies = pgTable('leave_policy', {
  id: serialId(),
  extraDays: integer().notNull(),
  carryDays: integer().notNull(),
  carryUntil: text().notNull(),
  childcareDays: integer().notNull(),
  childcareAge: integer().notNull(),
  isStacked: boolean().notNull(),
  version: rowVersion(),
});

export const leaves = pgTable(
  'leaves',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    typeId: integer()
      .notNull()
      .references(() => leaveTypes.id),
    /** As its type had them when it was asked for. */
    counts: text({ enum: COUNTINGS }).notNull(),
    pay: text({ enum: PAY_RULES }).notNull(),
    firstDay: calendarDay().notNull(),
    firstHalf: text().$type<Half>().notNull(),
    lastDay: calendarDay().notNull(),
    lastHalf: text().$type<Half>().notNull(),
    state: text().$type<LeaveState>().notNull(),
  },
  (table) => [index().on(table.userId), index().on(table.firstDay, table.id)],
);

/** Each half day of leave that is pending or stands, days off included. Its key forbids an overlap. */
export const leaveSlots = pgTable(
  'leave_slots',
  {
    userId: integer().notNull(),
    day: calendarDay().notNull(),
    half: text().$type<Half>().notNull(),
    leaveId: integer()
      .notNull()
      .references(() => leaves.id),
    isCounted: boolean().notNull(),
    /** The grant that pays for it. */
    grantKey: text(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.day, table.half] }),
    index().on(table.leaveId),
    index().on(table.day),
  ],
);

/** A grant holds no amount: its balance is the sum of its entries. */
export const leaveGrants = pgTable(
  'leave_grants',
  {
    userId: integer()
      .notNull()
      .references(() => users.id),
    key: text().notNull(),
    source: text().$type<GrantSource>().notNull(),
    childName: optionalText(),
    validFrom: calendarDay().notNull(),
    validTo: calendarDay().notNull(),
    /** The policy's limit when its year was closed, which a later policy does not change. */
    carryDays: integer(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.key] })],
);

/** The ledger. Rows are only ever added. */
export const leaveEntries = pgTable(
  'leave_entries',
  {
    id: serialId(),
    userId: integer().notNull(),
    grantKey: text().notNull(),
    kind: text().$type<EntryKind>().notNull(),
    halves: integer().notNull(),
    leaveId: integer().references(() => leaves.id),
    note: jsonb().$type<Text>(),
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.userId, table.grantKey)],
);
