import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { sql } from 'drizzle-orm';
import { copyCompany } from '@/hrmserver/backup-commands';
import type { DataSettings } from '@/lib/common/server-process';
import { createTestDatabase } from '@/testing/postgres';
import type { Db } from '../../database/database';
import { openDatabase } from '../../database/open-database';
import { rowsOf } from '../../database/queries';
import { createLog } from '../../log';

/** What `hrm backup` or `hrm restore` does: its summary, or its message as an error. */
export async function run(
  type: 'backup' | 'restore',
  settings: DataSettings,
  file: string,
  signal = new AbortController().signal,
) {
  const report = await copyCompany({ type, settings, file }, signal);
  if (report.type !== 'copied') throw new Error((report as { message: string }).message);
  return report.summary;
}

/** Folders and databases for a test file, which calls `clear` at its end. */
export function scratch() {
  const cleanUps: (() => unknown)[] = [];
  async function path(name: string) {
    const folder = await mkdtemp(join(tmpdir(), 'hrm-test-'));
    cleanUps.push(() => rm(folder, { recursive: true }));
    return join(folder, name);
  }
  return {
    path,
    after: (cleanUp: () => unknown) => cleanUps.push(cleanUp),
    /** An empty PostgreSQL database, and a data folder that is not there yet. */
    async place() {
      const { url, drop } = await createTestDatabase();
      cleanUps.push(drop);
      return { databaseUrl: url, dataDir: await path('data'), logLevel: 'error' };
    },
    async clear() {
      for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
    },
  };
}

export async function onDatabase<T>(
  settings: Pick<DataSettings, 'dataDir' | 'databaseUrl'>,
  use: (db: Db) => Promise<T>,
) {
  const database = await openDatabase(settings, createLog('error'));
  return use(database.db).finally(() => database.close());
}

export const query = (db: Db, text: string) => rowsOf<any>(db, sql.raw(text));

/** Every row with its generated columns, and every sequence, read in another way than a backup's. */
export function everythingIn(db: Db) {
  return db.transaction(async (tx) => {
    await query(tx, `set local timezone = 'UTC'`);
    const found: Record<string, string[]> = {};
    const tables = await query(tx, `select tablename from pg_tables where schemaname = 'public'`);
    for (const { tablename } of tables) {
      const rows = await query(tx, `select to_jsonb(t) as row from "${tablename}" t`);
      // A search index is a set, which each version of PostgreSQL lists in its own order.
      for (const { row } of rows) row.grams?.sort();
      found[tablename] = rows.map(({ row }) => JSON.stringify(row)).sort();
    }
    const sequences = await query(
      tx,
      `select sequencename || ' ' || coalesce(last_value, 0) as at from pg_sequences
       where schemaname = 'public'`,
    );
    found.sequences = sequences.map(({ at }) => at).sort();
    return found;
  });
}

/** The SHA-256 of each file in a data folder's store. */
export async function filesIn(dataDir: string) {
  const folder = join(dataDir, 'files');
  const found: Record<string, string> = {};
  for (const name of existsSync(folder) ? await readdir(folder, { recursive: true }) : []) {
    if (name.length === 2) continue;
    const bytes = await readFile(join(folder, name));
    found[basename(name)] = createHash('sha256').update(bytes).digest('hex');
  }
  return found;
}
