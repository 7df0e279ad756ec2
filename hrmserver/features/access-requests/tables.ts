import { boolean, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { requests } from '@/hrmserver/features/approvals/public';
import { calendarDay } from '@/hrmserver/platform/database/columns';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Text } from '@/lib/common/locale';
import type { GrantState } from '@/lib/contract/access-requests';

export const grants = pgTable(
  'access_grants',
  {
    /** Its request's. */
    id: integer()
      .primaryKey()
      .references(() => requests.id),
    userId: integer()
      .notNull()
      .references(() => users.id),
    kind: text({ enum: ['role', 'system'] }).notNull(),
    /** The role or system may be deleted, and the record stays, with the name that it had. */
    targetId: integer().notNull(),
    name: jsonb().$type<Text>().notNull(),
    reason: text().notNull(),
    lastDay: calendarDay().notNull(),
    state: text().$type<GrantState>().notNull(),
    /** False for a role that the person had been given by hand meanwhile, which its end leaves alone. */
    isTakenBack: boolean().notNull().default(true),
  },
  (table) => [index().on(table.userId), index().on(table.state, table.lastDay)],
);

export type Grant = typeof grants.$inferSelect;
