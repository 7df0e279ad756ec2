import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { and, eq } from 'drizzle-orm';
import fc from 'fast-check';
import { checklists } from '@/hrmserver/features/checklists/tables';
import { departLeavers } from '@/hrmserver/features/organisation/leaving/depart';
import { ranks, staffRecords } from '@/hrmserver/features/organisation/public';
import { DAY } from '@/hrmserver/platform/clock';
import { departments } from '@/hrmserver/platform/directory/tables';
import { sessions, users } from '@/hrmserver/platform/identity/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { dayAfter } from '@/lib/common/days';
import { noticeOf, warningOf } from '@/lib/common/notice-period';
import { needs } from '@/testing/needs';
import { carryOutTransfers } from './transfer';

test('notice is 30 days, or 3 in probation, not counting the day that it is given', () => {
  expect(noticeOf('regular', '2026-01-31').noticeEnds).toBe('2026-03-02');
  fc.assert(
    fc.property(fc.nat(3000), fc.nat(60), fc.boolean(), (offset, days, isOnProbation) => {
      const given = dayAfter('2024-01-01', offset);
      const warning = warningOf(
        noticeOf(isOnProbation ? 'probation' : 'regular', given),
        dayAfter(given, days),
      );
      expect(warning !== null).toBe(days < (isOnProbation ? 3 : 30));
    }),
    { seed: 9 },
  );
});

