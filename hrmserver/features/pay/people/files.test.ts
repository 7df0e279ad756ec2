import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { readSheet } from 'read-excel-file/node';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { amountsOf, setUpPayroll, type Company } from '../testing/company';

needs('postgres')('items, schemes and pay files', () => {
  let server: TestServer, pay: Company, clerk: Client;
  beforeAll(async () => {
    server = await startTestServer();
    pay = await setUpPayroll(server);
    clerk = pay.clerk;
  });
  afterAll(() => server.stop());

  const refusal = async (route: string, fields = {}) => (await clerk.call(route, fields)).errmsg;
  const fileOf = (who: Client) => clerk.ok(`GET /pay/person/${who.id}`);
  const errorsIn = async (route: string, csv: string, fields = {}) =>
    (await pay.upload(route, csv, { dryRun: 'true', ...fields })).data.errors.map(
      ({ row, column }: any) => `${row} ${column}`,
    );

  test('a new item is previewed, paid by its formula, and kept while it is in use', async () => {
    const form = {
      name: '全勤奖',
      nameEn: 'Attendance',
      type: 'earning',
      source: 'formula',
      isTaxable: true,
    };
    expect(await refusal('POST /pay/item/create', { ...form, name: '奖金（季度）' })).toContain(
      'has that name',
    );
    const { id: itemId } = await clerk.ok('POST /pay/item/create', form);
    const schemeWith = (formula: string) => ({
      ...{ name: '带全勤', basis: 'workdays', sickPercent: '80', coverDay: 15 },
      lines: [pay.monthly.lines[0], { itemId, formula }],
    });
    const good = schemeWith('if(无薪假天数=0, 200, 0) + [Bonus] / 司龄');
    const preview = (sample: object) => clerk.ok('POST /pay/scheme/preview', { ...good, sample });
    expect(
      await preview({ wage: '22000', unpaidDays: '2', serviceYears: '2', [pay.item.bonus]: '50' }),
    ).toMatchObject({
      list: [{ amount: '20000.00' }, { amount: '25.00' }],
      asks: expect.arrayContaining([{ key: `${pay.item.bonus}`, label: 'Bonus' }]),
    });
    expect((await preview({})).list).toEqual([{}, { fault: 'It divides by zero' }]);
    expect(
      (await clerk.call('POST /pay/scheme/create', schemeWith('全勤奖 + 1'))).data.fields,
    ).toEqual({
      'lines.1.formula': 'It depends on itself: Attendance → Attendance',
    });
    const scheme = await clerk.ok('POST /pay/scheme/create', good);

    const { hire, begin } = await pay.employer();
    const [ann, fresh] = [
      await hire({ wage: '4000' }, {}, scheme),
      await hire({ wage: '4000' }, { hireDate: '2025-02-01' }, scheme),
    ];
    const id = await begin('2026-01');
    await pay.calculate(id);
    expect(amountsOf(await pay.slipOf(id, ann)).Attendance).toBe('200.00');
    expect((await pay.checksOf(id)).formula).toEqual([
      `${fresh.id} Attendance: It divides by zero`,
    ]);
    expect(await refusal(`POST /pay/item/delete/${itemId}`)).toContain('带全勤');
    expect(await refusal(`POST /pay/scheme/delete/${scheme.id}`)).toContain(
      'People have this scheme',
    );
    expect(await refusal(`POST /pay/item/delete/${pay.item.bonus}`)).toContain('built-in');
  });

  test('a scheme is assigned from a day, and an assignment can be taken back', async () => {
    const ann = await (await pay.employer()).hire(null, {}, pay.daily);
    const path = (scheme: any) => `/pay/scheme-user/scheme/${scheme.id}`;
    const on = async (scheme: any, more = {}) =>
      (await clerk.ok(`GET ${path(scheme)}`, { keyword: ann.login, ...more })).list;
    await clerk.ok(`POST ${path(pay.monthly)}`, { userIds: [ann.id], fromDate: '2026-03-01' });
    expect(await on(pay.daily)).toEqual([]);
    expect(await on(pay.daily, { view: 'past' })).toMatchObject([
      { fromDate: '2020-01-01', lastDay: '2026-02-28' },
    ]);
    await clerk.ok(`POST /pay/scheme-user/delete/${(await on(pay.monthly))[0].id}`);
    expect((await fileOf(ann)).schemeName).toBe(pay.daily.name);
    expect(await refusal(`POST ${path(pay.daily)}`, { fromDate: '2026-03-01' })).toContain(
      'Choose people',
    );
  });

  test("a scheme's headcount and its two lists follow moves, leavers and closed accounts", async () => {
    const form = { basis: 'workdays', sickPercent: '80', coverDay: 15, lines: pay.monthly.lines };
    const scheme = await clerk.ok('POST /pay/scheme/create', { ...form, name: '计人数' });
    const { hire } = await pay.employer();
    const onIt = (record = {}) => hire(null, record, scheme);
    const assign = (to: any, who: Client, fromDate: string) =>
      clerk.ok(`POST /pay/scheme-user/scheme/${to.id}`, { userIds: [who.id], fromDate });
    const change = (who: Client, values: object) =>
      server.db.update(users).set(values).where(eq(users.id, who.id));

    // Today is 2 March.
    const [stays, moved, willMove, closed] = [
      await onIt(),
      await onIt(),
      await onIt(),
      await onIt(),
    ];
    const left = await onIt({ leaveDate: '2026-03-01' });
    const leavesToday = await onIt({ leaveDate: '2026-03-02' });
    const willJoin = await hire(null, {}, pay.daily);
    await assign(pay.daily, moved, '2026-03-02');
    await assign(pay.daily, willMove, '2026-03-03');
    await assign(scheme, willJoin, '2026-03-03');
    await change(closed, { status: 'disabled' });
    await change(left, { accessEndsAt: new Date('2026-03-02T00:00+08:00') });
    await change(leavesToday, { accessEndsAt: new Date('2026-03-03T00:00+08:00') });

    const { list: all } = await clerk.ok('GET /pay/scheme/page');
    expect(all.find(({ id }: any) => id === scheme.id).people).toBe(3);
    const idsOf = (people: Client[]) => people.map(({ id }) => id);
    for (const [view, people] of [
      [undefined, [stays, willMove, closed, leavesToday, willJoin]],
      ['past', [moved, left]],
    ] as const) {
      const ask = (limit: number) =>
        clerk.ok(`GET /pay/scheme-user/scheme/${scheme.id}`, { ...(view && { view }), limit });
      expect((await ask(20)).list.map(({ userId }: any) => userId)).toEqual(idsOf([...people]));
      expect((await ask(1)).total).toBe(people.length);
    }
    const salariesOf = async (who: Client, view: string) =>
      (await clerk.ok('GET /pay/salary/page', { view, keyword: who.login })).list.map(
        ({ id }: any) => id,
      );
    expect(await salariesOf(left, 'left')).toContain(left.id);
    expect(await salariesOf(leavesToday, 'left')).not.toContain(leavesToday.id);
  });

  test('a pay file refuses what cannot be, naming the field', async () => {
    const { hire, entityId } = await pay.employer();
    const ann = await hire({ wage: '9000' });
    const [salary] = (await fileOf(ann)).salaries;
    const rent = {
      userId: ann.id,
      kind: 'rent',
      amount: '1500',
      fromMonth: '2026-01',
      toMonth: '2026-03',
    };
    await clerk.ok('POST /pay/deduction/save', rent);
    const refused: [string, object, string][] = [
      ['salary', { ...salary, id: undefined }, 'fromDate'],
      ['salary', { ...salary, probationWage: '8000' }, 'probationUntil'],
      ['salary', { ...salary, city: '火星' }, 'city'],
      ['salary', { ...salary, amounts: { [pay.item.bonus]: '1' } }, 'amounts'],
      ['salary', { ...salary, wage: '9000.001' }, 'wage'],
      ['deduction', { ...rent, kind: 'loan', fromMonth: '2026-09', toMonth: '' }, 'kind'],
      ['deduction', { ...rent, toMonth: '2025-12' }, 'toMonth'],
      ['taxYear', { userId: ann.id, entityId, year: 2026, income: '1' }, 'lastMonth'],
    ];
    for (const [what, fields, field] of refused)
      expect(Object.keys((await clerk.call(`POST /pay/${what}/save`, fields)).data.fields)).toEqual(
        [field],
      );
    await clerk.ok('POST /pay/salary/save', { ...salary, wage: '9500' });
    expect(await refusal('POST /pay/salary/save', salary)).toContain('Someone else');
    await clerk.ok(`POST /pay/salary/delete/${salary.id}`);
    expect((await fileOf(ann)).wage).toBe('');
  });

  test('salaries are imported whole or not at all, and an empty cell keeps what held', async () => {
    const ann = await (await pay.employer()).hire(null, {}, null);
    const head = '工号,姓名,生效日期,薪资方案,月薪,社保基数,固定补贴\n';
    const rows = `${Number(ann.staffNo)},,2026/3/1,,"12,000",,\n${ann.staffNo},${ann.login},2025-01-01,月薪制,¥10000,9000,300\n合计,,,,22000,,\n`;
    const bad = `${ann.staffNo},别人,2026-04-01,,1,,\n999,,2026-04-01,,1,,\n${ann.staffNo},,2026-03-01,,1,,\n${ann.staffNo},,,年薪,1.005,,\n`;
    const route = 'POST /pay/salary/import';
    expect(await errorsIn(route, head + rows + bad)).toEqual([
      '5 姓名',
      '6 工号',
      '7 工号',
      '8 月薪',
      '8 生效日期',
      '8 薪资方案',
    ]);
    expect((await pay.upload(route, head + rows + bad)).errmsg).toContain('Nothing was imported');
    expect((await fileOf(ann)).salaries).toEqual([]);

    expect((await pay.upload(route, head + rows)).data).toMatchObject({ added: 2 });
    expect((await pay.upload(route, head + rows)).data).toMatchObject({ added: 0, unchanged: 2 });
    expect((await pay.upload(route, head + rows.replace('12,000', '12,500'))).data).toMatchObject({
      changed: 1,
    });
    expect(await fileOf(ann)).toMatchObject({
      schemeName: '月薪制',
      salaries: [
        {
          wage: '12500.00',
          city: '北京',
          insuranceBase: '9000.00',
          amounts: { [pay.item.fixedAllowance]: '300.00' },
        },
        { wage: '10000.00' },
      ],
    });
  });

  test('imported opening totals, deductions and overtime all reach the slip', async () => {
    const { hire, begin } = await pay.employer();
    const ann = await hire({ wage: '26100' });
    const id = await begin('2026-03');
    expect((await pay.checksOf(id)).noOpening).toEqual([`${ann.id}`]);
    const opening = (last: string) =>
      pay.upload(
        'POST /pay/taxYear/import',
        `登录名,年度,截止月,累计收入,累计专项扣除,累计专项附加扣除,累计已预扣税额\n${ann.login},2026,${last},60000,9000,4000,1180\n`,
      );
    await opening('3月');
    expect((await pay.checksOf(id)).openingOverlaps).toEqual([`${ann.id}`]);
    expect((await opening('2026-02')).data.changed).toBe(1);
    const claims = `Login name,Deduction,Monthly amount,From month\n${ann.login},子女教育,2000,2026年1月\n`;
    expect(
      await errorsIn('POST /pay/deduction/import', claims.replace('2026年1月', '2026.1')),
    ).toEqual(['2 From month']);
    await pay.upload('POST /pay/deduction/import', claims);

    const template = await clerk
      .speaking('zh')
      .send('GET /storage/common/downloadTemplate', { fileName: 'payEntries' });
    const [headings] = (await readSheet(Buffer.from(await template.arrayBuffer()))) as string[][];
    const cells: any = {
      工号: ann.staffNo,
      休息日加班小时: '8',
      奖金: '2,000.00',
      往月更正: '(500.00)',
      免税款项: '-',
      社保公积金补扣: '4500',
    };
    const csv = [headings!, headings!.map((title) => `"${cells[title] ?? ''}"`)].join('\n');
    expect((await pay.upload('POST /pay/run/import', csv, { id })).data.added).toBe(1);
    await pay.calculate(id);
    expect(amountsOf(await pay.slipOf(id, ann))).toEqual({
      'Basic pay': '26100.00',
      'Overtime pay': '2400.00',
      Bonus: '2000.00',
      Correction: '-500.00',
      'Back contributions': '4500.00',
      'Income tax': '1850.00',
    });
  });
});
