import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { MINUTE } from '../clock';
import { withoutSecrets } from '../log';
import { beat } from './nodes';
import { runAlone } from './run-job';
import { takeTurn } from './watch';

const TOKEN = 'a-token-for-the-metrics-of-tests';

test.each([
  ['invalid input for type date: "11010519491231002X"', 'invalid input for type date: "***"'],
  ['550 <mei.lin@corp.test> unknown, call 13800138000', '550 <***@corp.test> unknown, call ***'],
  ['postgres://hrm:pa55@db/hrm refused', 'postgres://***@db/hrm refused'],
  [
    'POST /robot/send?access_token=abc&sign=d%2B failed',
    'POST /robot/send?access_token=***&sign=*** failed',
  ],
  [
    'at x (/app/node_modules/@hono/node-server/index.mjs:1007:13)',
    'at x (/app/node_modules/@hono/node-server/index.mjs:1007:13)',
  ],
])('the log has %j as %j', (text, logged) => expect(withoutSecrets(text)).toBe(logged));

needs('postgres')('the status of a company', () => {
  let server: TestServer, admin: Client;
  beforeAll(async () => {
    server = await startTestServer({ metricsToken: TOKEN, logLevel: 'silent' });
    admin = await server.signIn('admin');
  });
  afterAll(() => server.stop());

  const metrics = (token = TOKEN) =>
    server.visitor().fetch('/metrics', { headers: { Authorization: `Bearer ${token}` } });

  test('a job that fails is shown first, with its cause, until it is run again', async () => {
    const name = 'clear-old-messages';
    const jobs = async () => (await admin.ok('GET /sysStatus')).jobs;
    await server.db.execute(sql`alter table messages rename to gone`);
    for (let round = 0; round < 2; round++)
      expect((await admin.call('POST /sysStatus/run', { name })).errmsg).toBe(
        'The job failed: relation "messages" does not exist',
      );
    expect((await jobs())[0]).toMatchObject({
      title: 'Clear old messages',
      state: 'failed',
      failures: 2,
    });
    expect(await (await metrics()).text()).toContain(`hrm_job_failures{name="${name}"} 2`);
    await server.db.execute(sql`alter table gone rename to messages`);
    await admin.ok('POST /sysStatus/run', { name });
    expect(await jobs()).toContainEqual(
      expect.objectContaining({ name, state: 'done', error: '' }),
    );
  });

  test('one node at a time runs a job, and another takes it up if that one dies', async () => {
    const ends: (() => void)[] = [];
    const job = {
      name: 'slow',
      title: { zh: '慢', en: 'Slow' },
      cron: '0 0 1 1 *',
      run: () => new Promise<void>((end) => ends.push(end)),
    };
    const [one, other] = ['one', 'other'].map((nodeId) => ({
      ...server.services,
      nodeId,
      modules: [{ jobs: [job] }],
    }));
    await beat(one!);
    const first = runAlone(one!, job);
    await eventually('the first run', () => ends.length === 1);
    expect([await runAlone(one!, job), await runAlone(other!, job)]).toEqual([false, false]);
    await takeTurn(other!);
    expect(ends).toHaveLength(1);

    server.advance(2 * MINUTE);
    const second = takeTurn(other!);
    await eventually('the second run', () => ends.length === 2);
    for (const end of ends) end();
    await Promise.all([first, second]);
    await takeTurn(other!);
    expect([ends.length, (await admin.ok('GET /sysStatus')).nodes.length]).toEqual([2, 2]);
  });

  test('metrics need their token, and count calls by their pattern', async () => {
    expect((await metrics('another')).status).toBe(401);
    await admin.call('POST /sysOutbox/retry/424242');
    const text = await (await metrics()).text();
    expect(text).toContain(
      'hrm_calls_total{call="POST /sysOutbox/retry/{id}",outcome="refused"} 1',
    );
    expect(text).toMatch(/^hrm_database_up 1$/m);
    expect(text).toMatch(/^process_resident_memory_bytes \d+$/m);
  });
});
