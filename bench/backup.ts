import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { openDatabase } from '@/hrmserver/platform/database/open-database';
import { createLog } from '@/hrmserver/platform/log';
import { BlobStore, randomKey } from '@/hrmserver/platform/storage/blob-store';
import { files } from '@/hrmserver/platform/storage/tables';
import { MB } from '@/lib/common/file-size';
import { startCluster } from '@/testing/postgres-cluster';
import { descendantsOf } from '@/testing/processes';
import { runHrm, startService } from '@/testing/service';
import { dataOf, send, signIn } from './client';
import { milliseconds, type Figure } from './figure';
import { peakMemory } from './memory';

type Env = Record<string, string>;

const COPIES = 500_000;
/** 1,000 MB in all. */
const FILE_SIZES = [500 * MB, ...Array<number>(2000).fill(MB / 4)];

/** Leaves a stopped demo in the folder, with a long audit log and many files. */
async function fill(dataDir: string): Promise<void> {
  await (await startService('demo', { env: { HRM_DATA_DIR: dataDir } })).stop();
  const blobs = await BlobStore.open({ dataDir });
  const { db, close } = await openDatabase({ dataDir }, createLog('error'));
  await db.execute(sql`
    insert into audit_entries
    select copy.* from audit_entries entry, generate_series(1, ${COPIES}::int) n,
      jsonb_populate_record(entry, jsonb_build_object('id', -n, 'target', md5(n::text))) copy
    where entry.id = (select max(id) from audit_entries)`);
  for (const size of FILE_SIZES) {
    const stored = { key: randomKey(), blob: await blobs.put(randomBytes(size)), size };
    await db
      .insert(files)
      .values({ ...stored, name: 'noise', mediaType: '', createdAt: new Date() });
  }
  await close();
}

/** Gives what the command says that it copied, its time, and its worker's peak memory. */
async function hrm(
  args: string[],
  env: Env,
): Promise<{ copied: string; took: number; peak: number }> {
  const command = runHrm(args, { env });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, ...descendantsOf(command.process.pid ?? NaN).map(peakMemory));
  }, 250);
  const took = (await milliseconds(() => command.exitCode)) / 1000;
  clearInterval(watch);
  await command.stop();
  const [copied, rows = ''] = /([\d,]+) rows and [\d,]+ files/.exec(command.output()) ?? [];
  if ((await command.exitCode) !== 0 || !copied || Number(rows.replaceAll(',', '')) < COPIES) {
    throw new Error(`hrm ${args[0]} failed: ${command.output()}`);
  }
  return { copied, took, peak };
}

async function backUpInUse(what: string, file: string, env: Env): Promise<[string, Figure[]]> {
  const demo = await startService('demo', { env });
  try {
    const session = await signIn(demo.origin, 'staff');
    const ask = async (): Promise<unknown> =>
      dataOf(await send(`${demo.origin}/hrmserver/sysUser`, session));
    const running = hrm(['backup', file], env);
    const hasEnded = running.then(() => true);
    let longest = 0;
    while (!(await Promise.race([hasEnded, pause(50, false)]))) {
      longest = Math.max(longest, await milliseconds(ask));
    }
    const { copied, took, peak } = await running;
    return [
      copied,
      [
        { name: `Backing up ${copied} on ${what}`, value: took, unit: 's' },
        { name: 'The longest that a call waited meanwhile', value: longest / 1000, unit: 's' },
        { name: "The command's peak memory", value: peak, unit: 'MB' },
      ],
    ];
  } finally {
    await demo.stop();
  }
}

/** A company in use, from the embedded database to PostgreSQL and back. */
export async function backupAndRestore(): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), 'hrm-bench-'));
  const cluster = await startCluster({ durable: true });
  const figures: Figure[] = [];
  async function move(from: [string, Env], to: [string, Env]): Promise<void> {
    const file = join(folder, `${randomKey()}.tar`);
    const [saved, backup] = await backUpInUse(from[0], file, from[1]);
    const { copied, took, peak } = await hrm(['restore', file], to[1]);
    if (copied !== saved) throw new Error(`Backed up ${saved}, but restored ${copied}`);
    figures.push(
      ...backup,
      { name: `Restoring that into ${to[0]}`, value: took, unit: 's' },
      { name: "The command's peak memory", value: peak, unit: 'MB' },
    );
  }

  try {
    const embedded = (name: string): [string, Env] => [
      'the embedded database',
      { HRM_DATA_DIR: join(folder, name) },
    ];
    const postgres: [string, Env] = [
      'PostgreSQL',
      { HRM_DATA_DIR: join(folder, 'second'), DATABASE_URL: cluster.url },
    ];
    await fill(join(folder, 'first'));
    await move(embedded('first'), postgres);
    await move(postgres, embedded('third'));
    return figures;
  } finally {
    await cluster.stop();
    await rm(folder, { recursive: true });
  }
}
