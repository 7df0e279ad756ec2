import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { sql } from 'drizzle-orm';
import type { DoctorSettings, Finding } from '@/lib/common/server-process';
import { Cipher } from '../cipher';
import { embeddedFolder, type Db } from '../database/database';
import { connectToHolder, takeFolderLock } from '../database/folder-lock';
import { readFact } from '../database/installation';
import { knownMigrations, readLevel, refuseNewer } from '../database/migrations';
import { openDatabase } from '../database/open-database';
import { only, rowsOf } from '../database/queries';
import { hooksOf } from '../hooks';
import { requireSameKey } from '../install';
import { createLog } from '../log';
import type { Module } from '../module';
import { BlobStore } from '../storage/blob-store';
import { examineCompany } from './company';
import { attempt, failed, type Patient } from './finding';
import { examineDisk, examineSignOn, examineStore } from './surroundings';

/** Asks the server that holds the embedded database to look at its company. */
export const DOCTOR_REQUEST = '{"command":"doctor"}';

const OLDEST_POSTGRES = 15;

export async function examineRecords(
  patient: Patient,
  modules: readonly Module[],
): Promise<Finding[]> {
  const found = await Promise.all(
    [examineCompany, ...hooksOf(modules, 'examine')].map((look) => look(patient)),
  );
  return found.flat();
}

async function describePostgres(db: Db): Promise<string> {
  const { version, encoding, mayCreate } = only(
    await rowsOf<{ version: number; encoding: string; mayCreate: boolean }>(
      db,
      sql`select current_setting('server_version_num')::int / 10000 as version,
        current_setting('server_encoding') as encoding,
        has_database_privilege(current_database(), 'create') and has_schema_privilege('public', 'create') as "mayCreate"`,
    ),
  );
  if (version < OLDEST_POSTGRES)
    throw new Error(`It is PostgreSQL ${version}; use ${OLDEST_POSTGRES} or later.`);
  if (encoding !== 'UTF8') throw new Error(`Its encoding is ${encoding}; create one with UTF8.`);
  if (!mayCreate)
    throw new Error("DATABASE_URL's user can't create tables; make it the database's owner.");
  return `PostgreSQL ${version}`;
}

async function examineOpen(
  db: Db,
  settings: DoctorSettings,
  modules: readonly Module[],
): Promise<Finding[]> {
  const { databaseUrl, dataKey } = settings;
  const findings = [
    await attempt('Database', async () =>
      databaseUrl ? describePostgres(db) : 'Embedded, and not running',
    ),
  ];
  const level = await readLevel(db);
  refuseNewer(level);
  if (!level)
    return [
      ...findings,
      { verdict: 'ok', subject: 'Company', note: 'None yet; the first start founds it.' },
    ];

  const cipher = new Cipher(dataKey ?? '');
  const key = await attempt('Data key', async () => {
    if (!dataKey)
      throw new Error("There is none. Set HRM_DATA_KEY, or HRM_DATA_DIR to the company's folder.");
    const sample = await readFact(db, 'data-key-sample');
    if (sample) requireSameKey(cipher, sample);
    return "It is the database's";
  });
  findings.push(key);
  if (level.count < knownMigrations().length) {
    const note =
      'It is from an earlier version. Back it up; the next start upgrades it, and mail can be checked then.';
    return [...findings, { verdict: 'warn', subject: 'Company', note }];
  }
  if (key.verdict === 'FAIL') return findings;
  const blobs = await BlobStore.open(settings).catch(() => undefined);
  return [...findings, ...(await examineRecords({ db, cipher, blobs }, modules))];
}

async function examineDatabase(
  settings: DoctorSettings,
  modules: readonly Module[],
): Promise<Finding[]> {
  const { databaseUrl, dataDir } = settings;
  if (!databaseUrl && !existsSync(embeddedFolder(dataDir))) {
    const note = `There is none in ${dataDir}. The first start makes one; if you have a company, set HRM_DATA_DIR or DATABASE_URL.`;
    return [{ verdict: 'warn', subject: 'Database', note }];
  }
  const holder = databaseUrl ? undefined : await connectToHolder(dataDir);
  if (holder) {
    const answer = await text(holder.end(DOCTOR_REQUEST));
    if (!answer.startsWith('['))
      throw new Error('The server is starting, stopping or of another version; try again.');
    return [
      { verdict: 'ok', subject: 'Database', note: 'Embedded, and running' },
      ...(JSON.parse(answer) as Finding[]),
    ];
  }
  const lock = databaseUrl ? undefined : await takeFolderLock(dataDir);
  try {
    const database = await openDatabase(settings, createLog('silent'));
    return await examineOpen(database.db, settings, modules).finally(() => database.close());
  } finally {
    await lock?.release();
  }
}

/** What `hrm doctor` finds. It founds no company, migrates nothing and sends no mail. */
export async function examine(
  settings: DoctorSettings,
  modules: readonly Module[],
): Promise<Finding[]> {
  const ofDatabase = await examineDatabase(settings, modules).catch((error: unknown) => [
    failed('Database', error),
  ]);
  return [
    ...ofDatabase,
    await examineDisk(settings),
    await examineStore(settings),
    await examineSignOn(settings),
  ];
}
