import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { lockFolder } from './folder-lock';

let folder: string;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'hrm-test-'));
});
afterEach(() => rm(folder, { recursive: true }));

test.each([
  ['short', ''],
  ['too long for a socket', '很深的目录'.repeat(12)],
])('a folder whose path is %s has one holder at a time', async (_, below) => {
  const dataDir = join(folder, below);
  const first = await lockFolder(dataDir);
  expect(first).toBeDefined();
  expect(await lockFolder(dataDir)).toBeUndefined();
  await first!.release();
  const second = await lockFolder(dataDir);
  expect(second).toBeDefined();
  await second!.release();
});

test('of many that race, never more than one wins', async () => {
  for (let round = 0; round < 20; round++) {
    const locks = await Promise.all(Array.from({ length: 5 }, () => lockFolder(folder)));
    const won = locks.filter((lock) => lock !== undefined);
    expect(won.length).toBeLessThanOrEqual(1);
    await won[0]?.release();
  }
});

test('a holder that is killed leaves the folder free at once', async () => {
  const script = `const { lockFolder } = await import('./hrmserver/platform/database/folder-lock.ts');
    console.log(Boolean(await lockFolder(process.argv[1])));`;
  const holder = spawn(process.execPath, [
    '--import=tsx',
    '--input-type=module',
    '-e',
    script,
    folder,
  ]);
  expect(String((await once(holder.stdout, 'data'))[0])).toContain('true');
  expect(await lockFolder(folder)).toBeUndefined();
  holder.kill('SIGKILL');
  await once(holder, 'exit');

  const lock = await lockFolder(folder);
  expect(lock).toBeDefined();
  expect(await readdir(join(folder, 'lock'))).toHaveLength(1);
  await lock!.release();
});
