import { join } from 'node:path';
import type { ExtractTablesWithRelations } from 'drizzle-orm';
import type { PgDatabase, PgQueryResultHKT, PgTransaction } from 'drizzle-orm/pg-core';
import type { Mark } from './marks';

type NoSchema = Record<string, never>;

/** The database, or a transaction on it. */
export type Db = PgDatabase<PgQueryResultHKT>;

/** For writes that must commit with their cause. */
export type Tx = PgTransaction<PgQueryResultHKT, NoSchema, ExtractTablesWithRelations<NoSchema>>;

/** What differs between the embedded database and a PostgreSQL server. */
export interface Database {
  db: Db;
  embedded: boolean;
  migrate(migrationsFolder: string): Promise<void>;
  /** Runs start-up work while no other node runs its own. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
  /** Runs work, outside any transaction, while `isMarked` is true on every node. */
  whileMarked<T>(mark: Mark, work: () => Promise<T>): Promise<T>;
  /** Plain SQL, perhaps several statements, for the job queue. */
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  listen(channel: string, onPayload: (payload: string) => void): Promise<void>;
  close(): Promise<void>;
}

export const DRIZZLE_OPTIONS = { casing: 'snake_case' } as const;

export function embeddedFolder(dataDir: string): string {
  return join(dataDir, 'database');
}