needs('postgres')('transfers and leaving', () => {
  let server: TestServer, boss: Client, lead: Client, hr: Client, clerk: Client;
  let [count, home, rankId] = [0, 0, 0];
  const addDepartment = async () =>
    (
      await server.db
        .insert(departments)
        .values({ name: `D${++count}` })
        .returning()
    )[0]!.id;
  const newcomer = (roles = ['staff']) =>
    server.addUser(`p${++count}`, roles, { deptId: home, managerId: lead.id });
  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 1_000_000 });
    home = await addDepartment();
    boss = await server.addUser('boss');
    lead = await server.addUser('lead', ['manager'], { deptId: home, managerId: boss.id });
    hr = await server.addUser('hr', ['hr'], { deptId: home, managerId: lead.id });
    clerk = await server.addUser('clerk', ['hr']);
    rankId = (await server.db.insert(ranks).values({ name: 'Senior' }).returning())[0]!.id;
  });
  afterAll(() => server.stop());

  const day = (offset: number) => dayAfter(server.services.clock.today(), offset);
  const pass = async (days: number) => {
    server.advance(days * DAY);
    // A session lasts a week at most.
    await server.db.update(sessions).set({ createdAt: server.services.clock.now() });
    await carryOutTransfers.run(server.services);
    await departLeavers.run(server.services);
  };
  const transfer = (userId: unknown, more: object, by = lead) =>
    by.call('POST /jobChange/transfer', {
      userId,
      type: 'transfer',
      day: day(2),
      reason: 'Needed',
      ...more,
    });
  const leave = (by: Client, userId: unknown, more = {}) =>
    by.call('POST /jobChange/leaving', {
      userId,
      leaveDate: day(30),
      leaveReason: 'resigned',
      reason: 'Private',
      ...more,
    });
  async function decide(id: number, by: Client, action = 'approve') {
    const { taskId } = await by.ok('GET /approval/get', { id });
    await by.ok('POST /approval/decide', { taskId, action, comment: 'So be it' });
  }
  async function approved(asking: Promise<any>, ...approvers: Client[]) {
    const { data, errmsg } = await asking;
    if (!data) throw new Error(errmsg);
    for (const by of approvers.length > 0 ? approvers : [boss, hr]) await decide(data.id, by);
    return data.id as number;
  }
  const read = (id: number, by = clerk) => by.speaking('en').ok('GET /jobChange/get', { id });
  const account = async ({ id }: Client) =>
    (await server.db.select().from(users).where(eq(users.id, id!)))[0]!;
  const history = async ({ id }: Client) => (await hr.ok('GET /staff/history', { id })).list;
  const openLists = ({ id }: Client) =>
    server.db
      .select()
      .from(checklists)
      .where(and(eq(checklists.userId, id!), eq(checklists.isClosed, false)));

  test('a transfer waits for its day, and after downtime is made once, dated that day', async () => {
    const [mover, deptId, due] = [await newcomer(), await addDepartment(), day(2)];
    const id = await approved(transfer(mover.id, { deptId, managerId: boss.id, rankId }));
    await pass(1);
    expect(await account(mover)).toMatchObject({ deptId: home, managerId: lead.id });
    expect(await read(id, mover)).toMatchObject({
      state: 'scheduled',
      reason: '',
      mayOpenRequest: false,
      mayCancel: false,
    });

    server.advance(3 * DAY);
    await Promise.all([
      carryOutTransfers.run(server.services),
      carryOutTransfers.run(server.services),
    ]);
    expect(await account(mover)).toMatchObject({ deptId, managerId: boss.id });
    const events = await history(mover);
    expect(events).toMatchObject([{ kind: 'changed', date: due }]);
    expect(events[0].changes.map(({ field }: any) => field)).toEqual([
      'deptId',
      'managerId',
      'rankId',
    ]);
    expect((await read(id)).state).toBe('done');
    expect((await lead.call('POST /jobChange/cancel', { id, note: 'Late' })).errno).not.toBe(0);
  });

  test('one dated today is made with its approval, and one that is cancelled never', async () => {
    const [first, second] = [await newcomer(), await newcomer()];
    expect((await read(await approved(transfer(first.id, { rankId, day: day(0) })))).state).toBe(
      'done',
    );
    const id = await approved(transfer(second.id, { managerId: boss.id }));
    expect((await second.call('POST /jobChange/cancel', { id, note: 'No' })).errno).toBe(506);
    await lead.ok('POST /jobChange/cancel', { id, note: 'Put off' });
    await pass(2);
    expect(await read(id)).toMatchObject({ state: 'cancelled', outcome: 'lead: Put off' });
    expect((await account(second)).managerId).toBe(lead.id);
  });

  test('nothing changes when the department or manager has gone, and those involved are told why', async () => {
    const [first, second, head, deptId] = [
      await newcomer(),
      await newcomer(),
      await newcomer(),
      await addDepartment(),
    ];
    const ids = [
      await approved(transfer(first.id, { deptId, rankId })),
      await approved(transfer(second.id, { managerId: head.id, rankId })),
    ];
    await server.db.delete(departments).where(eq(departments.id, deptId));
    await hr.ok('POST /staff/leave', { id: head.id, leaveDate: day(1) });
    await pass(2);
    expect(await read(ids[0]!)).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(/new department, D\d+, is no longer/),
    });
    expect(await read(ids[1]!)).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(/new manager, p\d+, is no longer/),
    });
    expect([...(await history(first)), ...(await history(second))]).toEqual([]);
    const told = await server.db
      .select()
      .from(messages)
      .where(eq(messages.key, `job-change:${ids[0]}:failed`));
    expect(told.map(({ userId }) => userId).sort()).toEqual(
      [lead.id, boss.id, hr.id, first.id].sort(),
    );
  });

  test('the person concerned cannot see, approve, be handed or administer it, even as HR or a delegate', async () => {
    const { id } = (await transfer(hr.id, { type: 'promotion', rankId })).data;
    await boss.ok('POST /approvalDelegation/create', {
      delegateId: hr.id,
      startDate: day(0),
      endDate: day(0),
    });
    const { taskId } = await boss.ok('GET /approval/get', { id });
    const tries = [
      hr.call('GET /approval/get', { id }),
      hr.call('GET /jobChange/get', { id }),
      hr.call('POST /approval/decide', { taskId, action: 'approve' }),
      hr.call('POST /approval/manage', { id, comment: 'No' }),
    ];
    expect((await Promise.all(tries)).map(({ errno }) => errno)).toEqual([506, 506, 506, 506]);
    const lists = [
      hr.ok('GET /jobChange/page'),
      ...['all', 'todo'].map((view) => hr.ok('GET /approval/page', { view })),
    ];
    for (const { list } of await Promise.all(lists))
      expect(list.map((row: any) => row.id)).not.toContain(id);
    const handed = await boss
      .speaking('en')
      .call('POST /approval/decide', { taskId, action: 'transfer', userId: hr.id });
    expect(handed.errmsg).toMatch(/about themselves/);
    await decide(id, boss);
    expect((await clerk.ok('GET /approval/get', { id })).openTasks).toHaveLength(1);
    await decide(id, clerk, 'reject');
    expect((await hr.call('GET /jobChange/get', { id })).errno).toBe(506);
    await pass(1);
  });

  test('a request is refused for oneself, outside the scope, with no change, with a loop, in the past or twice', async () => {
    const mover = await newcomer();
    const said = async (...given: Parameters<typeof transfer>) =>
      (await transfer(given[0], given[1], lead.speaking('en'))).errmsg;
    expect(await said(lead.id, { rankId })).toMatch(/only for someone else/);
    expect(await said(boss.id, { rankId })).toMatch(/only for someone else/);
    expect(await said(mover.id, { deptId: home })).toMatch(/other than their present/);
    expect(await said(mover.id, { managerId: mover.id })).toMatch(/can't be themselves/);
    expect(await said(mover.id, { rankId, day: day(-1) })).toMatch(/Must be from/);
    const both = await Promise.all([
      transfer(mover.id, { rankId }),
      transfer(mover.id, { rankId }),
    ]);
    expect(both.filter(({ errno }) => errno === 0)).toHaveLength(1);
  });

  test('a returned request is sent again for the same person only', async () => {
    const [mover, other] = [await newcomer(), await newcomer()];
    const { id } = (await transfer(mover.id, { rankId })).data;
    await decide(id, boss, 'return');
    expect(
      (await lead.ok('GET /jobChange/form', { kind: 'transfer', fromId: id })).from,
    ).toMatchObject({ isReturned: true, rankId });
    expect((await transfer(other.id, { id, rankId })).errno).not.toBe(0);
    await approved(transfer(mover.id, { id, managerId: boss.id }));
    expect((await read(id)).lines).toEqual([{ field: 'managerId', before: 'lead', after: 'boss' }]);
  });

  test('an approved resignation is recorded, opens the checklist, and ends with the last day', async () => {
    const [leaver, lastDay] = [await newcomer(), day(5)];
    const pending = (await transfer(leaver.id, { rankId, day: day(20) })).data.id;
    const id = await approved(
      leave(leaver, leaver.id, { leaveDate: lastDay, leaveReason: 'dismissed' }),
      lead,
      hr,
    );
    expect(await read(id)).toMatchObject({
      state: 'scheduled',
      leaveReason: 'resigned',
      warning: expect.stringContaining(day(30)),
    });
    expect(await hr.ok('GET /staff/get', { id: leaver.id })).toMatchObject({
      status: 'leaving',
      leaveDate: lastDay,
    });
    expect(await openLists(leaver)).toMatchObject([{ kind: 'leaving', day: lastDay }]);
    await pass(5);
    expect((await account(leaver)).status).toBe('active');
    await pass(1);
    expect((await account(leaver)).status).toBe('disabled');
    expect((await read(id)).state).toBe('done');
    expect(await read(pending)).toMatchObject({ state: 'cancelled', outcome: 'They have left' });
    expect((await clerk.ok('GET /approval/get', { id: pending })).status).toBe('cancelled');
  });

  test('three days are enough in probation, and only HR starts a leaving for someone else', async () => {
    const [leaver, other] = [await newcomer(), await newcomer()];
    await server.db
      .insert(staffRecords)
      .values({ userId: leaver.id!, employmentType: 'probation' });
    expect(
      (await read((await leave(leaver, leaver.id, { leaveDate: day(3) })).data.id)).warning,
    ).toBe('');
    expect((await leave(lead, other.id)).errno).toBe(506);
    const { id } = (await leave(clerk, other.id, { leaveReason: 'agreed', leaveDate: day(1) }))
      .data;
    expect((await other.call('GET /jobChange/get', { id })).errno).toBe(506);
    for (const by of [lead, hr]) await decide(id, by);
    expect(await read(id, other)).toMatchObject({ state: 'scheduled', warning: '', reason: '' });
    await hr.ok('POST /jobChange/cancel', { id, note: 'Stays' });
    expect(await read(id)).toMatchObject({ state: 'cancelled', outcome: 'hr: Stays' });
    expect([(await account(other)).accessEndsAt, await openLists(other)]).toEqual([null, []]);
  });

  test('a leaving in the staff record opens the checklist, overtakes a request, and closes it when withdrawn', async () => {
    const leaver = await newcomer();
    const { id } = (await leave(leaver, leaver.id)).data;
    await hr.ok('POST /staff/leave', { id: leaver.id, leaveDate: day(10) });
    for (const by of [lead, hr]) await decide(id, by);
    expect(await read(id)).toMatchObject({
      state: 'failed',
      outcome: 'Their leaving is already recorded',
    });
    expect(await openLists(leaver)).toMatchObject([{ day: day(10) }]);
    await hr.ok('POST /staff/leave/cancel', { id: leaver.id });
    expect(await openLists(leaver)).toEqual([]);
  });
});
