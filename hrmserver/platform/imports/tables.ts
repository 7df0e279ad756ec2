import { boolean, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from '../database/columns';

/** An import while it runs, so that any node can tell its progress or pass on a cancel. */
export const importRuns = pgTable(
  'import_runs',
  {
    userId: integer().notNull(),
    key: text().notNull(),
    stage: text({ enum: ['reading', 'checking', 'saving'] })
      .notNull()
      .default('reading'),
    done: integer().notNull().default(0),
    total: integer().notNull().default(0),
    isCancelled: boolean().notNull().default(false),
    startedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.key] })],
);
