import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { roles } from '@/hrmserver/platform/access/tables';
import { DAY } from '@/hrmserver/platform/clock';
import { messages } from '@/hrmserver/platform/messages/tables';
import type { Client } from '@/hrmserver/testing/client';
import { needs } from '@/testing/needs';
import { remindOfAdvances } from './advances';
import { claimsHandOver } from './outcome';
import { ACCOUNT, startCompany, type Company } from './testing/company';

needs('postgres')('paying claims', () => {
  let co: Company, mei: Client;
  beforeAll(async () => {
    co = await startCompany();
    mei = await co.hire();
  });
  afterAll(() => co.server.stop());

  const approved = async (who: Client, amount: string, more = {}) =>
    co.approve(await co.claim(who, amount, more));
  const states = (...ids: number[]) =>
    Promise.all(ids.map(async (id) => (await co.read(id)).state));
  const confirm = (id: number, by = co.cashier) =>
    by.call('POST /claimBatch/confirm', { id, paidOn: '2026-03-02' });
  const fail = (id: number, claimId: number) =>
    co.cashier.call('POST /claimBatch/fail', { id, claimId, reason: '户名不符' });
  const repay = (id: number, amount: string, requestKey = amount) =>
    co.cashier.call('POST /claim/repay', { id, amount, note: '转账', requestKey });
  const toldTo = async (who: Client) =>
    (await co.server.db.select().from(messages).where(eq(messages.userId, who.id))).map(
      ({ content }) => content.en,
    );

  test('an advance of 12,000 and a claim of 15,000 leave 3,000 to pay', async () => {
    const lan = await co.hire();
    const advanceId = await co.advance(lan, '12000');
    const id = await approved(lan, '15000', { advanceIds: [advanceId] });
    expect(await co.read(id)).toMatchObject({ offset: '12000.00', payable: '3000.00' });
    expect((await co.read(advanceId)).outstanding).toBe('0.00');
    expect((await co.cashier.ok('GET /claimBatch/get', { id: await co.batch(id) })).total).toBe(
      '3000.00',
    );
    expect(
      (await co.submit(mei, [await co.line(mei, '1')], { advanceIds: [advanceId] })).errmsg,
    ).toContain('not yours');
  });

  test('claims and repayments that race never take more than the advance', async () => {
    const lan = await co.hire();
    const advanceId = await co.advance(lan, '1000');
    const tasks = [];
    for (let count = 0; count < 4; count++) {
      const id = await co.claim(lan, '300', { advanceIds: [advanceId] });
      await co.act(co.boss, id);
      tasks.push({ id, taskId: await co.taskOf(co.finance, id) });
    }
    const [repaid] = await Promise.all([
      repay(advanceId, '250'),
      ...tasks.map(({ taskId }) => co.finance.ok('POST /claim/review', { taskId })),
    ]);
    const read = await Promise.all(tasks.map(({ id }) => co.read(id)));
    const offset = read.reduce((sum, one) => sum + Number(one.offset), 0);
    expect(offset).toBe(repaid.errno === 0 ? 750 : 1000);
    expect(read.reduce((sum, one) => sum + Number(one.payable), 0)).toBe(1200 - offset);
  });

  test('a repayment counts once and cannot exceed what is left; voiding a claim gives its share back', async () => {
    const lan = await co.hire();
    const advanceId = await co.advance(lan, '1000');
    const line = await co.line(lan, '600');
    const id = await co.approve(
      (await co.submit(lan, [line], { advanceIds: [advanceId] })).data.id,
    );
    expect(await co.read(id)).toMatchObject({ state: 'paid', payable: '0.00' });
    expect((await repay(advanceId, '400.01')).errmsg).toContain('the ¥400.00 that is outstanding');
    await Promise.all([repay(advanceId, '150'), repay(advanceId, '150')]);
    for (const reason of ['假票', '假票']) await co.cashier.ok('POST /claim/void', { id, reason });

    const advance = await co.read(advanceId);
    expect(advance.settlements.map(({ amount }: any) => amount)).toEqual([
      '600.00',
      '150.00',
      '-600.00',
    ]);
    expect(advance.outstanding).toBe('850.00');
    expect((await fail(advance.payments[0].batchId, advanceId)).errmsg).toContain(
      'has been settled',
    );
    expect((await co.submit(lan, [line])).errno).toBe(0);
    expect((await claimsHandOver.describe(co.server.db, lan.id))[0]!.en).toContain('owe ¥850.00');
  });

  test('a claim goes into one batch however many try, and entities get a batch each', async () => {
    const ids = [
      await approved(mei, '10'),
      await approved(mei, '20', { entityId: co.entities[1]!.id }),
    ];
    const replies = await Promise.all(
      Array.from({ length: 20 }, () => co.cashier.call('POST /claimBatch/create', { ids })),
    );
    const made = replies.filter(({ errno }) => errno === 0);
    expect(made).toHaveLength(1);
    const batches = await Promise.all(
      made[0]!.data.ids.map((id: number) => co.cashier.ok('GET /claimBatch/get', { id })),
    );
    expect(batches).toMatchObject([
      { entityName: '北京公司', total: '10.00' },
      { entityName: '上海公司', total: '20.00' },
    ]);
    expect(
      (await co.cashier.call('POST /claim/void', { id: ids[0], reason: '错' })).errmsg,
    ).toContain('no money has gone out');

    await co.cashier.ok('POST /claimBatch/cancel', { id: batches[1].id });
    expect((await confirm(batches[1].id)).errmsg).toContain('no longer open');
    await Promise.all([confirm(batches[0].id), confirm(batches[0].id)]);
    expect(await states(...ids)).toEqual(['paid', 'unpaid']);
    expect(
      (await toldTo(mei)).filter((text) => text.startsWith('¥10.00 has been paid')),
    ).toHaveLength(1);
  });

  test('a failed payment reopens its claim alone, before or after the batch is confirmed', async () => {
    const [one, two, three] = [
      await approved(mei, '1'),
      await approved(mei, '2'),
      await approved(mei, '3'),
    ];
    const first = await co.batch(one, two, three);
    await fail(first, one);
    expect(await co.sheet('POST /claimBatch/bankSheet', { id: first })).toHaveLength(3);
    await confirm(first);
    await fail(first, two);
    expect(await states(one, two, three)).toEqual(['failed', 'failed', 'paid']);
    expect(await co.cashier.ok('GET /claimBatch/get', { id: first })).toMatchObject({
      failed: 2,
      total: '3.00',
    });
    expect((await co.cashier.call('POST /claimBatch/bankSheet', { id: first })).errmsg).toContain(
      'no longer open',
    );

    await co.pay(one);
    await fail(first, one);
    expect(await co.read(one)).toMatchObject({
      state: 'paid',
      remark: '',
      payments: [{ state: 'failed' }, { state: 'paid' }],
    });
  });

  test('the bank sheet has the chosen columns, and the account that the claim was approved with', async () => {
    const lan = await co.hire(['staff'], {}, '=cmd');
    const id = await approved(lan, '1234.05');
    await co.setAccount(lan, '6200000000000000018');
    const batchId = await co.batch(id);
    const { number } = await co.read(id);
    expect((await co.sheet('POST /claimBatch/bankSheet', { id: batchId }))[1]).toEqual([
      '1',
      '=cmd',
      ACCOUNT,
      '示例银行',
      '1234.05',
      `报销款${number}`,
    ]);

    const settings = await co.finance.ok('GET /claimSettings/get');
    const bankColumns = [
      { heading: '币种', field: 'fixed', text: '001' },
      { heading: '金额(分)', field: 'amountInFen' },
      { heading: '账号', field: 'account' },
    ];
    const save = (columns: object[]) =>
      co.finance.call('PUT /claimSettings/update', { ...settings, bankColumns: columns });
    expect((await save(bankColumns.slice(0, 2))).errmsg).toContain('column for the account');
    expect([(await save(bankColumns)).errno, (await save(bankColumns)).errmsg]).toEqual([
      0,
      expect.stringContaining('Someone else'),
    ]);
    await fail(batchId, id);
    await co.cashier.ok('POST /claim/renewPayee', { id });
    expect(await co.sheet('POST /claimBatch/bankSheet', { id: await co.batch(id) })).toEqual([
      ['币种', '金额(分)', '账号'],
      ['001', '123405', '6200000000000000018'],
    ]);
  });

  test('without an account a claim is approved, and says what its payment lacks', async () => {
    const lan = await co.hire();
    await co.setAccount(lan, '');
    const id = await approved(lan, '5');
    expect((await co.read(id)).lacksAccount).toBe(true);
    expect((await co.cashier.call('POST /claimBatch/create', { ids: [id] })).errmsg).toContain(
      'ask HR to add one',
    );
    expect((await co.cashier.call('POST /claim/renewPayee', { id })).errmsg).toContain(
      'has no bank account',
    );
  });

  test('nobody pays their own', async () => {
    const id = await approved(co.finance, '5');
    const own = (route: string, fields: object) =>
      co.finance.call(route, fields).then(({ errmsg }) => errmsg.includes('your own claim'));
    expect(await own('POST /claimBatch/create', { ids: [id] })).toBe(true);
    expect(await own('POST /claim/renewPayee', { id })).toBe(true);
    const batchId = await co.batch(id);
    expect(await own('POST /claimBatch/bankSheet', { id: batchId })).toBe(true);
    expect(await own('POST /claimBatch/confirm', { id: batchId, paidOn: '2026-03-02' })).toBe(true);
    await confirm(batchId);
    expect(
      await own('POST /claimBatch/fail', { id: batchId, claimId: id, reason: '再付一次' }),
    ).toBe(true);
    expect(await states(id)).toEqual(['paid']);
  });

  test('the export keeps to period, entity and category, and its columns add up', async () => {
    const lan = await co.hire(['staff'], {}, 'exported');
    const phone = { categoryId: co.category['通讯'].id };
    const lines = [await co.line(lan, '10'), await co.line(lan, '20', phone)];
    await co.pay(await co.approve((await co.submit(lan, lines)).data.id));
    await co.submit(lan, [await co.line(lan, '40', phone)], { entityId: co.entities[1]!.id });
    const rows = async (filter: object) => {
      const [headings, ...cells] = await co.sheet('POST /claim/export', {
        keyword: 'exported',
        ...filter,
      });
      const at = ['Claimed', 'Approved', 'Payable'].map((name) => headings!.indexOf(name));
      return cells.map((row) => at.map((place) => row[place] ?? '').join('|'));
    };
    expect(await rows({})).toEqual(['10.00|10.00|30.00', '20.00|20.00|', '40.00||']);
    expect(await rows(phone)).toEqual(['20.00|20.00|', '40.00||']);
    expect(await rows({ entityId: co.entities[1]!.id })).toEqual(['40.00||']);
    expect(
      await rows({ dateOf: 'paid', startDate: '2026-03-02', endDate: '2026-03-02' }),
    ).toHaveLength(2);
    expect(await rows({ endDate: '2026-03-01' })).toEqual([]);
    expect(await rows({ keyword: lines[0]!.invoiceNo, state: 'paid' })).toHaveLength(2);
  });

  test("finance's data scope holds for lists, claims, batches and payment", async () => {
    const id = await approved(mei, '5');
    const batchId = await co.batch(await approved(mei, '6'));
    const scope = (dataScope: 'self' | 'all') =>
      co.server.db.update(roles).set({ dataScope }).where(eq(roles.key, 'finance'));
    await scope('self');
    const narrow = await co.hire(['finance']);
    const totals = [
      await narrow.ok('GET /claim/page', { view: 'all' }),
      await narrow.ok('GET /claimBatch/page'),
    ];
    const replies = [
      await narrow.call('GET /claim/get', { id }),
      await narrow.call('GET /claimBatch/get', { id: batchId }),
      await narrow.call('POST /claimBatch/create', { ids: [id] }),
      await narrow.call('POST /claimBatch/bankSheet', { id: batchId }),
      await narrow.call('POST /claimBatch/cancel', { id: batchId }),
    ];
    await scope('all');
    expect(totals.map(({ total }) => total)).toEqual([0, 0]);
    expect(replies.filter(({ errno }) => errno === 0)).toEqual([]);
  });

  test('an overdue advance is mentioned once a month', async () => {
    const lan = await co.hire();
    await co.advance(lan, '777');
    const counts = [];
    for (const days of [29, 1, 1, 30]) {
      co.server.advance(days * DAY);
      await remindOfAdvances.run(co.server.services);
      counts.push(
        (await toldTo(lan)).filter((text) => text.includes('¥777.00 that is left')).length,
      );
    }
    expect(counts).toEqual([0, 1, 1, 2]);
  });
});
