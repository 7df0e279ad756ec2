import type { ServerSettings } from '@/lib/common/server-process';
import type { Cipher } from './cipher';
import type { Clock } from './clock';
import type { Database, Db } from './database/database';
import type { Events } from './events';
import type { Log } from './log';
import type { Module } from './module';
import type { Metrics } from './status/metrics';
import type { BlobStore } from './storage/blob-store';

/** What every call, job and use case is handed. */
export interface Services {
  settings: ServerSettings;
  modules: readonly Module[];
  /** Names this server among the nodes that share a database. */
  nodeId: string;
  db: Db;
  whileMarked: Database['whileMarked'];
  clock: Clock;
  cipher: Cipher;
  blobs: BlobStore;
  events: Events;
  log: Log;
  metrics: Metrics;
  /** Aborted once the server has begun to stop; long work checks it between steps. */
  stopping: AbortSignal;
}
