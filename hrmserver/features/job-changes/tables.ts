import { sql } from 'drizzle-orm';
import { index, integer, jsonb, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import type { JobChange } from '@/hrmserver/features/organisation/public';
import { calendarDay, instant, optionalText } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Text } from '@/lib/common/locale';
import type { ChangeState, ChangeType, JobField } from '@/lib/contract/job-changes';

export const CHANGE = { zh: '异动或离职', en: 'transfer or leaving' };
export const ONE_OPEN = 'job_changes_one_open';

export interface Line {
  field: JobField;
  before: string;
  after: string;
}

export const jobChanges = pgTable(
  'job_changes',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    askerId: integer()
      .notNull()
      .references(() => users.id),
    type: text().$type<ChangeType>().notNull(),
    state: text().$type<ChangeState>().notNull(),
    day: calendarDay().notNull(),
    /** Only what is to change. Any of it may be deleted before the day. */
    target: jsonb().$type<JobChange>().notNull().default({}),
    lines: jsonb().$type<Line[]>().notNull().default([]),
    leaveReason: optionalText(),
    successorId: integer().references(() => users.id),
    reason: text().notNull(),
    warning: jsonb().$type<Text>(),
    /** Why it failed or was cancelled. */
    outcome: jsonb().$type<Text>(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.userId),
    index().on(table.state, table.day),
    uniqueIndex(ONE_OPEN)
      .on(table.userId, sql`(${table.type} = 'leaving')`)
      .where(sql`${table.state} in ('pending', 'scheduled')`),
  ],
);

export type Change = typeof jobChanges.$inferSelect;
