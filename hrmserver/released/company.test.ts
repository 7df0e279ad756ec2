/** Each `.tar` here is a demo company that a release filled and backed up. Never make one again. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { pathFields } from '@/lib/contract/call';
import { needs } from '@/testing/needs';
import { run, scratch } from '../platform/backup/testing/companies';
import { startServer, type RunningServer } from '../platform/start-server';
import { files } from '../platform/storage/tables';
import { Client } from '../testing/client';
import { testSettings } from '../testing/test-server';
import { modules } from '../wiring';

const PASSWORD = 'demo-password';

const COUNTS = {
  approval_requests: 35,
  candidates: 8,
  claims: 7,
  contracts: 77,
  departments: 13,
  files: 154,
  leaves: 5,
  mailboxes: 63,
  meetings: 73,
  pay_salaries: 61,
  pay_slips: 153,
  seals: 2,
  staff_records: 61,
  users: 62,
  received_mails: 72,
};

needs('postgres')('the company that version 0.1.0 stored', () => {
  const temporary = scratch();
  let server: RunningServer;
  const people: Record<string, Client> = {};

  beforeAll(async () => {
    const place = await temporary.place();
    const { madeAt } = await run('restore', place, 'hrmserver/released/demo-0.1.0.tar');
    const dataKey = (await readFile(join(place.dataDir, 'data-key'), 'utf8')).trim();
    const settings = testSettings(place.dataDir, {
      ...place,
      dataKey,
      demo: { password: PASSWORD },
    });
    // Without what fills a demo or syncs its mail, so that all which is found was stored.
    const opening = modules.map((module) => ({ ...module, demo: undefined, start: undefined }));
    server = await startServer({
      settings,
      modules: opening,
      now: () => new Date(madeAt),
      withJobs: false,
    });
    temporary.after(server.stop);
    const url = `http://127.0.0.1:${server.port}/hrmserver`;
    for (const loginName of ['admin', 'payroll', 'staff']) {
      const { token } = await new Client(url).ok('POST /sysUser/login', {
        loginName,
        password: PASSWORD,
      });
      people[loginName] = new Client(url, { token });
    }
  }, 120_000);
  afterAll(temporary.clear);

  test('has its records and every file', async () => {
    const { db, blobs } = server.services;
    const counts: Record<string, number> = {};
    for (const table of Object.keys(COUNTS))
      counts[table] = await db.$count(sql`${sql.identifier(table)}`);
    expect(counts).toEqual(COUNTS);
    for (const { blob, size } of await db.select().from(files))
      expect(await blobs.sizeOf(blob)).toBe(size);
  });

  test('answers every call that needs nothing but a session', async () => {
    const plain = modules
      .flatMap((module) => module.routes ?? [])
      .filter(
        ({ call }) =>
          call.method === 'GET' &&
          pathFields(call).length === 0 &&
          call.request.safeParse({}).success,
      );
    expect(plain.length).toBeGreaterThan(80);
    for (const { call } of plain) {
      const replies = await Promise.all(
        ['admin', 'payroll'].map((who) => people[who]!.send(`GET ${call.path}`)),
      );
      for (const reply of replies)
        expect([
          call.path,
          reply.status < 500,
          (await reply.text()).startsWith('{"errno":502'),
        ]).toEqual([call.path, true, false]);
    }
  });

  test('shows an old payslip with its arithmetic, and builds the next run on it', async () => {
    const [latest] = (await people.staff!.ok('GET /pay/slip/mine')).list;
    const slip = await people.staff!.ok('GET /pay/slip/get', { id: latest.id });
    expect(slip).toMatchObject({ month: '2026-10', gross: '20322.99', net: '15747.99' });
    expect(slip.lines.at(-1).steps).toContainEqual({
      label: 'Tax due so far',
      value: '65,875.05 × 10% − 2,520.00 = 4,067.51',
    });
    const [open] = (await people.payroll!.ok('GET /pay/run/page')).list;
    const { totals } = await people.payroll!.ok('POST /pay/run/calculate', { id: open.id });
    expect([open.totals.net, totals.net]).toEqual(['735496.77', '735496.77']);
  });
});
