import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { startDaemon, systemUser } from './daemon';
import { eventually, freePort } from './network';
import { findPostgresProgram, isRoot } from './parts';

export interface Cluster {
  url: string;
  /** Ends it without warning, as a crash would, and starts it again. */
  restart(meanwhile: () => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

export async function runSql(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** A throw-away PostgreSQL on a free port, tuned for speed unless it is to be `durable`. */
export async function startCluster({ durable = false } = {}): Promise<Cluster> {
  const folder = mkdtempSync(path.join(tmpdir(), 'hrm-postgres-'));
  // PostgreSQL refuses to run as root.
  const user = isRoot ? systemUser('nobody') : undefined;
  if (user) chownSync(folder, user.uid, user.gid);

  const locale = process.platform === 'linux' ? 'C.UTF-8' : 'C';
  execFileSync(
    findPostgresProgram('initdb')!,
    ['-D', folder, '-U', 'hrm', '--auth=trust', '--no-sync', '-E', 'UTF8', `--locale=${locale}`],
    { ...user, cwd: '/', stdio: 'pipe' },
  );

  const port = await freePort();
  const options = [
    `--port=${port}`,
    '--listen_addresses=127.0.0.1',
    '--unix_socket_directories=',
    '--max_connections=300',
    ...(durable ? [] : ['--fsync=off', '--synchronous_commit=off', '--full_page_writes=off']),
  ];
  const url = `postgres://hrm@127.0.0.1:${port}/postgres`;
  async function start() {
    const started = startDaemon([findPostgresProgram('postgres')!, '-D', folder, ...options], {
      user,
      stopSignal: 'QUIT',
    });
    await eventually('PostgreSQL', () => {
      started.assertRunning();
      return runSql(url, 'select 1').then(
        () => true,
        () => false,
      );
    });
    return started;
  }
  let daemon = await start();

  return {
    url,
    async restart(meanwhile) {
      await daemon.stop();
      await meanwhile().finally(async () => (daemon = await start()));
    },
    async stop() {
      await daemon.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
