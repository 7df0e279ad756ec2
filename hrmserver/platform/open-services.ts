import { randomUUID } from 'node:crypto';
import type { ServerSettings } from '@/lib/common/server-process';
import { Cipher } from './cipher';
import { Clock } from './clock';
import type { Database } from './database/database';
import { openDatabase } from './database/open-database';
import { Events } from './events';
import { install } from './install';
import { createLog } from './log';
import type { Module } from './module';
import type { Services } from './services';
import { Metrics } from './status/metrics';
import { BlobStore } from './storage/blob-store';

export interface ServerOptions {
  settings: ServerSettings;
  modules: readonly Module[];
  now?: () => Date;
  onProgress?: (message: string) => void;
}

/** For the embedded database, the caller holds the data folder's lock. */
export async function openServices(
  { settings, modules, now, onProgress = () => undefined }: ServerOptions,
  stopping: AbortSignal,
): Promise<{ services: Services; database: Database }> {
  const log = createLog(settings.logLevel);
  const blobs = await BlobStore.open(settings);
  const database = await openDatabase(settings, log, onProgress);
  const services: Services = {
    settings,
    modules,
    // The folder's lock proves that an earlier holder of a lease on this database is gone.
    nodeId: database.embedded ? 'embedded' : randomUUID(),
    db: database.db,
    whileMarked: database.whileMarked,
    clock: new Clock(settings.timeZone, now),
    cipher: new Cipher(settings.dataKey),
    blobs,
    events: new Events(log),
    log,
    metrics: new Metrics(Boolean(settings.metricsToken)),
    stopping,
  };
  try {
    await database.exclusively(() => install(services, database));
  } catch (error) {
    await database.close();
    throw error;
  }
  return { services, database };
}
