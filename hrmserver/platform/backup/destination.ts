import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import type { DataSettings } from '@/lib/common/server-process';
import { embeddedFolder, type Database, type Tx } from '../database/database';
import { readLevel } from '../database/migrations';
import { openDatabase } from '../database/open-database';
import { rowsOf } from '../database/queries';
import { createLog } from '../log';
import { StartupError } from '../startup-error';
import { IS_OURS } from './catalogue';

/** Runs the one transaction that fills the database. */
export type Fill = <T>(load: (tx: Tx) => Promise<T>) => Promise<T>;

/** Refuses a database that holds anything. The company appears at once when `work` fills it. */
export function withEmptyDatabase<T>(
  settings: DataSettings,
  work: (fill: Fill) => Promise<T>,
): Promise<T> {
  return settings.databaseUrl ? onPostgres(settings, work) : onEmbedded(settings, work);
}

async function using<T>(
  settings: DataSettings,
  use: (database: Database) => Promise<T>,
): Promise<T> {
  const database = await openDatabase(settings, createLog(settings.logLevel));
  return use(database).finally(() => database.close());
}

function onPostgres<T>(settings: DataSettings, work: (fill: Fill) => Promise<T>): Promise<T> {
  // A server that starts meanwhile waits, and does not found a company of its own.
  return using(settings, ({ db, exclusively }) =>
    exclusively(async () => {
      const [found] = await rowsOf(db, sql`select 1 from pg_class c where ${IS_OURS} limit 1`);
      if (found || (await readLevel(db))) {
        throw new StartupError(
          'The database of DATABASE_URL is not empty, and a restore never overwrites; create an empty one.',
        );
      }
      return work((load) => db.transaction(load));
    }),
  );
}

/** Made aside and then renamed, so that no start can find it half filled. */
async function onEmbedded<T>(settings: DataSettings, work: (fill: Fill) => Promise<T>): Promise<T> {
  const { dataDir } = settings;
  if (existsSync(embeddedFolder(dataDir))) {
    throw new StartupError(
      `${dataDir} already holds a database, and a restore never overwrites; set HRM_DATA_DIR to a new folder.`,
    );
  }
  return work(async (load) => {
    const aside = join(dataDir, 'restoring');
    await rm(aside, { recursive: true, force: true });
    try {
      await mkdir(aside, { mode: 0o700 });
      const result = await using({ ...settings, dataDir: aside }, ({ db }) => db.transaction(load));
      await rename(embeddedFolder(aside), embeddedFolder(dataDir));
      return result;
    } finally {
      await rm(aside, { recursive: true, force: true });
    }
  });
}
