import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Client } from '@/hrmserver/testing/client';
import { PASSWORD, testSettings } from '@/hrmserver/testing/test-server';
import { modules } from '@/hrmserver/wiring';
import { DAY, HOUR } from '../clock';
import { startServer, type RunningServer } from '../start-server';
import { backUpNightly } from './module';
import { run, scratch } from './testing/companies';

/** Made by version 0.1.0 on PostgreSQL 15. Never make it again: every version must restore it. */
const FIRST_BACKUP = 'hrmserver/platform/backup/testing/version-0.1.0.tar';

const temporary = scratch();
let server: RunningServer, admin: Client, dataDir: string, folder: string;
/** 05:00 in Shanghai. */
let now = new Date('2026-03-09T21:00:00Z');
const advance = (milliseconds: number) => (now = new Date(now.getTime() + milliseconds));
const runJob = () => backUpNightly.run(server.services);

async function signIn() {
  const url = `http://127.0.0.1:${server.port}/hrmserver`;
  const given = { loginName: 'admin', password: PASSWORD };
  const { token } = await new Client(url).ok('POST /sysUser/login', given);
  admin = new Client(url, { token });
}

beforeAll(async () => {
  dataDir = await temporary.path('data');
  folder = join(dataDir, 'backups');
  await run('restore', { dataDir, logLevel: 'error' }, FIRST_BACKUP);
  const dataKey = (await readFile(join(dataDir, 'data-key'), 'utf8')).trim();
  const settings = testSettings(dataDir, { dataKey, nightlyBackup: { folder, keep: 2 } });
  server = await startServer({ settings, modules, now: () => now, withJobs: false });
  temporary.after(server.stop);
}, 120_000);
afterAll(temporary.clear);

test("the first version's backup opens whole", async () => {
  await signIn();
  const { list } = await admin.ok('GET /storage/listPage');
  expect(list).toMatchObject([{ name: '员工手册.txt' }]);
  expect(await (await admin.fetch(list[0].url)).text()).toBe('第一章 总则');
});

test('a folder that holds a database is not restored into', async () => {
  await expect(run('restore', { dataDir, logLevel: 'error' }, FIRST_BACKUP)).rejects.toThrow(
    'already holds a database',
  );
});

test('there is one backup for each night, and the newest stay', async () => {
  await mkdir(folder);
  await writeFile(join(folder, 'before-upgrade.tar'), '');
  await writeFile(join(folder, 'nightly-2026-03-09.tar.0a1b2c3d.unfinished'), '');
  await runJob();
  advance(22 * HOUR);
  await runJob();
  expect(await readdir(folder)).toEqual(['before-upgrade.tar', 'nightly-2026-03-10.tar']);

  for (const wait of [HOUR, 3 * DAY]) {
    advance(wait);
    await runJob();
  }
  expect(await readdir(folder)).toEqual([
    'before-upgrade.tar',
    'nightly-2026-03-11.tar',
    'nightly-2026-03-14.tar',
  ]);
});

test('a night that fails is told to the administrators, and removes no backup', async () => {
  const kept = await readdir(folder);
  const { db } = server.services;
  await db.execute(`update files set size = size + 1e15`);
  advance(DAY);
  await expect(runJob()).rejects.toThrow('free, and needs');
  await db.execute(`update files set size = size - 1e15`);
  expect(await readdir(folder)).toEqual(kept);

  await rm(join(dataDir, 'files'), { recursive: true });
  advance(DAY);
  await expect(runJob()).rejects.toThrow('has lost 1 of its files');
  await signIn();
  expect((await admin.ok('GET /sysMessage/page')).list).toMatchObject([
    { type: 'error', content: expect.stringContaining('has lost 1') },
    { title: 'The nightly backup did not succeed', content: expect.stringContaining(folder) },
  ]);
});
