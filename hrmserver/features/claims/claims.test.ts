import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ranks } from '@/hrmserver/features/organisation/public';
import { approvalHandOver } from '@/hrmserver/features/approvals/follow-up';
import { DAY } from '@/hrmserver/platform/clock';
import type { Client } from '@/hrmserver/testing/client';
import { needs } from '@/testing/needs';
import { startCompany, type Company } from './testing/company';

needs('postgres')('claims', () => {
  let co: Company, mei: Client, lan: Client;
  beforeAll(async () => {
    co = await startCompany();
    [mei, lan] = [await co.hire(), await co.hire()];
  });
  afterAll(() => co.server.stop());

  const stepsOf = async (who: Client, id: number) =>
    (await who.ok('GET /approval/get', { id })).ahead.map(({ key }: any) => key);
  const cut = async (id: number, approved: string, cutReason = '超标', by = co.finance) =>
    by.call('POST /claim/review', {
      taskId: await co.taskOf(co.finance, id),
      lines: [{ id: (await co.read(id)).lines[0].id, approved, cutReason }],
    });

  test('the server adds up, and routes exactly on each threshold, afresh after a return', async () => {
    const lines = [await co.line(mei, '4,999.90'), await co.line(mei, '0.1')];
    const { id } = (await co.submit(mei, lines)).data;
    expect(await co.read(id)).toMatchObject({
      amount: '5000.00',
      entityCode: '91990000EXAMPLE001',
    });
    expect(await stepsOf(mei, id)).toEqual(['manager', 'finance']);
    for (const [amount, steps] of [
      ['5000.01', ['manager', 'headOfLarge', 'finance']],
      ['20000', ['manager', 'headOfLarge', 'finance']],
      ['20000.01', ['manager', 'headOfLargest', 'ceo', 'finance']],
    ] as const) {
      await co.act(co.boss, id, 'return');
      const { from } = await mei.ok('GET /claim/form', { fromId: id });
      await co.submit(mei, [{ ...from.lines[0], amount }], { id });
      expect(await stepsOf(mei, id)).toEqual(steps);
    }
    const [{ files }, ...others] = (await co.read(id)).lines;
    expect([await (await mei.fetch(files[0].url)).text(), others]).toEqual(['for 4,999.90', []]);
  });

  test('an invoice is on one live claim in the company, and is freed when that comes to nothing', async () => {
    const old = { invoiceNo: '12345678', invoiceCode: '011002600111' };
    const { id } = (await co.submit(mei, [await co.line(mei, '10', old)])).data;
    const again = async (invoice: object) =>
      co.submit(lan, [await co.line(lan, '9'), await co.line(lan, '10', invoice)]);
    const number = (await co.read(id)).number;
    for (const same of [old, { invoiceNo: '0110 0260 0111 １２３４５６７８' }])
      expect((await again(same)).errmsg).toBe(`Line 2: This invoice is already on claim ${number}`);
    expect((await again({ ...old, invoiceCode: '011002600112' })).errno).toBe(0);
    await co.act(co.boss, id, 'return');
    expect((await again(old)).errno).not.toBe(0);
    await mei.ok('POST /approval/withdraw', { id });
    const second = (await again(old)).data.id;
    await co.act(co.boss, second, 'reject');
    expect((await again(old)).errno).toBe(0);

    const twice = await co.line(mei, '5');
    expect((await co.submit(mei, [twice, twice])).errmsg).toContain('another line of this claim');
  });

  test('of 20 simultaneous claims with the same two invoices, one is made', async () => {
    const lines = [await co.line(mei, '1'), await co.line(mei, '2')];
    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, at) => co.submit(mei, at % 2 ? lines : lines.toReversed())),
    );
    expect(replies.filter(({ errno }) => errno === 0)).toHaveLength(1);
    expect(replies.filter(({ errmsg }) => errmsg.includes('already on claim'))).toHaveLength(19);
  });

  test('limits follow rank, city and quantity; going over needs a reason, or is refused', async () => {
    const [rank] = await co.server.db.insert(ranks).values({ name: '总监' }).returning();
    const director = await co.hire(['staff'], { rankId: rank!.id });
    const exceptions = [
      { city: '北京', limit: '550' },
      { rankId: rank!.id, limit: '700' },
    ];
    const lodging = { ...co.category['住宿'], limit: '400', exceptions };
    await co.finance.ok('PUT /claimCategory/update', lodging);
    const stay = async (who: Client, amount: string, more = {}) =>
      co.submit(who, [
        await co.line(who, amount, { categoryId: lodging.id, quantity: 2, ...more }),
      ]);

    expect((await co.read((await stay(mei, '800')).data.id)).isOverLimit).toBe(false);
    expect((await stay(mei, '800.01')).errmsg).toContain('over the limit; say why');
    expect((await stay(mei, '1100', { city: '北京' })).errno).toBe(0);
    expect((await stay(director, '1400', { city: '北京' })).errno).toBe(0);
    const { id } = (await stay(mei, '900', { description: '满房' })).data;
    expect(await co.read(id)).toMatchObject({ isOverLimit: true, lines: [{ allowed: '800.00' }] });
    expect(await stepsOf(mei, id)).toEqual(['manager', 'headOfOver', 'finance']);
    expect((await co.boss.ok('GET /approval/get', { id })).summary).toBe(
      '出差 · ¥900.00 · Lodging · Over the limit',
    );

    await co.finance.ok('PUT /claimCategory/update', { ...lodging, version: 2, isStrict: true });
    expect((await stay(mei, '900', { description: '满房' })).errmsg).toContain(
      'The most for this is ¥800.00',
    );
    expect(
      (await co.finance.call('DELETE /claimCategory/delete', { id: lodging.id })).errmsg,
    ).toContain('turned off');
    await co.finance.ok('PUT /claimCategory/update', { ...lodging, version: 3, isOn: false });
    expect((await stay(mei, '1')).errmsg).toContain('no longer in use');
  });

  test('each fault names its line and field, and nothing is stored', async () => {
    const before = (await mei.ok('GET /claim/page')).total;
    const reply: any = await co.submit(mei, [
      await co.line(mei, '1', { day: '2026-03-03' }),
      await co.line(mei, '1', { day: '2025-03-01', files: [] }),
      await co.line(mei, '1', { invoiceNo: '' }),
      { categoryId: co.category['出差补贴'].id, day: '2025-03-02', amount: '100' },
    ]);
    expect(Object.keys(reply.data.fields)).toEqual([
      'lines.0.day',
      'lines.1.day',
      'lines.1.files',
      'lines.2.invoiceNo',
    ]);
    expect((await co.submit(mei, [await co.line(lan, '1')])).errmsg).toContain(
      'may not read this file',
    );
    expect((await co.submit(mei, [await co.line(mei, '0')])).errmsg).toContain('above 0');
    expect((await mei.ok('GET /claim/page')).total).toBe(before);
  });

  test('finance cuts with a reason, never above the claim, once, and on its turn', async () => {
    const id = await co.claim(mei, '300');
    const early = { taskId: await co.taskOf(co.boss, id) };
    expect((await co.finance.call('POST /claim/review', early)).errmsg).toContain(
      'Only those involved',
    );
    await co.act(co.boss, id);
    expect((await cut(id, '300.01')).errmsg).toContain('Cannot exceed the ¥300.00');
    expect((await cut(id, '250', '')).errmsg).toContain('needs a reason');

    const [taskId, [line]] = [await co.taskOf(co.finance, id), (await co.read(id)).lines];
    for (const approved of ['250', '1'])
      await co.finance.ok('POST /claim/review', {
        taskId,
        lines: [{ id: line.id, approved, cutReason: '私人行程' }],
      });
    expect(await mei.ok('GET /claim/get', { id })).toMatchObject({
      state: 'unpaid',
      amount: '300.00',
      payable: '250.00',
      lines: [{ approved: '250.00', cutReason: '私人行程' }],
      approvals: [{ name: 'boss' }, { name: 'finance', date: '2026-03-02' }],
    });
    const { events } = await mei.ok('GET /approval/get', { id });
    expect(events.map(({ comment }: any) => comment)).toContain(
      'Line 1, ¥300.00 → ¥250.00: 私人行程',
    );
  });

  test('a line that is cut to nothing frees its invoice', async () => {
    const line = await co.line(mei, '30');
    const { id } = (await co.submit(mei, [line])).data;
    await co.act(co.boss, id);
    await cut(id, '0', '应由上海公司报销');
    expect(await co.read(id)).toMatchObject({ state: 'paid', payable: '0.00' });
    expect((await co.submit(mei, [line], { entityId: co.entities[1]!.id })).errno).toBe(0);
  });

  test('finance does not review its own', async () => {
    const id = await co.claim(co.finance, '50');
    await co.act(co.boss, id);
    const queue = async (who: Client) =>
      (await who.ok('GET /claim/page', { view: 'review' })).list.map((row: any) => row.id);
    expect(await queue(co.finance)).not.toContain(id);
    expect(await queue(co.cashier)).toContain(id);
    const taskId = await co.taskOf(co.cashier, id);
    expect((await co.finance.call('POST /claim/review', { taskId })).errno).not.toBe(0);
  });

  test('a claim and its invoices open for those involved and finance; its account for fewer', async () => {
    const id = await co.approve(await co.claim(mei, '70'));
    const { url } = (await co.read(id)).lines[0].files[0];
    const seen = async (who: Client) => {
      const { errno, data } = await who.call('GET /claim/get', { id });
      return [errno === 0, (await who.fetch(url)).status, data?.payee?.account];
    };
    const masked = expect.stringMatching(/\*.*0005$/);
    expect([await seen(mei), await seen(co.cashier), await seen(co.boss), await seen(lan)]).toEqual(
      [
        [true, 200, masked],
        [true, 200, masked],
        [true, 200, undefined],
        [false, 403, undefined],
      ],
    );
    expect((await lan.call('GET /claim/page', { view: 'all' })).errmsg).toContain('permission');
    expect((await co.boss.call('GET /claim/form', { fromId: id })).errno).not.toBe(0);
    expect(
      (await lan.ok('GET /claim/page', { limit: 100 })).list.map((row: any) => row.id),
    ).not.toContain(id);
  });

  test('a purchase is paid by one live claim, for no more than it cost', async () => {
    const { id: purchaseId } = await mei.ok('POST /purchase/apply', {
      ...{ title: '打印纸', category: '办公用品', reason: '用完了' },
      lines: [{ item: '纸', quantity: 2, unitPrice: '50' }],
    });
    await co.act(co.boss, purchaseId);
    const paying = async (amount: string, who = mei) =>
      co.submit(who, [await co.line(who, amount)], { purchaseId });
    expect((await paying('90')).errmsg).toContain('that is ordered');
    const { version } = await co.finance.ok('GET /purchase/get', { id: purchaseId });
    await co.finance.ok('POST /purchase/order', {
      id: purchaseId,
      version,
      supplier: '文具店',
      cost: '90',
    });
    expect((await paying('90.01')).errmsg).toContain('the ¥90.00 that the purchase cost');
    expect((await paying('90', lan)).errmsg).toContain('that you asked for');
    const { id } = (await paying('90')).data;
    expect((await co.read(id)).purchase).toMatchObject({ id: purchaseId, amount: '90.00' });
    const seenByBuyer = await co.finance.ok('GET /purchase/get', { id: purchaseId });
    expect(seenByBuyer.claim).toMatchObject({ id, mayOpen: true });
    expect((await paying('1')).errmsg).toContain('no other claim pays');
    await co.act(co.boss, id, 'reject');
    expect((await paying('90')).errno).toBe(0);
  });

  test("a leaver's running claim goes on and is paid, and a returned one ends", async () => {
    const leaver = await co.hire();
    const [running, returned] = [await co.claim(leaver, '10'), await co.claim(leaver, '20')];
    await co.act(co.boss, returned, 'return');
    await co.server.db.transaction((tx) =>
      approvalHandOver.run(tx, co.server.services, { leaverId: leaver.id, successorId: undefined }),
    );
    await co.pay(await co.approve(running));
    expect([(await co.read(running)).state, (await co.read(returned)).state]).toEqual([
      'paid',
      'cancelled',
    ]);
  });

  test('a return makes no expense too old', async () => {
    const line = await co.line(mei, '10', { day: '2025-03-02' });
    const { id } = (await co.submit(mei, [line])).data;
    await co.act(co.boss, id, 'return');
    co.server.advance(DAY);
    mei = await co.server.signIn('person1');
    expect((await co.submit(mei, [{ ...line, invoiceNo: '1'.repeat(20) }])).errmsg).toContain(
      'within 365 days',
    );
    expect((await co.submit(mei, [line], { id })).errno).toBe(0);
  });
});
