import { sql } from 'drizzle-orm';
import { boolean, index, integer, numeric, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import {
  calendarDay,
  instant,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import { STORED_ENTRY_STATES } from '@/lib/contract/entry-states';

export const ONE_ENTRY_AT_A_TIME = 'entries_under_way';

export const entries = pgTable(
  'entries',
  {
    id: serialId(),
    name: text().notNull(),
    email: text().notNull(),
    mobile: optionalText(),
    /** Encrypted JSON, as is `form`. The three after it repeat what lists need of it. */
    terms: text().notNull(),
    deptId: integer().notNull(),
    postId: integer().notNull(),
    startDate: calendarDay().notNull(),
    state: text({ enum: STORED_ENTRY_STATES }).notNull(),
    form: optionalText(),
    formVersion: rowVersion(),
    consentAt: instant(),
    reason: optionalText(),
    linkExpiresAt: instant().notNull(),
    invitedBy: text().notNull(),
    userId: integer().references(() => users.id),
    contractId: integer(),
    checklistId: integer(),
    createdAt: instant().notNull(),
    endedAt: instant(),
    isPurged: boolean().notNull().default(false),
    version: rowVersion(),
  },
  (table) => [
    uniqueIndex(ONE_ENTRY_AT_A_TIME)
      .on(sql`lower(${table.email})`)
      .where(sql`${table.endedAt} is null`),
    index().on(table.state),
  ],
);

export type Entry = typeof entries.$inferSelect;

/** Never edited: a month's paid days are those of its newest row. */
export const paidDays = pgTable(
  'intern_paid_days',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    month: text().notNull(),
    days: numeric({ precision: 3, scale: 1, mode: 'number' }).notNull(),
    reason: optionalText(),
    by: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [index().on(table.userId, table.month)],
);

export const conversions = pgTable(
  'intern_conversions',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** The first day as a member of staff. */
    date: calendarDay().notNull(),
    /** Encrypted JSON. */
    terms: text().notNull(),
    askedBy: integer()
      .notNull()
      .references(() => users.id),
    isApplied: boolean().notNull().default(false),
  },
  (table) => [index().on(table.userId)],
);

export type Conversion = typeof conversions.$inferSelect;
