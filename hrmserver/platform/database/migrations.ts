import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sql, type SQL } from 'drizzle-orm';
import { readMigrationFiles, type MigrationMeta } from 'drizzle-orm/migrator';
import { PgDialect, type PgSession } from 'drizzle-orm/pg-core';
import { StartupError } from '../startup-error';
import type { Database, Db, Tx } from './database';
import { only, rowsOf } from './queries';

/** The same from the source and from the built bundle, which lie at different depths. */
export function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) {
    folder = dirname(folder);
  }
  return folder;
}

export function packageVersion(): string {
  const manifest = readFileSync(join(packageRoot(), 'package.json'), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

export const MIGRATIONS_FOLDER = join(packageRoot(), 'hrmserver', 'migrations');

/** How far a database has been migrated. */
export interface Level {
  count: number;
  /** The last migration's stamp, which tells it from another of the same number. */
  stamp: number;
}

export function knownMigrations(): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });
}

/** Resolves to nothing for a database that has never been migrated. */
export async function readLevel(db: Db): Promise<Level | undefined> {
  const [table] = await rowsOf(
    db,
    sql`select 1 where to_regclass('drizzle.__drizzle_migrations') is not null`,
  );
  if (!table) return undefined;
  const query = sql`select count(*)::int as count, max(created_at)::float8 as stamp
                    from drizzle.__drizzle_migrations`;
  const level = only(await rowsOf<Level>(db, query));
  return level.count > 0 ? level : undefined;
}

export function refuseNewer(level: Level | undefined): void {
  if (level && level.count > knownMigrations().length) {
    throw new StartupError('The database was written by a newer version; upgrade to open it.');
  }
}

export async function runMigrations(database: Database): Promise<void> {
  await database.migrate(MIGRATIONS_FOLDER);
  refuseNewer(await readLevel(database.db));
}

/** Runs those of these migrations that are pending, in the caller's transaction. */
export async function migrateWithin(tx: Tx, migrations: MigrationMeta[]): Promise<void> {
  // Given its own session, Drizzle would commit.
  const session = {
    execute: (query: SQL) => tx.execute(query),
    all: (query: SQL) => rowsOf(tx, query),
    transaction: (work: (tx: Tx) => Promise<void>) => work(tx),
  };
  await new PgDialect().migrate(migrations, session as unknown as PgSession, {
    migrationsFolder: MIGRATIONS_FOLDER,
  });
}
