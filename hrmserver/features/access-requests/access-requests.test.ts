import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, like, sql } from 'drizzle-orm';
import { lockRights } from '@/hrmserver/platform/access/change-roles';
import { roles } from '@/hrmserver/platform/access/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { queueBehind } from '@/hrmserver/testing/lock-queue';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { expireGrants } from './grants';

needs('postgres')('access requests', () => {
  let server: TestServer, admin: Client, boss: Client, it: Client;
  let people = 0;
  beforeAll(async () => {
    server = await startTestServer();
    [admin, boss, it] = [
      await server.signIn('admin'),
      await server.addUser('boss'),
      await server.addUser('it', ['it']),
    ];
  });
  afterAll(() => server.stop());

  const newcomer = () => server.addUser(`person${++people}`, ['staff'], { managerId: boss.id });
  const roleId = async (key: string) =>
    (await server.db.select().from(roles).where(eq(roles.key, key)))[0]!.id;
  const ask = (by: Client, target: string, lastDay: string, more = {}) =>
    by.call('POST /accessRequest/submit', { target, lastDay, reason: '项目需要', ...more });
  const act = async (by: Client, id: number, action = 'approve', more = {}) =>
    by.call('POST /approval/decide', {
      taskId: (await by.ok('GET /approval/get', { id })).taskId,
      action,
      comment: '好',
      ...more,
    });
  const isManager = async (who: Client) =>
    (await who.ok('GET /sysUser')).roleList.includes('manager');
  const states = async (who: Client) =>
    (await who.ok('GET /accessRequest/page')).list.map(({ state }: any) => state);
  async function granted(who: Client, target: string, lastDay: string, last = admin) {
    const { id } = (await ask(who, target, lastDay)).data;
    for (const approver of [boss, last])
      expect(await act(approver, id)).toMatchObject({ errno: 0 });
    return id;
  }
  async function moveTo(time: string) {
    const now = server.services.clock.startOf(time);
    server.advance(now.getTime() - server.services.clock.now().getTime());
    await server.db.execute(sql`update sessions set created_at = ${now}, last_seen_at = ${now}`);
    await expireGrants.run(server.services);
  }

  test("the last approval of a role does not deadlock with its applicant's leaving", async () => {
    const mei = await newcomer();
    const { id } = (await ask(mei, `role:${await roleId('manager')}`, '2026-03-04')).data;
    await act(boss, id);
    const leaving = { id: mei.id, leaveDate: '2026-02-26', leaveReason: 'resigned' };
    const replies = await queueBehind(server, lockRights, [
      () => act(admin, id),
      () => admin.call('POST /staff/leave', leaving),
    ]);
    expect(replies).toMatchObject([{ errno: 0 }, { errno: 0 }]);
    expect((await admin.ok('GET /accessRequest/page')).list).toMatchObject([
      { id, state: 'revoked' },
    ]);
  });

  test('approvers see what a role adds; it comes with the last approval and goes after its last day', async () => {
    const [mei, target] = [await newcomer(), `role:${await roleId('manager')}`];
    const { id } = (await ask(mei, target, '2026-03-04')).data;
    expect((await ask(mei, target, '2026-03-04')).errmsg).toContain('already asking');
    expect((await boss.ok('GET /approval/get', { id })).translated.adds).toMatch(
      /^Reaches: their department and below\nNew: .*Staff records/,
    );
    await act(boss, id, 'return');
    await ask(mei, target, '2026-03-03', { id });
    await act(boss, id);
    expect(await isManager(mei)).toBe(false);
    await act(admin, id);
    await moveTo('2026-03-03 23:59:59');
    expect(await isManager(mei)).toBe(true);
    await moveTo('2026-03-04 00:00:00');
    expect([await isManager(mei), await states(mei)]).toEqual([false, ['expired']]);
  });

  test('no flow gives what its last approver could not, or administration or pay', async () => {
    const mei = await newcomer();
    for (const key of ['admin', 'payroll', 'staff']) {
      expect((await ask(mei, `role:${await roleId(key)}`, '2026-04-01')).errmsg).toContain(
        'cannot be asked for',
      );
    }
    const { id } = (await ask(mei, `role:${await roleId('manager')}`, '2026-04-01')).data;
    const { kindId } = await mei.ok('GET /accessRequest/options');
    expect((await mei.call('POST /approval/submit', { kindId, id, values: {} })).errmsg).toContain(
      'its own screen',
    );
    await act(boss, id);
    await act(admin, id, 'transfer', { userId: boss.id });
    expect((await act(boss, id)).errmsg).toContain('Transfer it to someone who can');
    expect([await isManager(mei), await states(mei)]).toEqual([false, ['pending']]);
    await act(boss, id, 'reject');
    expect(await states(mei)).toEqual(['refused']);
  });

  test('a renewal outlives the first grant, and a role given by hand meanwhile is left alone', async () => {
    const [mei, lan, manager] = [await newcomer(), await newcomer(), await roleId('manager')];
    await granted(mei, `role:${manager}`, '2026-03-05');
    await granted(mei, `role:${manager}`, '2026-03-10');
    const { id } = (await ask(lan, `role:${manager}`, '2026-03-05')).data;
    await admin.ok('POST /sysRole/addUsers', { roleId: manager, userIds: [lan.id] });
    for (const approver of [boss, admin]) await act(approver, id);

    await moveTo('2026-03-06 09:00:00');
    expect([await isManager(mei), await states(mei), await isManager(lan)]).toEqual([
      true,
      ['granted', 'renewed'],
      true,
    ]);
    await moveTo('2026-03-11 09:00:00');
    expect(await isManager(mei)).toBe(false);
  });

  test('a restricted system shows to its holder alone, and IT is told to open and close the account', async () => {
    const mei = await newcomer();
    const [{ id: typeId }] = (await admin.ok('GET /sysSystemType/')).list;
    const system = { sysName: '看板', url: 'https://bi.test/', typeId, isRestricted: true };
    const { id: systemId } = await admin.ok('POST /sysSystems/create', system);
    const sees = async (who: Client) =>
      (await who.ok(`GET /sysSystems/list/${typeId}`)).list.length > 0;
    expect(await sees(mei)).toBe(false);
    const id = await granted(mei, `system:${systemId}`, '2026-06-01', it);
    expect([await sees(mei), await sees(boss), await states(boss)]).toEqual([true, false, []]);

    await it.ok('POST /accessRequest/revoke', { id });
    await it.ok('POST /accessRequest/revoke', { id });
    expect([await sees(mei), await states(mei)]).toEqual([false, ['revoked']]);
    const told = await server.db
      .select()
      .from(messages)
      .where(like(messages.key, 'access.%'))
      .orderBy(messages.id);
    expect(told.map(({ userId, title }) => [userId, title.en.split(' ')[0]])).toEqual([
      [it.id, 'Open'],
      [it.id, 'Close'],
    ]);
  });
});
