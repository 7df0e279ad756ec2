import { sql } from 'drizzle-orm';
import { index, integer, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import {
  calendarDay,
  optionalText,
  rowVersion,
  serialId,
} from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Outcome, ProbationState } from '@/lib/contract/probation';

export const PROBATION = { zh: '转正评估', en: 'probation review' };

export const probations = pgTable(
  'probation_reviews',
  {
    id: serialId(),
    userId: integer()
      .notNull()
      .references(() => users.id),
    /** Tells one spell of employment from the next. */
    hireDate: calendarDay(),
    endDate: calendarDay().notNull(),
    state: text().$type<Exclude<ProbationState, 'waiting'>>().notNull(),
    summary: optionalText(),
    outcome: text().$type<Outcome>(),
    effectiveDate: calendarDay(),
    score: integer(),
    comment: optionalText(),
    assessorName: optionalText(),
    /** Its latest. */
    requestId: integer().references(() => requests.id),
    version: rowVersion(),
  },
  (table) => [
    index().on(table.userId),
    index().on(table.requestId),
    uniqueIndex('probation_reviews_one_open')
      .on(table.userId)
      .where(sql`${table.state} in ('open', 'pending', 'scheduled')`),
  ],
);
export type Probation = typeof probations.$inferSelect;

/** Every request that was made for a review. */
export const probationRequests = pgTable('probation_requests', {
  requestId: integer()
    .primaryKey()
    .references(() => requests.id),
  reviewId: integer()
    .notNull()
    .references(() => probations.id),
});
