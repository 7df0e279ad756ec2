import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import fc from 'fast-check';
import { contracts } from '@/hrmserver/features/contracts/tables';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { decimalOf } from '@/lib/common/decimals';
import { sumOf } from '@/lib/common/money';
import { needs } from '@/testing/needs';
import { textOf } from '@/testing/poppler';
import { slips } from '../tables';
import { ACCOUNT, amountsOf, setUpPayroll, type Company } from '../testing/company';

needs('postgres', 'poppler')('payroll runs', () => {
  let server: TestServer, pay: Company, clerk: Client, hr: Client;
  beforeAll(async () => {
    server = await startTestServer();
    pay = await setUpPayroll(server);
    [clerk, hr] = [pay.clerk, await server.addUser('hr', ['staff', 'hr'])];
  });
  afterAll(() => server.stop());

  const refusal = async (route: string, fields: object, by = clerk) =>
    (await by.call(route, fields)).errmsg;
  const stateOf = async (id: number) => (await clerk.ok('GET /pay/run/get', { id })).state;
  const setRecord = (who: Client, values: object) =>
    server.db.update(staffRecords).set(values).where(eq(staffRecords.userId, who.id));
  async function askLeave(who: Client, name: string, firstDay: string, lastDay = firstDay) {
    const { list } = await who.ok('GET /leave/type/list');
    const typeId = list.find((type: any) => type.name === name).id;
    return (await who.ok('POST /leave/submit', { typeId, firstDay, lastDay })).id;
  }

  test('a run goes from a draft to published slips, each step in its turn', async () => {
    const { hire, begin, entityId } = await pay.employer();
    const ann = await hire(
      { wage: '30000', city: '北京', insuranceBase: '20000' },
      {},
      pay.monthly,
      true,
    );
    await clerk.ok('POST /pay/deduction/save', {
      userId: ann.id,
      kind: 'education',
      amount: '2000',
      fromMonth: '2026-01',
    });
    const id = await begin('2026-01');
    const another = { entityId, month: '2026-02', payDate: '2026-02-28' };
    expect(await refusal('POST /pay/run/create', another)).toContain('not locked yet');
    expect(await refusal('POST /pay/run/submit', { id })).toContain('Calculate it first');
    const requestId = await pay.submit(id);
    expect(await refusal('POST /pay/run/calculate', { id })).toContain('in approval');
    expect(await refusal('POST /pay/run/bankSheet', { id })).toContain('not approved');
    expect(await refusal('POST /pay/run/pay', { id, paidOn: '2026-01-28' })).toContain(
      'not approved',
    );
    await pay.decide(pay.approver, requestId);
    expect(await refusal('POST /pay/run/publish', { id })).toContain('paid first');
    expect(await refusal('POST /pay/run/pay', { id, paidOn: '2026-03-03' })).toContain(
      'after today',
    );

    expect(await refusal('POST /pay/run/pay', { id, paidOn: '2016-01-28' })).toContain(
      'before 2025-12-01',
    );

    const slip = await pay.slipOf(id, ann);
    expect(amountsOf(slip)).toEqual({
      'Basic pay': '30000.00',
      Pension: '1600.00',
      'Medical and maternity': '403.00',
      Unemployment: '100.00',
      'Housing fund': '2400.00',
      'Income tax': '554.91',
    });
    expect(slip).toMatchObject({ net: '24942.09', employer: '7700.00', cost: '37700.00' });
    expect((await ann.ok('GET /pay/slip/mine')).list).toEqual([]);
    expect((await ann.call('GET /pay/slip/get', { id: slip.id })).errno).toBe(506);
    await pay.publish(id);
    expect((await ann.ok('GET /pay/slip/mine')).list).toMatchObject([
      { month: '2026-01', net: '24942.09' },
    ]);
    const pdf = await ann.speaking('zh').send('GET /pay/slip/pdf', { id: slip.id });
    expect(textOf(new Uint8Array(await pdf.arrayBuffer()))).toMatch(
      /实发工资\s+24,942.09[^]*18,497.00 × 3%/,
    );
    expect(await refusal('POST /pay/run/bankSheet', { id })).toContain('paid already');
    expect(await refusal('POST /pay/run/create', { ...another, month: '2026-01' })).toContain(
      'has its run',
    );
    expect(
      await refusal('POST /pay/run/create', {
        ...another,
        month: '2025-12',
        payDate: '2025-12-31',
      }),
    ).toContain('order of payment');
    expect(await refusal('POST /pay/run/create', { ...another, payDate: '2062-02-28' })).toContain(
      'after 2026-05-31',
    );

    const next = await begin('2026-02');
    expect(await clerk.ok('GET /pay/run/report', { id: next })).toMatchObject({
      totals: { tax: '624.49' },
      last: { tax: '554.91' },
      lines: expect.arrayContaining([
        { name: 'Income tax', type: 'deduction', amount: '624.49', last: '554.91' },
      ]),
    });
  });

  test("December's wage that is paid in January opens the new tax year", async () => {
    const { hire, begin } = await pay.employer();
    const ann = await hire({ wage: '45000' }, { hireDate: '2025-11-01' });
    await pay.lock(await begin('2025-11', { payDate: '2025-12-10' }));
    const id = await begin('2025-12');
    const tax = async () => (await pay.calculate(id)).totals.tax;
    expect(await tax()).toBe('4500.00');
    const { version } = await clerk.ok('GET /pay/run/get', { id });
    await clerk.ok('PUT /pay/run/update', { id, version, payDate: '2026-01-10' });
    expect([await stateOf(id), await tax()]).toEqual(['draft', '1480.00']);
    expect((await pay.slipOf(id, ann)).payDate).toBe('2026-01-10');
  });

  test('what is missing or unusual is listed first, and a fault keeps the run from approval', async () => {
    const { hire, begin, setSalary } = await pay.employer();
    const noScheme = await hire({ wage: '9000' }, {}, null);
    const noWage = await hire(null, { hireDate: '2026-01-19' });
    const noAccount = await hire({ wage: '9000' }, { bankAccount: '' });
    const overdrawn = await hire({ wage: '9000', city: '上海' });
    const id = await begin('2026-01');
    await pay.enter(id, overdrawn, { [pay.item.afterTax]: '9,999.5', overtimeWorkday: '36.5' });
    await pay.enter(id, overdrawn, { [pay.item.afterTax]: '19999.5' });
    expect(await pay.checksOf(id)).toEqual({
      noScheme: [`${noScheme.id} 2026-01-01 – 2026-01-31`],
      noWage: [`${noWage.id} 2026-01-19 – 2026-01-31`],
      noProfile: ['上海'],
      noAccount: [`${noAccount.id}`],
      negativeNet: [`${overdrawn.id} -8,372.56`],
      noCover: [`${noAccount.id}`],
      longOvertime: [`${overdrawn.id} 36.50`],
      joiner: [`${noWage.id} 2026-01-19`],
    });
    expect((await pay.calculate(id)).faults).toBe(5);
    expect(await refusal('POST /pay/run/submit', { id })).toContain('faults to mend first (5)');

    for (const who of [noScheme, noAccount, overdrawn])
      await pay.enter(id, who, {}, { isLeftOut: true });
    await pay.calculate(id);
    await setSalary(noWage, { fromDate: '2026-01-19', wage: '21000' });
    expect(await refusal('POST /pay/run/submit', { id })).toContain('calculate it again');
    await pay.lock(id);
    expect((await clerk.ok('GET /pay/run/get', { id })).totals).toMatchObject({
      people: 1,
      gross: '10000.00',
    });
  });

  test('a run takes wages from signed contracts, and days from leave and the interns', async () => {
    const { hire, begin } = await pay.employer();
    const sealed = (wage: string) => server.services.cipher.encrypt(wage);
    const ann = await hire(null, { hireDate: '2026-01-10' }, pay.monthly, true);
    const signed = {
      userId: ann.id,
      state: 'done',
      kind: 'labour',
      startDate: '2026-01-10',
    } as const;
    const [contract] = await server.db
      .insert(contracts)
      .values({
        ...signed,
        probationMonths: 2,
        wage: sealed('11000.00'),
        probationWage: sealed('8800.00'),
      })
      .returning();
    const amendment = {
      ...signed,
      kind: 'amendment',
      parentId: contract!.id,
      wage: sealed('22000.00'),
    } as const;
    await server.db.insert(contracts).values([
      { ...amendment, startDate: '2026-03-23' },
      { ...amendment, startDate: '2026-03-02', state: 'signing' },
    ]);
    await pay.decide(pay.boss, await askLeave(ann, '事假', '2026-03-24'));
    await pay.decide(pay.boss, await askLeave(ann, '病假', '2026-03-25'));
    await askLeave(ann, '事假', '2026-03-26');
    const intern = await hire({ wage: '150' }, { employmentType: 'intern' }, pay.daily);
    const id = await begin('2026-03');
    expect(await pay.checksOf(id)).toMatchObject({
      pendingLeave: [`${ann.id} 2026-03-26`],
      internDays: [`${intern.id}`],
      raise: [`${ann.id} 8,800.00 → 11,000.00 → 22,000.00`],
    });
    const days = { id: intern.id, month: '2026-03', days: 12.5, reason: '考试' };
    await hr.ok('PUT /trainee/editDays', days);
    await pay.lock(id);
    // 6 days at 400, 9 at 500, and 7 at 1,000 less a day and a fifth.
    expect(amountsOf(await pay.slipOf(id, ann))['Basic pay']).toBe('12700.00');
    expect(amountsOf(await pay.slipOf(id, intern))).toEqual({
      'Basic pay': '1875.00',
      'Income tax': '0.00',
    });
    expect(await refusal('PUT /trainee/editDays', { ...days, days: 13 }, hr)).toContain(
      'pay is locked',
    );
  });

  test("a leaver's untaken days are paid out, and then off their balance", async () => {
    const { hire, begin } = await pay.employer();
    const ann = await hire(
      { wage: '8700' },
      { careerStartDate: '2000-01-01', leaveDate: '2026-03-31' },
      pay.monthly,
      true,
    );
    await pay.decide(pay.boss, await askLeave(ann, '年假', '2026-03-05'));
    const left = async () => (await ann.ok('GET /leave/account', { pool: 'annual' })).left;
    expect(await left()).toBe(2);
    const id = await pay.lock(await begin('2026-03'));
    expect(amountsOf(await pay.slipOf(id, ann))['Untaken leave']).toBe('1600.00');
    expect(await left()).toBe(0);
    expect((await pay.calculate(await begin('2026-04'))).totals.people).toBe(0);
  });

  test('a locked run never changes, and the next one says what to correct', async () => {
    const { hire, begin, setSalary } = await pay.employer();
    const ann = await hire({ wage: '10500' });
    const id = await pay.lock(await begin('2026-01'));
    const before = await pay.slipOf(id, ann);
    await setSalary(ann, { fromDate: '2026-01-26', wage: '21000' });
    await setRecord(ann, { bankAccount: server.services.cipher.encrypt('6200000000000000018') });
    for (const route of [
      'PUT /pay/run/entry',
      'POST /pay/run/calculate',
      'POST /pay/run/reopen',
      `POST /pay/run/delete/${id}`,
    ])
      expect(await refusal(route, { id, userId: ann.id })).toContain('never changes');
    await expect(server.db.delete(slips).where(eq(slips.runId, id))).rejects.toMatchObject({
      cause: { message: 'The slips of a locked run never change' },
    });
    expect(await pay.slipOf(id, ann)).toEqual(before);
    expect((await pay.workbook('POST /pay/run/bankSheet', id))[0]![1]).toContain(ACCOUNT);

    const next = await begin('2026-02');
    expect(await pay.checksOf(next)).toMatchObject({
      backPay: [`${ann.id} 2500.00`],
      largeChange: [`${ann.id} 10,500.00 → 21,000.00`],
      accountChanged: [expect.stringMatching(/0005 → .*0018$/)],
    });
    await pay.enter(next, ann, { [pay.item.correction]: '2500' }, { note: '1 月调薪补差' });
    expect(await pay.checksOf(next)).not.toHaveProperty('backPay');
    await pay.lock(next);
    expect((await pay.slipOf(next, ann)).lines[1]).toMatchObject({
      amount: '2500.00',
      steps: [{ value: '2,500.00' }, { label: 'Note', value: '1 月调薪补差' }],
    });
  });

  test('an extra run pays only what is entered, to a past leaver too', async () => {
    const { hire, begin } = await pay.employer();
    const [, gone] = [
      await hire({ wage: '9000' }),
      await hire({ wage: '9000' }, { leaveDate: '2025-12-31' }),
    ];
    const id = await begin('2026-01', { kind: 'extra' });
    const stranger = await (await pay.employer()).hire(null);
    const entry = { id, userId: gone.id, values: { [pay.item.bonusApart]: '100000' } };
    expect(await refusal('PUT /pay/run/entry', { ...entry, userId: stranger.id })).toContain(
      'not one of',
    );
    expect(
      await refusal('PUT /pay/run/entry', { ...entry, values: { overtimeWorkday: '2' } }),
    ).toContain('no such value');
    await clerk.ok('PUT /pay/run/entry', entry);
    const over = {
      ...entry,
      values: { [pay.item.bonusApart]: '5' },
      was: { [pay.item.bonusApart]: '' },
    };
    expect(await refusal('PUT /pay/run/entry', over)).toContain('Someone else');
    await pay.lock(id);
    const [wages, bonus] = await pay.workbook('POST /pay/run/taxSheet', id);
    expect(wages).toHaveLength(2);
    expect(bonus![1]).toEqual([
      gone.staffNo,
      gone.login,
      '护照',
      `E${gone.staffNo}`,
      '2026-01',
      '100000.00',
      '9790.00',
    ]);
  });

  test('nobody who prepared a run approves it, and it comes back when it is not approved', async () => {
    const { hire, begin } = await pay.employer();
    const ann = await hire({ wage: '9000' });
    const both = await server.addUser('both', ['staff', 'payroll', 'payApprover']);
    const id = await begin('2026-01');
    await both.ok('PUT /pay/run/entry', { id, userId: ann.id, values: { [pay.item.bonus]: '1' } });
    const first = await pay.submit(id);
    expect((await pay.decide(both, first)).errmsg).toContain('helped to prepare');
    expect(await stateOf(id)).toBe('approving');
    await pay.decide(pay.approver, first, 'reject');
    expect(await stateOf(id)).toBe('calculated');

    await pay.decide(pay.approver, await pay.submit(id), 'return');
    expect(await clerk.ok('GET /pay/run/get', { id })).toMatchObject({
      state: 'approving',
      isReturned: true,
    });
    await both.ok('POST /pay/run/reopen', { id });

    const last = await pay.submit(id);
    const { taskId } = await pay.approver.ok('GET /approval/get', { id: last });
    await pay.approver.ok('POST /approval/decide', {
      taskId,
      action: 'transfer',
      userId: hr.id,
      comment: '请代批',
    });
    const [task] = (await hr.ok('GET /approval/page')).list;
    expect(
      await refusal('POST /approval/decide', { taskId: task.taskId, action: 'approve' }, hr),
    ).toContain('may approve');
    expect(await clerk.ok('GET /pay/run/ofRequest', { id: first })).toEqual({ id });
  });

  test('slips add up to the bank total, the register and the cost by department', async () => {
    const { hire, begin } = await pay.employer();
    const places = await server.db
      .insert(departments)
      .values([{ name: '甲' }, { name: '乙' }, { name: '丙' }])
      .returning();
    const costShares = places.map(({ id }, at) => ({ deptId: id, percent: [33, 33, 34][at] }));
    const wage = fc.bigInt(900_000n, 9_000_000n).map((fen) => decimalOf(fen * 100n, 2));
    const drawn = fc.sample(fc.tuple(wage, fc.integer({ min: 10, max: 20 })), {
      seed: 11,
      numRuns: 25,
    });
    const people = [];
    for (const [amount, day] of drawn)
      people.push(
        await hire({ wage: amount, city: '北京', costShares }, { hireDate: `2026-01-${day}` }),
      );
    const id = await pay.lock(await begin('2026-01'));
    const nets = [];
    for (const who of people) nets.push((await pay.slipOf(id, who)).net);
    const column = ([head, ...rows]: string[][], title: string) =>
      rows.map((row) => row[head!.indexOf(title)]!);

    const [bank] = await pay.workbook('POST /pay/run/bankSheet', id);
    expect(column(bank!, '金额')).toEqual(nets);
    const [register, costs] = await pay.workbook('POST /pay/run/register', id, pay.approver);
    expect(column(register!, 'Net pay')).toEqual([...nets, sumOf(nets)]);
    const { totals } = await clerk.ok('GET /pay/run/get', { id });
    expect([totals.net, totals.cost]).toEqual([sumOf(nets), sumOf(column(costs!, 'Total cost'))]);
    expect(column(costs!, 'Department')[0]).toBe('丙');
    const [tax] = await pay.workbook('POST /pay/run/taxSheet', id);
    expect(sumOf(column(tax!, 'To withhold'))).toBe(totals.tax);
  });

  test('a calculation that is cancelled leaves the run as it was', async () => {
    const { hire, begin } = await pay.employer();
    const ann = await hire({ wage: '9000' });
    const id = await begin('2026-01');
    await clerk.ok('POST /import/cancel', { runKey: 'stop' });
    expect(await refusal('POST /pay/run/calculate', { id, runKey: 'stop' })).toContain('Cancelled');
    expect([await stateOf(id), await pay.slipOf(id, ann)]).toEqual(['draft', undefined]);
  });
});
