import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { readSheet } from 'read-excel-file/node';
import { departLeavers } from '@/hrmserver/features/organisation/leaving/depart';
import { DAY } from '@/hrmserver/platform/clock';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { remindOfDueDates } from './news';

needs('postgres')('evaluation', () => {
  let server: TestServer, hr: Client, lead: Client, team: Client[], ann: Client;
  let [deptId, ruleId] = [0, 0];
  const rule = {
    criteria: [
      { name: 'Results', weight: 70 },
      { name: 'Conduct', weight: 30 },
    ],
    bands: [
      { grade: 'A', from: 85, share: 25 },
      { grade: 'B', from: 0, share: 75 },
    ],
  };
  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 100_000 });
    deptId = (await server.db.insert(departments).values({ name: 'Team' }).returning())[0]!.id;
    lead = await server.addUser('lead', ['staff', 'manager']);
    hr = await server.addUser('hr', ['staff', 'hr']);
    team = [];
    for (const name of ['ann', 'bob', 'cat', 'dan'])
      team.push(await server.addUser(name, ['staff'], { deptId, managerId: lead.id }));
    ann = team[0]!;
    ruleId = (await hr.ok('POST /evaluationRule/create', { name: 'Rule', ...rule })).id;
  });
  afterAll(() => server.stop());

  const move = async (id: number, ...states: string[]) => {
    let reply;
    for (const state of states)
      reply = await hr.call('POST /evaluationPlan/move', {
        id,
        state,
        version: (await hr.ok('GET /evaluationPlan/get', { id })).version,
      });
    return reply!;
  };
  const launch = async (more = {}) => {
    const { id } = await hr.ok('POST /evaluationPlan/create', {
      ...{
        name: 'Q1',
        ruleId,
        deptIds: [deptId],
        weights: { self: 20, manager: 50, senior: 0, peer: 30 },
      },
      ...{
        firstDay: '2026-01-01',
        lastDay: '2026-02-28',
        summaryDue: '2026-03-10',
        reviewDue: '2026-03-20',
        ...more,
      },
    });
    expect(await move(id, 'open')).toMatchObject({ errno: 0 });
    return id;
  };
  const sheetOf = async (reader: Client, planIds: number, person = ann) =>
    (await reader.ok('GET /evaluation/detail', { planIds, userId: person.id })).list[0];
  const write = async (planId: number, more = {}) =>
    ann.call('POST /evaluation/summary', {
      summary: 'I did things',
      sheets: [{ ...(await sheetOf(ann, planId)), marks: [100, 100] }],
      ...more,
    });
  const score = async (reviewer: Client, planId: number, mark: number, person = ann) =>
    reviewer.call('POST /evaluation/score', {
      id: (await sheetOf(reviewer, planId, person)).id,
      marks: [mark, mark],
      comment: `Gave ${mark}`,
    });

  test.each([
    [{ criteria: [{ name: 'All', weight: 90 }] }, 'add up to 100'],
    [
      {
        bands: [
          { grade: 'A', from: 80 },
          { grade: 'B', from: 60 },
        ],
      },
      'down to 0',
    ],
    [
      {
        bands: [
          { grade: 'A', from: 0 },
          { grade: 'B', from: 0 },
        ],
      },
      'down to 0',
    ],
  ])('a rule with %j is refused', async (fields, cause) => {
    expect(
      (await hr.call('POST /evaluationRule/create', { name: 'Bad', ...rule, ...fields })).errmsg,
    ).toContain(cause);
  });

  test('the rule, the reviewers and the department are frozen at the launch', async () => {
    const { id: ownRule } = await hr.ok('POST /evaluationRule/create', {
      name: 'Changing',
      ...rule,
    });
    const mover = await server.addUser('mover', ['staff'], { deptId, managerId: team[3]!.id });
    const planId = await launch({ ruleId: ownRule, deptIds: [], userIds: [mover.id] });
    await hr.ok('PUT /evaluationRule/update', {
      id: ownRule,
      version: 1,
      name: 'Changed',
      ...rule,
      criteria: [{ name: 'All', weight: 100 }],
    });
    await hr.ok(`POST /evaluationRule/delete/${ownRule}`);
    await server.db
      .update(users)
      .set({ deptId: null, managerId: hr.id })
      .where(eq(users.id, mover.id));
    expect(await sheetOf(hr, planId, mover)).toMatchObject({
      deptName: 'Team',
      scheme: rule,
      reviewers: [{ name: 'dan' }],
    });
  });

  test('a whole cycle, in which nobody sees a score before their time', async () => {
    const planId = await launch();
    const [, bob, cat, dan] = team as [Client, Client, Client, Client];
    await write(planId, { isDraft: true });
    expect((await sheetOf(lead, planId)).summary).toBe('');
    expect(await score(lead, planId, 80)).toMatchObject({ errno: -1 });
    await write(planId);
    await lead.ok('POST /evaluation/return', {
      id: (await sheetOf(lead, planId)).id,
      note: 'Give figures',
    });
    expect(await sheetOf(bob, planId)).toMatchObject({ state: 'due', returnNote: '' });
    await write(planId, { summary: 'I did 3 things' });
    for (const [reviewer, mark] of [
      [lead, 80],
      [bob, 61],
      [cat, 72],
    ] as const)
      await score(reviewer, planId, mark);
    expect(await write(planId)).toMatchObject({ errno: -1 });
    await score(dan, planId, 77);
    expect(await sheetOf(hr, planId)).toMatchObject({
      reviews: [{ rater: 'self' }, { rater: 'manager' }],
      result: { score: 85.7 },
    });

    await move(planId, 'reviewing');
    await score(lead, planId, 90, bob);
    expect((await move(planId, 'calibrating', 'published')).errmsg).toContain('without a score: 2');
    expect((await sheetOf(hr, planId)).result).toEqual({
      score: 81,
      grade: 'B',
      isCalibrated: false,
    });
    expect(await score(lead, planId, 10)).toMatchObject({ errno: -1 });
    await hr.ok('POST /evaluationPlan/calibrate', {
      ...(await sheetOf(hr, planId)),
      score: '84.5',
      note: 'Hard quarter',
    });
    await hr.ok('POST /evaluationPlan/calibrate', {
      ...(await sheetOf(hr, planId, cat)),
      score: 70,
      note: 'No review',
    });
    await hr.ok('POST /evaluationPlan/exclude', {
      id: (await sheetOf(hr, planId, dan)).id,
      note: 'On leave',
    });
    expect((await hr.ok('GET /evaluationPlan/get', { id: planId })).spread).toMatchObject([
      { grade: 'A', scored: 1, final: 1, expected: 1 },
      { grade: 'B', scored: 1, final: 2, expected: 2 },
    ]);
    const seenBy = async (reader: Client) =>
      JSON.stringify([await sheetOf(reader, planId), await reader.ok('GET /evaluation/mine')]);
    expect(await seenBy(ann)).not.toMatch(/84\.5|Gave|"result"|Hard/);
    expect(await seenBy(lead)).not.toMatch(/84\.5|Gave [67]|"result"|Hard/);

    await move(planId, 'published');
    const { id, result, reviews } = await sheetOf(ann, planId);
    expect(result).toEqual({ score: 84.5, grade: 'B', isCalibrated: true });
    expect(reviews[2]).toMatchObject({ rater: 'peer', reviewerName: '', score: 70 });
    expect(await seenBy(ann)).not.toMatch(/bob|"cat|dan|Hard/);
    expect(await sheetOf(bob, planId)).toMatchObject({ reviews: [], own: { marks: [61, 61] } });
    await ann.ok('POST /evaluation/respond', { id, note: 'I led the move' });
    expect(await ann.call('POST /evaluation/respond', { id })).toMatchObject({ errno: -1 });
    expect(await seenBy(lead)).not.toContain('I led');
    expect((await move(planId, 'closed')).errmsg).toContain('await an answer: 1');
    await hr.ok('POST /evaluationPlan/answer', {
      ...(await sheetOf(hr, planId)),
      score: 85,
      note: 'Agreed',
    });
    expect(await move(planId, 'closed')).toMatchObject({ errno: 0 });

    const file = await hr.send('POST /evaluationPlan/export', { planId, grade: 'A' });
    const rows = await readSheet(Buffer.from(await file.arrayBuffer()));
    expect(rows.slice(1).map((row) => [row[2], ...row.slice(5, 8)])).toEqual([
      ['bob', '90.0', '90.0', 'A'],
      ['ann', '81.0', '85.0', 'A'],
    ]);
  });

  test('HR can neither see nor change its own score, by any list, filter or figure', async () => {
    const planId = await launch({ deptIds: [], userIds: [hr.id] });
    const admin = await server.signIn('admin');
    const { id, reviewers } = await sheetOf(admin, planId, hr);
    expect(await hr.ok('GET /evaluationPlan/get', { id: planId })).toMatchObject({ unassigned: 1 });
    const assignment = { reviewId: reviewers[0].id, reviewerId: lead.id };
    expect(await hr.call('POST /evaluationPlan/assign', assignment)).toMatchObject({ errno: 506 });
    await admin.ok('POST /evaluationPlan/assign', assignment);
    await move(planId, 'reviewing');
    await score(lead, planId, 93, hr);
    await move(planId, 'calibrating');
    expect((await hr.ok('GET /evaluationPlan/participants', { planId })).list).toMatchObject([
      { score: null, finalScore: null, grade: '' },
    ]);
    expect((await hr.ok('GET /evaluationPlan/participants', { planId, grade: 'A' })).total).toBe(0);
    expect((await hr.ok('GET /evaluationPlan/get', { id: planId })).spread[0]).toMatchObject({
      scored: 0,
      final: 0,
    });
    expect((await sheetOf(hr, planId, hr)).result).toBeUndefined();
    expect(
      await hr.call('POST /evaluationPlan/calibrate', { id, version: 2, score: 100, note: 'Mine' }),
    ).toMatchObject({ errno: 506 });
  });

  test('someone who was scored without a summary can write it once writing is reopened', async () => {
    const planId = await launch();
    await move(planId, 'reviewing');
    await score(lead, planId, 70);
    expect(await write(planId)).toMatchObject({ errno: -1 });
    await move(planId, 'open');
    expect(await write(planId)).toMatchObject({ errno: 0 });
  });

  test('one summary serves several plans, or none of them', async () => {
    const planIds = [await launch(), await launch()].join();
    const { list } = await ann.ok('GET /evaluation/detail', { planIds });
    const sheets = (second: unknown[]) =>
      list.map((one: any, at: number) => ({ ...one, marks: at ? second : [90, ''] }));
    const states = async () =>
      (await ann.ok('GET /evaluation/detail', { planIds })).list.map(({ state }: any) => state);
    expect(
      await ann.call('POST /evaluation/summary', { summary: 'Both', sheets: sheets([null, null]) }),
    ).toMatchObject({ errno: 402 });
    expect(await states()).toEqual(['due', 'due']);
    await ann.ok('POST /evaluation/summary', { summary: 'Both', sheets: sheets([80, 80]) });
    expect(await states()).toEqual(['submitted', 'submitted']);
  });

  test("a leaver drops out, and their staff's reviews pass to the successor", async () => {
    const boss = await server.addUser('boss');
    const junior = await server.addUser('junior', ['staff'], { managerId: boss.id });
    const planId = await launch({ deptIds: [], userIds: [boss.id, junior.id] });
    await hr.ok('POST /staff/leave', {
      id: boss.id,
      leaveDate: '2026-03-01',
      leaveReason: 'resigned',
      successorId: hr.id,
    });
    await departLeavers.run(server.services);
    expect((await sheetOf(hr, planId, boss)).state).toBe('excluded');
    expect((await sheetOf(hr, planId, junior)).reviewers).toMatchObject([{ name: 'hr' }]);
  });

  test('those who are late are reminded three days before and on the day, once each', async () => {
    const late = await server.addUser('late');
    await launch({ deptIds: [], userIds: [late.id] });
    const counts = [];
    for (const days of [4, 1, 1, 2, 1]) {
      server.advance(days * DAY);
      await remindOfDueDates.run(server.services);
      counts.push(await server.db.$count(messages, eq(messages.userId, late.id)));
    }
    expect(counts).toEqual([1, 2, 2, 3, 3]);
  });
});
