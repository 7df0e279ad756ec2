import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { contracts } from '@/hrmserver/features/contracts/tables';
import { staffEvents, staffRecords } from '@/hrmserver/features/organisation/tables';
import { DAY } from '@/hrmserver/platform/clock';
import { sessions } from '@/hrmserver/platform/identity/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { followUpProbations } from './confirm';

needs('postgres')('probation', () => {
  let server: TestServer, boss: Client, lead: Client, hr: Client;
  let count = 0;
  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 200_000 });
    boss = await server.addUser('boss');
    lead = await server.addUser('lead', ['staff'], { managerId: boss.id });
    hr = await server.addUser('hr', ['staff', 'hr']);
  });
  afterAll(() => server.stop());

  async function hire(hireDate: string, probationMonths: number) {
    const person = await server.addUser(`new${++count}`, ['staff'], { managerId: lead.id });
    await server.db
      .insert(staffRecords)
      .values({ userId: person.id, hireDate, employmentType: 'probation' });
    await server.db.insert(contracts).values({
      userId: person.id,
      kind: 'labour',
      state: 'done',
      startDate: hireDate,
      probationMonths,
    });
    return person;
  }
  async function runJob() {
    // A session lasts a week at most.
    await server.db.update(sessions).set({ createdAt: server.services.clock.now() });
    await followUpProbations.run(server.services);
  }
  const reviewOf = async (person: Client) => (await person.ok('GET /probation/mine')).list[0]?.id;
  const assess = (reviewId: number, more = {}) =>
    lead.call('POST /probation/assess', {
      reviewId,
      outcome: 'confirm',
      score: 88,
      comment: 'Frank words',
      ...more,
    });
  async function decide(id: number, action = 'approve') {
    for (const approver of [boss, hr]) {
      const { taskId } = (await approver.call('GET /approval/get', { id })).data ?? {};
      if (taskId) await approver.ok('POST /approval/decide', { taskId, action, comment: 'So' });
    }
  }
  const typeOf = async ({ id }: Client) =>
    (await server.db.select().from(staffRecords).where(eq(staffRecords.userId, id)))[0]!
      .employmentType;

  test('someone who is not confirmed learns nothing of it from the portal', async () => {
    const person = await hire('2026-01-10', 2);
    await runJob();
    const id = await reviewOf(person);
    expect(
      await person.call('POST /probation/assess', {
        reviewId: id,
        outcome: 'confirm',
        score: 99,
        comment: 'Me',
      }),
    ).toMatchObject({ errno: 506 });
    const requestId = (await assess(id, { outcome: 'fail' })).data.id;
    await decide(requestId);
    expect(await hr.ok('GET /probation/get', { requestId })).toMatchObject({ state: 'failed' });
    const told = await server.db.select().from(messages).where(eq(messages.userId, person.id));
    expect(JSON.stringify([await person.ok('GET /probation/get', { id }), told])).not.toMatch(
      /fail|Frank|not confirm/i,
    );
    expect(await person.call('GET /approval/get', { id: requestId })).toMatchObject({ errno: 506 });
  });

  test('without a contract the end is asked for; a rejection reopens it; early confirmation acts at once', async () => {
    const person = await hire('2026-02-01', 0);
    expect(
      (await hr.call('POST /probation/open', { userId: person.id, endDate: '2026-08-01' })).errmsg,
    ).toContain('within six months');
    const { id } = await hr.ok('POST /probation/open', {
      userId: person.id,
      endDate: '2026-04-30',
    });
    await decide((await assess(id)).data.id, 'reject');
    expect(await assess(id, { outcome: 'early', effectiveDate: '2026-05-01' })).toMatchObject({
      errno: 402,
    });
    const tries = await Promise.all(
      [1, 2].map(() => assess(id, { outcome: 'early', effectiveDate: '2026-03-02' })),
    );
    expect(tries.map(({ errno }) => errno).sort()).toEqual([-1, 0]);
    await decide(tries.find(({ errno }) => errno === 0)!.data.id);
    expect(await typeOf(person)).toBe('regular');
  });

  test('a review opens 21 days ahead, once, and a confirmation changes the status from its date', async () => {
    const person = await hire('2026-01-01', 3);
    server.advance(7 * DAY);
    await runJob();
    expect(await reviewOf(person)).toBeUndefined();
    server.advance(DAY);
    await runJob();
    await runJob();
    expect((await lead.ok('GET /probation/mine')).list).toMatchObject([{ endDate: '2026-03-31' }]);
    const id = await reviewOf(person);
    await person.ok('PUT /probation/summary', { id, summary: 'I learnt much' });
    await decide((await assess(id)).data.id);
    expect(await person.ok('GET /probation/get', { id })).toMatchObject({
      state: 'scheduled',
      assessment: { score: 88 },
    });

    server.advance(21 * DAY);
    await runJob();
    expect(await typeOf(person)).toBe('probation');
    server.advance(3 * DAY);
    await runJob();
    expect(await typeOf(person)).toBe('regular');
    expect(
      await server.db.select().from(staffEvents).where(eq(staffEvents.userId, person.id)),
    ).toMatchObject([{ date: '2026-04-01' }]);
  });

  test('once probation has run out, the person can only be confirmed, even if that was asked in time', async () => {
    const person = await hire('2026-03-04', 1);
    await runJob();
    const id = await reviewOf(person);
    const requestId = (await assess(id, { outcome: 'fail' })).data.id;
    server.advance(DAY);
    await decide(requestId);
    expect((await assess(id, { outcome: 'fail' })).errmsg).toContain('ran out on 2026-04-03');
    await server.db
      .update(staffRecords)
      .set({ hireDate: '2026-03-09' })
      .where(eq(staffRecords.userId, person.id));
    await server.db
      .update(contracts)
      .set({ startDate: '2026-03-09' })
      .where(eq(contracts.userId, person.id));
    await runJob();
    expect(await hr.ok('GET /probation/get', { id })).toMatchObject({
      state: 'open',
      endDate: '2026-04-08',
    });
  });
});
