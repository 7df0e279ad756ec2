/** The demo company, which has rows of every area, through the real commands. */
import { execFileSync } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import {
  everythingIn,
  filesIn,
  onDatabase,
  query,
  scratch,
} from '@/hrmserver/platform/backup/testing/companies';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import {
  DEMO_PASSWORD,
  runHrm,
  START_TIMEOUT_MS,
  startService,
  type Service,
} from '@/testing/service';

jest.setTimeout(START_TIMEOUT_MS);

needs('postgres')('a company moves from the embedded database to PostgreSQL', () => {
  const temporary = scratch();
  let demo: Service, dataDir: string;

  async function hrm(args: string[], env: Record<string, string>) {
    const command = runHrm(args, { env });
    temporary.after(command.stop);
    return { code: await command.exitCode, output: command.output() };
  }

  async function move() {
    const [file, place] = [await temporary.path('备份 1.tar'), await temporary.place()];
    expect(await hrm(['backup', file], { HRM_DATA_DIR: dataDir })).toEqual({
      code: 0,
      output: expect.stringMatching(/^Backed up [\d,]+ rows and \d+ files/),
    });
    const env = { HRM_DATA_DIR: place.dataDir, DATABASE_URL: place.databaseUrl };
    expect(await hrm(['restore', file], env)).toEqual({
      code: 0,
      output: expect.stringMatching(/^Restored [^]*hrm demo/),
    });
    return { file, place, env };
  }

  async function signIn({ origin }: Service) {
    const reply = await fetch(`${origin}/hrmserver/sysUser/login`, {
      method: 'POST',
      headers: { origin, 'content-type': 'application/json' },
      body: JSON.stringify({ loginName: 'staff', password: DEMO_PASSWORD }),
    });
    return { origin, cookie: reply.headers.getSetCookie()[0]!.split(';')[0]! };
  }

  async function upload(service: Service, content: string) {
    const body = new FormData();
    body.append('file', new Blob([content]), 'note.txt');
    const request = { method: 'POST', headers: await signIn(service), body };
    return (await (await fetch(`${service.origin}/hrmserver/storage`, request)).json()).data;
  }

  beforeAll(async () => {
    demo = await startService('demo');
    temporary.after(demo.stop);
    dataDir = join(demo.folder, 'data');
  });
  afterAll(temporary.clear);

  test('while it runs, and then serves from there', async () => {
    const first = await upload(demo, 'before the move');
    const { file, env } = await move();
    expect(String(execFileSync('tar', ['-tf', file]))).toContain('rows/users.0.json.gz');
    const isCleared = async () => (await readdir(join(dataDir, 'incoming'))).length === 0;
    await eventually('the snapshot to go', isCleared);

    const moved = await startService('demo', { env });
    try {
      const reply = await fetch(moved.origin + first.url, { headers: await signIn(moved) });
      expect(await reply.text()).toBe('before the move');
      expect((await upload(moved, 'after it')).id).toBeGreaterThan(first.id);
    } finally {
      await moved.stop();
    }
  });

  test('while it is stopped, with every row, total, sequence and file as it was', async () => {
    demo.process.kill('SIGTERM');
    await demo.exitCode;
    const { place } = await move();
    const expected = await onDatabase({ dataDir }, everythingIn);
    expect(expected.inbox_counts).not.toEqual([]);
    expect(await onDatabase(place, everythingIn)).toEqual(expected);
    expect(await filesIn(place.dataDir)).toEqual(await filesIn(dataDir));

    const unread = await onDatabase(place, async (db) => {
      const count = async () =>
        (await query(db, 'select sum(unread)::int from inbox_counts'))[0].sum;
      const before = await count();
      await query(db, 'update received_mails set is_read = true');
      return [before > 0, await count()];
    });
    expect(unread).toEqual([true, 0]);
  });
});
