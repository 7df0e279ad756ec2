import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { contracts } from '@/hrmserver/features/contracts/tables';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { amountsOf, setUpPayroll, type Company } from '../testing/company';

needs('postgres')('moves between employers, and what is recorded late', () => {
  let server: TestServer, pay: Company, hr: Client;
  beforeAll(async () => {
    server = await startTestServer();
    [pay, hr] = [await setUpPayroll(server), await server.addUser('hr', ['staff', 'hr'])];
  });
  afterAll(() => server.stop());

  const totalsOf = async (id: number) => (await pay.calculate(id)).totals;
  const setRecord = (who: Client, values: object) =>
    server.db.update(staffRecords).set(values).where(eq(staffRecords.userId, who.id));
  async function backPayIn(id: number) {
    const { checks } = await pay.clerk.ok('GET /pay/run/report', { id });
    return checks.find(({ kind }: any) => kind === 'backPay')?.list[0];
  }

  /** Paid by a contract alone, and then moved in the staff record. */
  async function mover() {
    const [old, next] = [await pay.employer(), await pay.employer()];
    const ann = await old.hire(null);
    const wage = server.services.cipher.encrypt('21000.00');
    await server.db
      .insert(contracts)
      .values({ userId: ann.id, state: 'done', kind: 'labour', startDate: '2020-01-01', wage });
    async function move(effectiveDate: string) {
      const { version } = await hr.ok('GET /staff/get', { id: ann.id });
      await hr.ok('PUT /staff/update', {
        id: ann.id,
        version,
        entityId: next.entityId,
        effectiveDate,
      });
    }
    return { old, next, move };
  }

  test('a move in the staff record counts from its day', async () => {
    const { old, next, move } = await mover();
    await move('2026-01-19');
    expect((await totalsOf(await old.begin('2026-01'))).gross).toBe('11000.00');
    expect((await totalsOf(await next.begin('2026-01'))).gross).toBe('10000.00');
  });

  test('days that one employer has paid are neither paid by the next nor taken back', async () => {
    const { old, next, move } = await mover();
    await next.hire({ wage: '100' });
    await pay.lock(await old.begin('2026-01'));
    await move('2026-01-01');
    expect((await totalsOf(await next.begin('2026-01'))).gross).toBe('100.00');
    await pay.lock(
      (await pay.clerk.ok('GET /pay/run/page', { entityId: next.entityId })).list[0].id,
    );
    const [ofOld, ofNext] = [await old.begin('2026-02'), await next.begin('2026-02')];
    expect([await backPayIn(ofOld), await backPayIn(ofNext)]).toEqual([undefined, undefined]);
    expect([(await totalsOf(ofOld)).people, (await totalsOf(ofNext)).gross]).toEqual([
      0,
      '21100.00',
    ]);
  });

  test('in the month of a move, contributions, a fixed amount and untaken leave are each paid once', async () => {
    const [old, next] = [await pay.employer(), await pay.employer()];
    const salary = { wage: '8700', city: '北京', amounts: { [pay.item.fixedAllowance]: '300' } };
    const ann = await old.hire(salary, { careerStartDate: '2000-01-01', leaveDate: '2026-03-31' });
    await next.setSalary(ann, { ...salary, fromDate: '2026-03-17' });
    expect(await totalsOf(await old.begin('2026-03'))).toMatchObject({
      gross: '4350.00',
      contributions: '1960.50',
    });
    expect(await totalsOf(await next.begin('2026-03'))).toMatchObject({
      gross: '7050.00',
      contributions: '0.00',
    });
  });

  test('a leaving that is recorded after submission is put before the approver, and then the next run', async () => {
    const { hire, begin } = await pay.employer();
    const ann = await hire({ wage: '8700' }, { careerStartDate: '2000-01-01' });
    const id = await begin('2026-02');
    const requestId = await pay.submit(id);
    const isOutdated = async () =>
      (await pay.approver.ok('GET /pay/run/report', { id })).isOutdated;
    expect(await isOutdated()).toBe(false);
    await setRecord(ann, { leaveDate: '2026-02-10' });
    expect(await isOutdated()).toBe(true);
    await pay.decide(pay.approver, requestId);

    // She worked 7 days of 16, and has a day of leave.
    const next = await begin('2026-03');
    const { detail, remedy } = await backPayIn(next);
    expect(detail).toBe('-4093.75');
    await pay.enter(next, ann, { ...remedy.values, [pay.item.taxFree]: '4093.75' });
    await pay.lock(next);
    expect((await pay.slipOf(next, ann)).net).toBe('0.00');
  });

  test('a leaver who was left out is made good in full', async () => {
    const { hire, begin } = await pay.employer();
    const [ann] = [
      await hire({ wage: '8700', city: '北京' }, { leaveDate: '2026-01-31' }),
      await hire({ wage: '100' }),
    ];
    const id = await begin('2026-01');
    await pay.enter(
      id,
      ann,
      { overtimeWorkday: '2', [pay.item.bonus]: '5000' },
      { isLeftOut: true },
    );
    await pay.lock(id);
    const next = await begin('2026-02');
    await pay.enter(next, ann, (await backPayIn(next)).remedy.values);
    expect(await backPayIn(next)).toBeUndefined();
    await pay.calculate(next);
    expect(amountsOf(await pay.slipOf(next, ann))).toMatchObject({
      Correction: '8850.00',
      Bonus: '5000.00',
      'Back contributions': '1960.50',
    });
  });

  test('what extra runs have corrected is not suggested again, and a missing month is noticed', async () => {
    const { hire, begin, setSalary } = await pay.employer();
    const ann = await hire({ wage: '10500' });
    await pay.lock(await begin('2026-01'));
    await setSalary(ann, { fromDate: '2026-01-26', wage: '21000' });
    for (const values of [{ [pay.item.correction]: '2000' }, { [pay.item.bonus]: '1' }]) {
      const extra = await begin('2026-01', { kind: 'extra' });
      await pay.enter(extra, ann, values);
      await pay.lock(extra);
    }
    const next = await begin('2026-02');
    expect((await backPayIn(next)).detail).toBe('500.00');
    await pay.clerk.ok(`POST /pay/run/delete/${next}`);
    expect((await pay.checksOf(await begin('2026-03'))).skippedMonth).toEqual(['2026-02']);
  });
});
