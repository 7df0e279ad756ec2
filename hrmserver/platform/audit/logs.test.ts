import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { like, or } from 'drizzle-orm';
import readExcelFile from 'read-excel-file/node';
import type { Client } from '@/hrmserver/testing/client';
import { PASSWORD, startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { DAY } from '../clock';
import { departments } from '../directory/tables';
import { menus } from '../menus/tables';
import { clearOldLogs } from './retention';
import { visits } from './tables';

needs('postgres')('the logs', () => {
  let server: TestServer, admin: Client, reader: Client, far: Client;
  beforeAll(async () => {
    server = await startTestServer();
    await server.db.insert(departments).values([{ name: 'Lab' }, { name: 'Sales' }]);
    admin = await server.signIn('admin');
    const isOfLogs = or(
      ...['%Log:%', '%:audit:%', '%:log:%'].map((text) => like(menus.permission, text)),
    );
    const menuIds = (await server.db.select().from(menus).where(isOfLogs)).map(({ id }) => id);
    const { id } = await admin.ok('POST /sysRole/create', {
      name: 'Reader',
      dataScope: '3',
      menuIds,
    });
    const { roleKey } = await admin.ok(`GET /sysRole/${id}`);
    reader = await server.addUser('reader', [roleKey], { deptId: 1 });
    far = await server.addUser('far', ['staff'], { deptId: 2 });
  });
  afterAll(() => server.stop());

  async function sheetOf(client: Client, route: string, filters = {}) {
    const file = await client.send(route, filters);
    const [sheet] = await readExcelFile(Buffer.from(await file.arrayBuffer()));
    return sheet!.data.slice(1);
  }

  test("the sign-in log has outcomes and devices, within the reader's scope", async () => {
    for (const [loginName, password] of [
      ['reader', 'wrong'],
      ['far', 'wrong'],
      ['nobody', PASSWORD],
    ]) {
      await server.visitor('10.0.0.7').fetch('/sysUser/login', {
        method: 'POST',
        headers: {
          'Content-Type': 'application/json',
          'User-Agent': 'Mozilla (Windows) Firefox/140',
        },
        body: JSON.stringify({ loginName, password }),
      });
    }
    expect((await reader.ok('GET /sysLoginLog/page')).list).toMatchObject([
      { loginName: 'reader', outcome: 'failed', device: 'Firefox · Windows', address: '10.0.0.7' },
      { loginName: 'reader', outcome: 'signedIn', deptName: 'Lab' },
    ]);
    expect(await sheetOf(reader, 'POST /sysLoginLog/export')).toHaveLength(2);
    for (const filters of [
      { outcome: 'failed' },
      { keyword: 'firefox' },
      { keyword: '10.0.0.7' },
    ]) {
      expect((await admin.ok('GET /sysLoginLog/page', filters)).total).toBe(2);
    }
  });

  test('the audit log is searched by value, keeps to the scope, and records exports', async () => {
    const found = await admin.ok('GET /sysAuditLog/page', { keyword: '本部门' });
    expect(found.list).toMatchObject([{ action: 'role.add' }]);
    expect((await admin.ok('GET /sysAuditLog/page', { keyword: 'before' })).total).toBe(0);
    expect((await reader.ok('GET /sysAuditLog/page')).list).toMatchObject([
      { action: 'audit.export', target: '登录日志' },
    ]);
  });

  test('an export has each visit once, though more than a batch share one moment', async () => {
    await far.ok('POST /sysOperLog', { menuName: 'Far page', clickUrl: '/far' });
    const [visit] = await server.db.select().from(visits);
    const { id, ...values } = visit!;
    const rows = Array.from({ length: 2500 }, (_, at) => ({
      ...values,
      userId: reader.id,
      menuName: `p${at}`,
    }));
    await server.db.insert(visits).values(rows);
    const sheet = await sheetOf(reader, 'POST /sysOperLog/export', { order: 'asc' });
    expect(sheet.map((row) => row[2])).toEqual(rows.map(({ menuName }) => menuName));
    expect((await reader.ok('GET /sysOperLog/page', { keyword: 'far page' })).total).toBe(0);
    expect((await admin.ok('GET /sysOperLog/page', { keyword: 'far page' })).total).toBe(1);
  });

  test('counting stops a given way past the page, and says so', async () => {
    const read = (more: object) => reader.ok('GET /sysOperLog/page', { limit: 10, ...more });
    expect(await read({})).toMatchObject({ total: 2500, isCountCut: false });
    expect(await read({ page: 3, countAhead: 100 })).toMatchObject({
      total: 130,
      pages: 13,
      isCountCut: true,
    });
    expect(await read({ page: 240, countAhead: 100 })).toMatchObject({
      total: 2500,
      isCountCut: false,
    });
  });

  test('retention has a minimum, needs the scope of everyone, and is audited', async () => {
    const set = async (by: Client, days: number) =>
      (await by.call('PUT /sysLog/retention', { log: 'signIn', days })).errno;
    expect([await set(admin, 183), await set(reader, 200), await set(admin, 200)]).toEqual([
      402, 506, 0,
    ]);
    expect(await reader.ok('GET /sysLog/retention')).toEqual({
      signIn: 200,
      access: 184,
      audit: 1830,
    });
    expect((await admin.ok('GET /sysAuditLog/page')).list[0]).toMatchObject({
      changes: [{ field: 'Days kept', before: '366', after: '200' }],
    });
  });

  test('each log loses what is older than its own retention, and no more', async () => {
    async function totalsAfter(days: number) {
      server.advance(days * DAY);
      await clearOldLogs.run(server.services);
      const client = await server.signIn('admin');
      const logs = ['sysOperLog', 'sysLoginLog', 'sysAuditLog'];
      return Promise.all(
        logs.map(
          async (log) => (await client.ok(`GET /${log}/page`, { endDate: '2026-03-02' })).total,
        ),
      );
    }
    expect(await totalsAfter(184)).toEqual([2501, 5, 4]);
    expect(await totalsAfter(1)).toEqual([0, 5, 4]);
    expect(await totalsAfter(16)).toEqual([0, 0, 4]);
    expect(await totalsAfter(1630)).toEqual([0, 0, 0]);
  });
});
