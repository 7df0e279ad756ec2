import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DAY } from '@/hrmserver/platform/clock';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { contracts } from '../../contracts/tables';
import { makeTerms } from '../testing/hiring';
import { convertInterns } from './convert';

needs('postgres')('interns', () => {
  let server: TestServer, hr: Client, terms: any;
  beforeAll(async () => {
    server = await startTestServer();
    hr = await server.addUser('hr', ['staff', 'hr', 'wages']);
    terms = await makeTerms(hr, 'Lab');
  });
  afterAll(() => server.stop());

  const addIntern = async (name: string, hireDate: string): Promise<number> =>
    (
      await hr.ok('POST /staff/create', {
        name,
        loginName: name,
        hireDate,
        employmentType: 'intern',
      })
    ).id;
  const inMonth = async (month: string, keyword: string) =>
    (await hr.ok('GET /trainee/page', { month, keyword })).list[0];

  test("paid days start from the calendar's, and any other figure takes a reason", async () => {
    const id = await addIntern('ann', '2026-02-11');
    // 11 to 14 and 24 to 28 February: the Spring Festival is off, and two Saturdays are worked.
    expect(await inMonth('2026-02', 'ann')).toMatchObject({ workdays: 9, paidDays: null });
    expect(await inMonth('2026-01', 'ann')).toBeUndefined();
    const set = (days: unknown, reason = '', month = '2026-02') =>
      hr.call('PUT /trainee/editDays', { id, month, days, reason });
    expect((await set(8)).data.fields).toHaveProperty('reason');
    for (const days of [8.25, -1, 19, 'many', ' '])
      expect((await set(days, 'Why not')).data.fields).toHaveProperty('days');
    expect((await set(1, 'Ahead', '2026-04')).data.fields).toHaveProperty('month');
    expect((await set(9)).errno).toBe(0);
    expect((await set('7.5', 'Exams')).errno).toBe(0);
    expect((await set(9)).data.fields).toHaveProperty('reason');
    expect(await inMonth('2026-02', 'ann')).toMatchObject({ paidDays: 7.5, reason: 'Exams' });
    expect((await hr.ok(`GET /trainee/detail/${id}`)).changes).toMatchObject([
      { days: 7.5, by: 'hr' },
      { days: 9 },
    ]);
    expect(
      (await hr.send('POST /trainee/export', { month: '2026-02' })).headers.get('content-type'),
    ).toContain('sheet');
  });

  test('a conversion takes effect on its day, once, and one that no longer can is called off aloud', async () => {
    const [bo, cy, di] = [
      await addIntern('bo', '2026-01-05'),
      await addIntern('cy', '2026-01-05'),
      await addIntern('di', '2026-01-05'),
    ];
    const ahead = { ...terms, startDate: '2026-03-09', endDate: '' };
    const convert = (id: number, more = {}) =>
      hr.call('POST /trainee/convert', { id, terms: { ...ahead, ...more } });
    expect((await convert(bo, { startDate: '2026-01-05' })).data.fields).toHaveProperty([
      'terms.startDate',
    ]);
    const { contractId } = (await convert(bo)).data;
    expect((await convert(bo)).errmsg).toContain('already recorded');
    expect(await server.db.select().from(contracts)).toMatchObject([
      { id: contractId, kind: 'labour', startDate: '2026-03-09' },
    ]);
    await convert(cy);
    await hr.ok('POST /trainee/cancelConversion', { id: cy });
    const { id: postId } = await hr.ok('POST /sysPost/create', { name: 'Short-lived' });
    await convert(di, { postId });
    await hr.ok('DELETE /sysPost/delete', { id: postId });

    const typeOf = async (id: number) => (await hr.ok('GET /staff/get', { id })).employmentType;
    await convertInterns.run(server.services);
    expect(await typeOf(bo)).toBe('intern');
    server.advance(9 * DAY);
    hr = await server.signIn('hr');
    await Promise.all([convertInterns.run(server.services), convertInterns.run(server.services)]);
    expect([await typeOf(bo), await typeOf(cy), await typeOf(di)]).toEqual([
      'probation',
      'intern',
      'intern',
    ]);
    expect((await hr.ok('GET /staff/history', { id: bo })).list).toMatchObject([
      { kind: 'changed', date: '2026-03-09' },
      { kind: 'joined' },
    ]);
    expect((await hr.ok('GET /sysMessage/page')).list).toMatchObject([
      { title: 'di could not be converted' },
      { title: 'Joining checklist: bo' },
    ]);
    expect(await inMonth('2026-03', 'bo')).toMatchObject({
      workdays: 5,
      lastDay: '2026-03-08',
      actions: ['editDays'],
    });
    expect(await inMonth('2026-04', 'bo')).toBeUndefined();
    expect((await hr.ok('GET /checklist/myTasks')).list).toMatchObject([
      { userName: 'bo', title: expect.stringContaining('social insurance'), dueDate: '2026-04-07' },
    ]);
  });

  test('no days are proposed after the agreement ends, though they can be given with a reason', async () => {
    const id = await addIntern('eve', '2026-01-05');
    await server.db.insert(contracts).values({
      kind: 'internship',
      state: 'done',
      userId: id,
      startDate: '2026-01-05',
      lastDay: '2026-02-04',
    });
    expect(await inMonth('2026-02', 'eve')).toMatchObject({ workdays: 3, lastDay: '2026-02-04' });
    expect((await inMonth('2026-03', 'eve')).workdays).toBe(0);
    const days = { id, month: '2026-03', days: 4 };
    expect((await hr.call('PUT /trainee/editDays', days)).data.fields).toHaveProperty('reason');
    await hr.ok('PUT /trainee/editDays', { ...days, reason: 'Stayed on' });
  });
});
