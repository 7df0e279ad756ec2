import { existsSync } from 'node:fs';
import type { BackupSummary, DataSettings, ServerReport } from '@/lib/common/server-process';
import { backUp } from './platform/backup/back-up';
import { borrowSnapshot } from './platform/backup/lend-snapshot';
import { restore } from './platform/backup/restore';
import { withSnapshot, type Source } from './platform/backup/snapshot';
import { Clock } from './platform/clock';
import { embeddedFolder } from './platform/database/database';
import { connectToHolder, takeFolderLock } from './platform/database/folder-lock';
import { openDatabase } from './platform/database/open-database';
import { createLog } from './platform/log';
import { causeOf, StartupError } from './platform/startup-error';
import { BlobStore } from './platform/storage/blob-store';

export async function copyCompany(
  { type, settings, file }: { type: 'backup' | 'restore'; settings: DataSettings; file: string },
  signal: AbortSignal,
): Promise<ServerReport> {
  try {
    const copy = type === 'backup' ? backUpCompany : restore;
    return { type: 'copied', summary: await copy(settings, file, signal) };
  } catch (error) {
    if (error instanceof StartupError) return { type: 'fatal', message: error.message };
    const outcome = type === 'backup' ? 'No backup was made' : 'Nothing was restored';
    const cause = signal.aborted ? 'the command was stopped.' : causeOf(error);
    return { type: 'fatal', message: `${outcome}: ${cause}` };
  }
}

async function backUpCompany(
  settings: DataSettings,
  file: string,
  stopping: AbortSignal,
): Promise<BackupSummary> {
  const { databaseUrl, dataDir, dataKey } = settings;
  if (!databaseUrl && !existsSync(embeddedFolder(dataDir))) {
    throw new StartupError(`There is no database in ${dataDir}. Set HRM_DATA_DIR or DATABASE_URL.`);
  }
  if (!dataKey) {
    throw new StartupError(`There is no data key in ${dataDir}. Set HRM_DATA_DIR or HRM_DATA_KEY.`);
  }
  const store = { blobs: await BlobStore.open(settings), stopping };
  return backUp(store, { file, dataKey }, async (use) => {
    const holder = databaseUrl ? undefined : await connectToHolder(dataDir);
    if (!holder) return withOwnSnapshot(settings, store, use);
    return borrowSnapshot(holder, stopping, use).finally(() => holder.destroy());
  });
}

/** Migrates nothing, so that a backup before an upgrade is of the company as it was. */
async function withOwnSnapshot<T>(
  settings: DataSettings,
  store: Pick<Source, 'blobs' | 'stopping'>,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const lock = settings.databaseUrl ? undefined : await takeFolderLock(settings.dataDir);
  try {
    const database = await openDatabase(settings, createLog(settings.logLevel));
    const source = { ...database, ...store, clock: new Clock('UTC') };
    return await withSnapshot(source, use).finally(() => database.close());
  } finally {
    await lock?.release();
  }
}
