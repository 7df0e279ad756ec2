import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { queueBehind } from '@/hrmserver/testing/lock-queue';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { lockLeave } from './accounts';
import { settleLeave } from './module';
import { leaveEntries } from './tables';

needs('postgres')('leave', () => {
  let server: TestServer, boss: Client, hr: Client, types: Record<string, any>;
  let people = 0;
  beforeAll(async () => {
    server = await startTestServer();
    [boss, hr] = [await server.addUser('boss'), await server.addUser('hr', ['staff', 'hr'])];
    const { list } = await hr.ok('GET /leave/type/list');
    types = Object.fromEntries(list.map((type: any) => [type.name, type]));
  });
  afterAll(() => server.stop());

  /** With ten days a year. */
  async function newcomer(more = {}) {
    const who = await server.addUser(`person${++people}`, ['staff'], { managerId: boss.id });
    const record = { userId: who.id, careerStartDate: '2012-01-01', hireDate: '2020-01-01' };
    await server.db.insert(staffRecords).values({ ...record, ...more });
    return who;
  }
  const form = (firstDay: string, lastDay = firstDay, more = {}) => ({
    typeId: types['年假'].id,
    firstDay,
    lastDay,
    ...more,
  });
  const ask = (by: Client, ...asked: Parameters<typeof form>) =>
    by.call('POST /leave/submit', form(...asked));
  const quote = (by: Client, ...asked: Parameters<typeof form>) =>
    by.ok('POST /leave/quote', form(...asked));
  const act = async (by: Client, id: number, action = 'approve') =>
    by.ok('POST /approval/decide', {
      taskId: (await by.ok('GET /approval/get', { id })).taskId,
      action,
      comment: '好',
    });
  const account = (who: Client, pool = 'annual') => who.ok('GET /leave/account', { pool });
  const left = async (who: Client) => (await account(who)).left;
  const lines = async (who: Client) =>
    (await account(who)).grants[0].lines.map(({ kind, days }: any) => `${kind} ${days}`);
  const mine = async (who: Client) => (await who.ok('GET /leave/page')).list;
  async function approved(who: Client, ...asked: Parameters<typeof form>) {
    const { id } = await who.ok('POST /leave/submit', form(...asked));
    await act(boss, id);
    if ((await mine(who)).find((row: any) => row.id === id).days > 3) await act(hr, id);
    return id;
  }

  test('the preview gives the statutory days, and names dates that cannot be', async () => {
    const asked = { year: 2026, careerStartDate: '2014-07-01', hireDate: '2026-07-01' };
    expect(await boss.ok('POST /leave/annual/preview', asked)).toEqual({ days: 5 });
    const { errmsg } = await boss.call('POST /leave/annual/preview', {
      ...asked,
      lastDate: '2026-06-01',
    });
    expect(errmsg).toContain('before the hire date');
  });

  test('days are held, held afresh on resubmission, used on approval and freed on rejection', async () => {
    const mei = await newcomer();
    const { id } = (await ask(mei, '2026-03-05', '2026-03-09', { lastHalf: 'am', reason: '私事' }))
      .data;
    expect(await left(mei)).toBe(7.5);
    expect((await boss.ok('GET /approval/page')).list[0].summary).toBe(
      'Annual leave · 2026-03-05 AM · 2026-03-09 AM · Days 2.5',
    );
    expect(await boss.ok('GET /approval/get', { id })).toMatchObject({
      values: { type: '年假', first: '2026-03-05 上午' },
      translated: { type: 'Annual leave', first: '2026-03-05 AM' },
    });
    await act(boss, id, 'return');
    expect(await quote(mei, '2026-03-05', '2026-03-05', { id })).toEqual({
      days: 1,
      available: 10,
      values: expect.anything(),
    });
    await ask(mei, '2026-03-05', '2026-03-05', { id });
    await act(boss, id);
    await act(boss, (await ask(mei, '2026-03-06')).data.id, 'reject');
    expect(await lines(mei)).toEqual([
      'grant 10',
      'hold -2.5',
      'release 2.5',
      'hold -1',
      'release 1',
      'use -1',
      'hold -1',
      'release 1',
    ]);
    expect([await left(mei), (await ask(mei, '2026-03-06')).errno]).toEqual([9, 0]);
  });

  test('it counts by the work calendar, across years, and by the type', async () => {
    const mei = await newcomer();
    const personal = { typeId: types['事假'].id };
    expect((await quote(mei, '2025-12-29', '2026-01-05', personal)).days).toBe(5);
    expect((await quote(mei, '2026-03-07', '2026-03-10', { firstHalf: 'pm' })).days).toBe(2);
    expect((await ask(mei, '2026-03-07', '2026-03-08')).errmsg).toContain('days off');
    expect((await ask(mei, '2026-03-10', '2026-03-09')).errmsg).toContain('before the start');
    expect((await ask(mei, '2026-03-09', '2026-03-23')).errmsg).toContain('does not cover 11');
    const marriage = { typeId: types['婚假'].id };
    expect((await quote(mei, '2026-03-07', '2026-03-17', marriage)).fault).toContain(
      '10 days at a time, and that is 11',
    );
    expect((await ask(mei, '2026-03-07', '2026-03-08', marriage)).errmsg).toContain('needs proof');
    await approved(mei, '2026-12-30', '2027-01-05');
    expect((await account(mei)).grants.map((grant: any) => grant.left)).toEqual([8, 8]);
  });

  test('a morning and an afternoon can be two requests, and nothing else overlaps', async () => {
    const mei = await newcomer();
    expect((await ask(mei, '2026-03-02', '2026-03-02', { lastHalf: 'am' })).errno).toBe(0);
    expect((await ask(mei, '2026-03-02')).errmsg).toContain('2026-03-02 AM is already leave');
    expect((await ask(mei, '2026-03-02', '2026-03-02', { firstHalf: 'pm' })).errno).toBe(0);
  });

  test('20 requests at once cannot overdraw', async () => {
    const mei = await newcomer();
    const days = [1, 8, 22, 29].flatMap((monday) =>
      [0, 1, 2, 3, 4].map((step) =>
        new Date(Date.UTC(2026, 5, monday + step)).toISOString().slice(0, 10),
      ),
    );
    const replies = await Promise.all(days.map((day) => ask(mei, day)));
    expect(replies.filter(({ errmsg }) => errmsg?.includes('does not cover'))).toHaveLength(10);
    expect([await left(mei), (await mine(mei)).length]).toEqual([0, 10]);
  });

  test('people cancel what is still ahead, and HR what has begun', async () => {
    const mei = await newcomer();
    const id = await approved(mei, '2026-03-02', '2026-03-10');
    const cancel = (by: Client, fromDay: string) => by.call('POST /leave/cancel', { id, fromDay });
    await cancel(mei, '2026-03-09');
    expect(await mine(mei)).toMatchObject([{ state: 'shortened', lastDay: '2026-03-06', days: 5 }]);
    expect((await cancel(mei, '2026-03-09')).errmsg).toContain('over by then');
    expect((await cancel(mei, '2026-03-02')).errmsg).toContain('Only HR');
    expect((await cancel(boss, '2026-03-03')).errno).toBe(506);
    await cancel(hr, '2026-03-02');
    expect([await left(mei), (await mine(mei))[0].state]).toEqual([10, 'cancelled']);
    expect(JSON.stringify(await boss.ok('GET /approval/get', { id }))).toContain(
      'Leave cancelled from 2026-03-09 AM',
    );
  });

  test("a leaver's leave ends with their last day", async () => {
    const mei = await newcomer();
    await approved(mei, '2026-02-26', '2026-03-02');
    await ask(mei, '2026-04-01');
    await hr.ok('POST /staff/leave', {
      id: mei.id,
      leaveDate: '2026-02-26',
      leaveReason: 'resigned',
    });
    const { list } = await hr.ok('GET /leave/page', { view: 'all', keyword: `person${people}` });
    expect(list).toMatchObject([{ state: 'refused' }, { state: 'shortened', days: 1 }]);
  });

  test("a leaver's hand-over does not deadlock with a request that reaches them meanwhile", async () => {
    const [mei, lan] = [await newcomer(), await newcomer()];
    await ask(mei, '2026-04-01');
    const { id } = (await ask(lan, '2026-04-01')).data;
    const { taskId } = await boss.ok('GET /approval/get', { id });
    const leaving = { id: mei.id, leaveDate: '2026-02-26', leaveReason: 'resigned' };
    const [departure, , withdrawal] = await queueBehind(server, lockLeave, [
      () => hr.call('POST /staff/leave', leaving),
      () => boss.call('POST /approval/decide', { taskId, action: 'transfer', userId: mei.id }),
      () => lan.call('POST /approval/withdraw', { id }),
    ]);
    expect([departure.errno, withdrawal.errno, await left(lan)]).toEqual([0, 0, 10]);
  });

  test("leave that HR files is the person's request, and goes by their route", async () => {
    const mei = await newcomer();
    expect((await ask(boss, '2026-03-11', '2026-03-11', { userId: mei.id })).errno).toBe(506);
    const { kindId } = await boss.ok('GET /leave/form');
    expect(
      (await boss.call('POST /approval/preview', { kindId, applicantId: mei.id, values: {} }))
        .errno,
    ).toBe(506);
    const { id } = (await ask(hr, '2026-03-11', '2026-03-11', { userId: mei.id })).data;
    expect((await mei.ok('GET /approval/get', { id })).values.filedBy).toBe(String(hr.id));
    await act(boss, id);
    expect(await mine(mei)).toMatchObject([{ id, state: 'approved' }]);
  });

  test('a holiday added later corrects the balance, the report and the team calendar alike', async () => {
    const mei = await newcomer();
    await approved(mei, '2026-08-06', '2026-08-10', { lastHalf: 'am' });
    const seen = async () => [
      await left(mei),
      (await hr.ok('GET /leave/report', { month: '2026-08' })).list.map(({ days }: any) => days),
      (await boss.ok('GET /leave/away', { month: '2026-08' })).list.map((one: any) =>
        Object.values(one).join(' '),
      ),
    ];
    const away = (...days: string[]) =>
      days.map((day) => `2026-08-${day.replace(' ', ` person${people} `)}`);
    await hr.ok('PUT /calendar/day', { date: '2026-08-07', kind: 'off', name: '司庆' });
    expect(await seen()).toEqual([8.5, [1.5], away('06 day', '10 am')]);
    await hr.ok('PUT /calendar/day', { date: '2026-08-08', kind: 'work', name: '补班' });
    expect(await seen()).toEqual([7.5, [2.5], away('06 day', '08 day', '10 am')]);
    expect((await (await newcomer()).ok('GET /leave/away', { month: '2026-08' })).list).toEqual([]);
    expect((await hr.send('GET /leave/report/export', { month: '2026-08' })).status).toBe(200);
  });

  test("HR adjusts and imports others' balances, never their own", async () => {
    const mei = await newcomer();
    const adjust = (userId: number, days: number) =>
      hr.call('POST /leave/balance/adjust', { userId, pool: 'annual', days, reason: '奖励' });
    await adjust(mei.id, 1.5);
    expect((await adjust(mei.id, -12)).errmsg).toContain('only 11.5');
    expect((await adjust(hr.id, 1)).errno).toBe(506);
    const send = (text: string, dryRun = false) =>
      hr.call(
        `POST /leave/balance/import?dryRun=${dryRun}`,
        formOf({ 'a.csv': `登录名,年假余额\n${text}` }),
      );
    const bad = `person${people},4\nhr,9\nboss,1.2\nbo\0ss,1`;
    expect((await send(bad, true)).data.errors.map(({ row }: any) => row)).toEqual([3, 4, 5]);
    expect([(await send(bad)).errmsg, await left(mei)]).toEqual([
      expect.stringContaining('Nothing was imported'),
      11.5,
    ]);
    expect((await send(`Person${people},4.5天`)).data).toMatchObject({ changed: 1 });
    expect((await send(`person${people},4.5`)).data).toMatchObject({ unchanged: 1 });
    const { list } = await hr.ok('GET /leave/balance/page', {
      pool: 'annual',
      keyword: `person${people}`,
    });
    expect(list).toMatchObject([{ left: 4.5 }]);
    expect((await ask(mei, '2026-03-09', '2026-03-13')).errmsg).toContain('does not cover');
  });

  test('childcare days follow the children and the policy', async () => {
    const children = ['2025-05-20', '2025-05-20'].map((birthDate, at) => ({
      name: `双${at}`,
      birthDate,
    }));
    const mei = await newcomer({ children });
    await approved(mei, '2026-03-12', '2026-03-12', { typeId: types['育儿假'].id });
    expect((await account(mei, 'childcare')).left).toBe(9);
    await hr.ok('PUT /leave/policy', {
      ...(await hr.ok('GET /leave/policy')),
      isStacked: false,
      childcareDays: 8,
    });
    const { list } = await hr.ok('GET /leave/balance/page', { pool: 'childcare' });
    expect(list).toMatchObject([{ left: 7, children: ['双0'] }]);
  });

  test('a type that HR adds can be asked for until it is turned off', async () => {
    const [mei, type] = [await newcomer(), { name: '献血假', counts: 'workdays', pay: 'full' }];
    const { id: typeId } = await hr.ok('POST /leave/type/create', type);
    expect((await quote(mei, '2026-03-12', '2026-03-12', { typeId })).values).toMatchObject({
      type: '其他假',
      typeName: '献血假',
    });
    await hr.ok('PUT /leave/type/update', { ...type, id: typeId, version: 1, status: '1' });
    expect((await ask(mei, '2026-03-12', '2026-03-12', { typeId })).errmsg).toContain('turned off');
  });

  test('the nightly job carries over and expires, for someone who never looks', async () => {
    const mei = await newcomer();
    for (const day of ['2026-12-31', '2027-01-01', '2027-04-01']) {
      const now = server.services.clock.startOf(day);
      server.advance(now.getTime() - server.services.clock.now().getTime());
      await server.db.execute(sql`update sessions set created_at = ${now}, last_seen_at = ${now}`);
      await settleLeave.run(server.services);
    }
    const entries = await server.db
      .select()
      .from(leaveEntries)
      .where(eq(leaveEntries.userId, mei.id))
      .orderBy(leaveEntries.id);
    const carried = entries.filter(({ grantKey }) => grantKey === 'carry:2027');
    expect(
      carried.map(({ kind, halves, createdAt }) => [
        server.services.clock.format(createdAt).slice(0, 10),
        kind,
        halves / 2,
      ]),
    ).toEqual([
      ['2027-01-01', 'carryIn', 10],
      ['2027-04-01', 'expire', -10],
    ]);
    expect(await left(mei)).toBe(10);
  });
});
