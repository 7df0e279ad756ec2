import { mkdir, readdir, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { eq, sql } from 'drizzle-orm';
import { formatSize, MB } from '@/lib/common/file-size';
import { ADMIN_ROLE } from '@/lib/common/permissions';
import { roles, userRoles } from '../access/tables';
import { HOUR } from '../clock';
import type { Db } from '../database/database';
import { only, rowsOf } from '../database/queries';
import type { Job } from '../jobs';
import { tell } from '../messages/tell';
import type { Module } from '../module';
import type { Services } from '../services';
import { causeOf } from '../startup-error';
import { isKept } from '../storage/discard';
import { files } from '../storage/tables';
import { backUp } from './back-up';
import { withSnapshot } from './snapshot';
import { UNFINISHED } from './write-archive';

const HOUR_DUE = 4;
const NIGHTLY = /^nightly-\d{4}-\d\d-\d\d\.tar/;

/** What a backup must leave free, since the database may share its disk. */
const ROOM_TO_SPARE = 500 * MB;

/** The folder is the record of which nights are done. */
export const backUpNightly: Job = {
  name: 'back-up-nightly',
  title: { zh: '夜间备份', en: 'Back up nightly' },
  cron: `0 ${HOUR_DUE} * * *`,
  isFor: (settings) => settings.nightlyBackup !== undefined,
  async run(services) {
    const { settings, clock, stopping } = services;
    if (!settings.nightlyBackup) return;
    const night = clock.format(clock.after(-HOUR_DUE * HOUR)).slice(0, 10);
    try {
      await backUpOnce(services, settings.nightlyBackup, `nightly-${night}.tar`);
    } catch (error) {
      if (stopping.aborted) return;
      await tellAdministrators(services, night, causeOf(error));
      throw error;
    }
  },
};

export const backupModule: Module = { jobs: [backUpNightly] };

async function backUpOnce(
  services: Services,
  { folder, keep }: { folder: string; keep: number },
  name: string,
): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const found = (await readdir(folder)).filter((other) => NIGHTLY.test(other)).sort();
  if (found.includes(name)) return;
  const remove = (other: string): Promise<void> => rm(join(folder, other), { force: true });
  for (const other of found) if (other.endsWith(UNFINISHED)) await remove(other);

  await requireRoom(services.db, folder);
  const target = { file: join(folder, name), dataKey: services.settings.dataKey };
  const { missingFiles } = await backUp(services, target, (use) => withSnapshot(services, use));
  const older = found.filter((other) => other.endsWith('.tar')).reverse();
  for (const other of older.slice(keep - 1)) await remove(other);
  if (missingFiles > 0) {
    throw new Error(
      `${name} was written, but ${services.blobs.place} has lost ${missingFiles} of its files. Set the older backups aside, since they may have them.`,
    );
  }
}

/** Rows are counted at their size in the database, which is more than they take in a backup. */
async function requireRoom(db: Db, folder: string): Promise<void> {
  const { bytes } = only(
    await rowsOf<{ bytes: number }>(
      db,
      sql`select (pg_database_size(current_database()) + coalesce(sum(size), 0))::float8 as bytes
          from (select distinct ${files.blob}, ${files.size} from ${files} where ${isKept}) as kept`,
    ),
  );
  const { bavail, bsize } = await statfs(folder);
  const [free, needed] = [bavail * bsize, bytes + ROOM_TO_SPARE];
  if (free >= needed) return;
  throw new Error(`${folder} has ${formatSize(free)} free, and needs ${formatSize(needed)}.`);
}

async function tellAdministrators(services: Services, night: string, cause: string): Promise<void> {
  const { db } = services;
  const holders = await db
    .select({ id: userRoles.userId })
    .from(userRoles)
    .innerJoin(roles, eq(roles.id, userRoles.roleId))
    .where(eq(roles.key, ADMIN_ROLE));
  const ids = holders.map(({ id }) => id);
  await tell(db, services, ids, {
    key: `nightly-backup:${night}`,
    type: 'error',
    title: { zh: '夜间备份未能完成', en: 'The nightly backup did not succeed' },
    content: {
      zh: `请联系运维人员。原因：${cause}`,
      en: `Tell whoever runs the service. The cause: ${cause}`,
    },
  });
}
