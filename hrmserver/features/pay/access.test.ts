import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, like, sql } from 'drizzle-orm';
import { roleMenus, roles } from '@/hrmserver/platform/access/tables';
import { auditEntries } from '@/hrmserver/platform/audit/tables';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { menus } from '@/hrmserver/platform/menus/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { payModule } from './module';
import { setUpPayroll, type Company } from './testing/company';

needs('postgres')('who sees pay', () => {
  let server: TestServer, pay: Company, ann: Client, run: number, slip: any, requestId: number;
  const outsiders: Record<string, Client> = {};
  beforeAll(async () => {
    server = await startTestServer();
    pay = await setUpPayroll(server);
    const { hire, begin } = await pay.employer();
    ann = await hire({ wage: '31415.92', reason: '涨到 31415.92' }, {}, pay.monthly, true);
    Object.assign(outsiders, {
      manager: pay.boss,
      administrator: await server.signIn('admin'),
      'HR and finance': await server.addUser('hr', ['staff', 'hr', 'finance', 'wages']),
      colleague: await hire({ wage: '9000' }, {}, pay.monthly, true),
    });
    run = await begin('2026-01');
    await pay.enter(run, ann, { [pay.item.bonus]: '27182.81' });
    requestId = await pay.submit(run);
    await pay.decide(pay.approver, requestId);
    await pay.publish(run);
    slip = await pay.slipOf(run, ann);
  });
  afterAll(() => server.stop());

  const OPEN_TO_ALL = ['/pay/tax/preview', '/pay/city/current', '/pay/slip/mine'];

  test.each(['manager', 'administrator', 'HR and finance', 'colleague'])(
    "the %s gets nothing from any of payroll's calls, the request or the search",
    async (who) => {
      const outsider = outsiders[who]!;
      for (const { call } of payModule.routes!.filter(
        (one) => !OPEN_TO_ALL.includes(one.call.path),
      )) {
        const id = call.path.includes('slip') ? slip.id : call.path.includes('run') ? run : ann.id;
        const { errno } = await outsider.call(
          `${call.method} ${call.path.replace(/\{\w+\}/, id)}`,
          { id },
        );
        expect({ path: call.path, errno }).toEqual({ path: call.path, errno: 506 });
      }
      expect(JSON.stringify(await outsider.ok('GET /pay/slip/mine'))).not.toContain(slip.net);
      expect((await outsider.call('GET /approval/get', { id: requestId })).errno).toBe(506);
      expect((await outsider.ok('GET /search', { keyword: '31415' })).list).toEqual([]);
    },
  );

  test('no table holds an amount in the clear: not the log, the notices, the outbox or the request', async () => {
    const { rows } = await server.db.execute<{ name: string }>(
      sql`select tablename as name from pg_tables where schemaname = 'public'`,
    );
    const holding = async (pattern: string) => {
      const found = [];
      for (const { name } of rows)
        if (await server.db.$count(sql`${sql.identifier(name)} one`, sql`one::text ~ ${pattern}`))
          found.push(name);
      return found;
    };
    expect(await holding('工资条已发布')).toEqual(['messages']);
    const amounts = ['31415.92', '27182.81', slip.net, slip.tax, slip.gross];
    expect(
      await holding(
        amounts.map((one) => one.replace(/(?=\d{3}\.)/, ',?').replace('.', '\\.')).join('|'),
      ),
    ).toEqual([]);
  });

  test('views and exports are audited, and a screen that asks again is logged once', async () => {
    for (let round = 0; round < 2; round++) {
      await pay.approver.ok('GET /pay/run/get', { id: run });
      await pay.approver.ok('GET /pay/slip/get', { id: slip.id });
      await pay.workbook('POST /pay/run/register', run, pay.approver);
    }
    const logged = await server.db
      .select()
      .from(auditEntries)
      .where(eq(auditEntries.userId, pay.approver.id));
    expect(
      logged.map(({ action }) => action).filter((action) => action.startsWith('pay.')),
    ).toEqual(['pay.lock', 'pay.viewRun', 'pay.viewSlip', 'pay.register', 'pay.register']);
  });

  test('a payroll role for one department reaches its people, and a run only if it has no others', async () => {
    const { db } = server;
    const [place] = await db.insert(departments).values({ name: '分公司' }).returning();
    const [role] = await db
      .insert(roles)
      .values({ key: 'local', name: 'Local', dataScope: 'department' })
      .returning();
    const granted = await db.select().from(menus).where(like(menus.permission, 'pay:%'));
    await db.insert(roleMenus).values(granted.map(({ id }) => ({ roleId: role!.id, menuId: id })));
    const local = await server.addUser('local', ['local'], { deptId: place!.id });
    const { hire, begin, entityId } = await pay.employer();
    const own = await hire({ wage: '9000' });
    await db.update(users).set({ deptId: place!.id }).where(eq(users.id, own.id));
    const ownRun = await begin('2026-01');
    const idsIn = async (route: string) => (await local.ok(route)).list.map(({ id }: any) => id);

    expect(await idsIn('GET /pay/salary/page')).toEqual([local.id, own.id]);
    expect(await idsIn('GET /pay/run/page')).toEqual([ownRun]);
    await local.ok('POST /pay/run/calculate', { id: ownRun });
    const refused: [string, object][] = [
      [`GET /pay/person/${ann.id}`, {}],
      ['POST /pay/salary/save', { userId: ann.id, entityId, fromDate: '2026-02-01' }],
      [
        `POST /pay/scheme-user/scheme/${pay.daily.id}`,
        { userIds: [ann.id], fromDate: '2026-02-01' },
      ],
      ['GET /pay/run/report', { id: run }],
      ['GET /pay/run/people', { id: run }],
      ['POST /pay/run/register', { id: run }],
    ];
    for (const [route, fields] of refused)
      expect((await local.call(route, fields)).errmsg).toContain('data scope');
    expect((await local.call('GET /pay/slip/get', { id: slip.id })).errno).toBe(506);
  });

  test('payroll hears of a password link for someone who has slips', async () => {
    await outsiders.administrator!.ok('POST /sysUser/resetLink', { id: ann.id });
    const told = await server.db.select().from(messages).where(like(messages.key, 'pay-reset:%'));
    expect(told.map(({ userId }) => userId)).toContain(pay.clerk.id);
  });

  test("a clerk's change to their own pay is put before the approver", async () => {
    const { hire, begin, setSalary } = await pay.employer();
    await hire({ wage: '9000' });
    await setSalary(pay.clerk, { fromDate: '2026-02-01', wage: '99000' });
    server.advance(1000);
    await pay.lock(await begin('2026-01'));
    expect((await pay.checksOf(await begin('2026-02'))).ownPay).toEqual([`${pay.clerk.id}`]);
  });
});
