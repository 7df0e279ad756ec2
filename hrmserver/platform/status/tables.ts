import { bigint, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, optionalText } from '../database/columns';

/** Each running server keeps its own row fresh. */
export const nodes = pgTable('nodes', {
  id: text().primaryKey(),
  host: text().notNull(),
  version: text().notNull(),
  startedAt: instant().notNull(),
  seenAt: instant().notNull(),
  memoryBytes: bigint({ mode: 'number' }).notNull(),
  sockets: integer().notNull(),
});

/** How each job stands. */
export const jobStates = pgTable('job_states', {
  name: text().primaryKey(),
  /** The node that is running it, or was when it died. */
  nodeId: text(),
  endedAt: instant(),
  succeededAt: instant(),
  /** In a row. */
  failures: integer().notNull().default(0),
  error: optionalText(),
});
