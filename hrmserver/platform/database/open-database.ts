import type { ServerSettings } from '@/lib/common/server-process';
import type { Log } from '../log';
import type { Database } from './database';

/** Loads only the driver in use: the embedded one is large. */
export async function openDatabase(
  { databaseUrl, dataDir }: Pick<ServerSettings, 'databaseUrl' | 'dataDir'>,
  log: Log,
  onProgress: (message: string) => void = () => undefined,
): Promise<Database> {
  return databaseUrl
    ? (await import('./postgres')).openPostgres(databaseUrl, log)
    : (await import('./embedded')).openEmbedded(dataDir, onProgress);
}
