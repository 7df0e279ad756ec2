import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, cp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { testSettings } from '@/hrmserver/testing/test-server';
import { modules } from '@/hrmserver/wiring';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { createTestDatabase } from '@/testing/postgres';
import { publish } from '../events';
import { hashPassword } from '../identity/passwords';
import { startServer, type RunningServer } from '../start-server';
import { readFact, writeFact } from './installation';
import { MIGRATIONS_FOLDER } from './migrations';
import { tidyEmbeddedDatabase } from './module';

const temporaryFolder = () => mkdtemp(join(tmpdir(), 'hrm-test-'));

describe('migrations', () => {
  test('are stamped in order, since an older stamp would be skipped in silence', async () => {
    const journal = await readFile(join(MIGRATIONS_FOLDER, 'meta/_journal.json'), 'utf8');
    const entries: { when: number; tag: string }[] = JSON.parse(journal).entries;
    const stamps = entries.map(({ when }) => when);
    expect(stamps).toEqual([...new Set(stamps)].sort((a, b) => a - b));
    const files = (await readdir(MIGRATIONS_FOLDER)).filter((name) => name.endsWith('.sql'));
    expect(entries.map(({ tag }) => `${tag}.sql`)).toEqual(files.sort());
  });

  test('cover every table as it is declared', async () => {
    const copy = await temporaryFolder();
    await cp(MIGRATIONS_FOLDER, copy, { recursive: true });
    const options = [
      '--dialect=postgresql',
      '--casing=snake_case',
      '--schema=./hrmserver/**/tables.ts',
    ];
    const { stdout } = await promisify(execFile)(process.execPath, [
      'node_modules/drizzle-kit/bin.cjs',
      'generate',
      ...options,
      `--out=${relative('.', copy)}`,
    ]);
    await rm(copy, { recursive: true });
    expect(stdout).toContain('No schema changes');
  });
});

for (const kind of ['embedded', 'PostgreSQL']) {
  (kind === 'embedded' ? describe : needs('postgres'))(`the ${kind} database`, () => {
    let settings: ReturnType<typeof testSettings>, server: RunningServer;
    let drop: (() => Promise<void>) | undefined;
    let jobRuns = 0;
    const job = {
      name: 'count',
      title: { zh: '任务', en: 'A job' },
      cron: '0 0 1 1 *',
      run: async () => void jobRuns++,
    };
    const start = (overrides = {}) =>
      startServer({
        settings: { ...settings, ...overrides },
        modules: [...modules, { jobs: [job] }],
      });

    beforeAll(async () => {
      const database = kind === 'embedded' ? undefined : await createTestDatabase();
      drop = database?.drop;
      settings = testSettings(await temporaryFolder(), { databaseUrl: database?.url });
      server = await start();
    }, 120_000);
    afterAll(async () => {
      await server.stop();
      await drop?.();
      await rm(settings.dataDir, { recursive: true });
    });

    test('runs each job at start', async () => {
      expect(await eventually('the job', () => jobRuns)).toBe(1);
    });

    if (kind === 'embedded') {
      test('is vacuumed and analysed by a job, since nothing else would', async () => {
        await tidyEmbeddedDatabase.run(server.services);
        const isCounted = sql`relname = 'users' and reltuples = 1`;
        expect(await server.services.db.$count(sql`pg_class`, isCounted)).toBe(1);
      });
    }

    test('refuses the outer handle and slow work inside a transaction, and rolls back', async () => {
      const { db } = server.services;
      for (const mistake of [
        () => readFact(db, 'a'),
        () => db.transaction(async () => 1),
        async () => hashPassword('a'),
      ]) {
        const error = await db
          .transaction(async (tx) => {
            await writeFact(tx, 'half done', 'yes');
            await mistake();
          })
          .catch((thrown) => thrown.cause ?? thrown);
        expect(error.message).toContain('inside a transaction');
      }
      expect(await readFact(db, 'half done')).toBeUndefined();
    });

    test('delivers an event only when its transaction commits', async () => {
      const { db, events } = server.services;
      const topic = { name: 'test' };
      const heard: number[] = [];
      events.subscribe(topic, (ids) => void heard.push(...ids));
      await db
        .transaction(async (tx) => publish(tx, topic, [1]).then(() => tx.rollback()))
        .catch(() => {});
      const many = Array.from({ length: 2000 }, (_, n) => 1_000_000 + n);
      await db.transaction((tx) => publish(tx, topic, many));
      await eventually('the events', () => heard.length >= many.length);
      expect(heard).toEqual(many);
    });

    test('opens again with its rows, but not with another key, as a demo, or when newer', async () => {
      await writeFact(server.services.db, 'kept', 'yes');
      await server.stop();
      await expect(start({ dataKey: 'another key' })).rejects.toThrow(
        'HRM_DATA_KEY is not the key',
      );
      await expect(start({ demo: { password: 'x' } })).rejects.toThrow('holds a real company');
      server = await start();
      expect(await readFact(server.services.db, 'kept')).toBe('yes');

      await server.services.db.execute(
        sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('later', 9e12)`,
      );
      await server.stop();
      await expect(start()).rejects.toThrow('newer version');
    });
  });
}

needs('postgres')('PostgreSQL', () => {
  test('takes two nodes that start together, and they carry on after losing every connection', async () => {
    const [database, dataDir] = await Promise.all([createTestDatabase(), temporaryFolder()]);
    const settings = testSettings(dataDir, { databaseUrl: database.url, logLevel: 'silent' });
    const startTwo = (withJobs: boolean) =>
      Promise.all([1, 2].map(() => startServer({ settings, modules, withJobs })));
    await Promise.all((await startTwo(true)).map((node) => node.stop()));

    const nodes = await startTwo(false);
    const [one, other] = nodes.map((node) => node.services);
    let heard = 0;
    other!.events.subscribe({ name: 'test' }, () => void heard++);
    await one!.db.execute(sql`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`);
    await eventually('an event to cross', async () => {
      await publish(one!.db, { name: 'test' }, [1]).catch(() => {});
      return heard;
    });
    expect((await fetch(`http://127.0.0.1:${nodes[1]!.port}/hrmserver/open/health`)).status).toBe(
      200,
    );
    await Promise.all(nodes.map((node) => node.stop()));
    await Promise.all([database.drop(), rm(dataDir, { recursive: true })]);
  });
});

test('a database that cannot be reached is named without its password', async () => {
  const [dataDir, port] = await Promise.all([temporaryFolder(), freePort()]);
  const settings = testSettings(dataDir, {
    databaseUrl: `postgres://hr:secret@127.0.0.1:${port}/hr`,
  });
  const { message } = await startServer({ settings, modules }).catch((error) => error);
  await rm(dataDir, { recursive: true });
  expect(message).toContain(`Cannot reach the database of DATABASE_URL at 127.0.0.1:${port}`);
  expect(message).not.toContain('secret');
});
