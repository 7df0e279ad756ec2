import { bigint, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText, serialId } from '../database/columns';

export interface Change {
  field: string;
  before: string;
  after: string;
}

/** Names are copied in, so that an entry reads the same after its subject is renamed or gone. */
export const auditEntries = pgTable(
  'audit_entries',
  {
    id: serialId(),
    at: instant().notNull(),
    userId: integer(),
    userName: text().notNull(),
    address: text().notNull(),
    device: optionalText(),
    action: text().notNull(),
    target: text().notNull(),
    changes: jsonb().$type<Change[]>().notNull(),
  },
  (table) => [
    index().on(table.at, table.id),
    index().on(table.userId, table.at),
    index().on(table.action, table.at),
  ],
);

/** One row for each screen that someone opened. */
export const visits = pgTable(
  'visits',
  {
    id: bigint({ mode: 'number' }).primaryKey().generatedByDefaultAsIdentity(),
    at: instant().notNull(),
    userId: integer().notNull(),
    /** Tells one person's sessions apart, and opens none of them. */
    sessionId: integer().notNull(),
    address: text().notNull(),
    menuId: text().notNull(),
    menuName: text().notNull(),
    sysName: text().notNull(),
    note: text().notNull(),
    clickUrl: text().notNull(),
    sourceUrl: text().notNull(),
  },
  (table) => [index().on(table.at), index().on(table.userId, table.at)],
);
