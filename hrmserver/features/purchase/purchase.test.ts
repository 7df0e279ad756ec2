import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import fc from 'fast-check';
import { readSheet } from 'read-excel-file/node';
import { delegations } from '@/hrmserver/features/approvals/tables';
import { departmentHeads } from '@/hrmserver/features/organisation/public';
import { roles } from '@/hrmserver/platform/access/tables';
import { departments } from '@/hrmserver/platform/directory/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { ceilingOf, totalOf } from '@/lib/contract/purchase';
import { needs } from '@/testing/needs';
import { findPayable, payByClaim, releaseClaim } from './public';

test('totals and ceilings are right to the fen', () => {
  const yuan = (fen: bigint) => `${fen / 100n}.${String(fen % 100n).padStart(2, '0')}`;
  const line = fc.tuple(fc.integer({ min: 1, max: 999_999 }), fc.bigInt(0n, 10n ** 11n - 1n));
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 0, max: 100 }), (all, percent) => {
      const fen = all.reduce((sum, [quantity, price]) => sum + BigInt(quantity) * price, 0n);
      const total = totalOf(all.map(([quantity, price]) => ({ quantity, unitPrice: yuan(price) })));
      expect(total).toBe(yuan(fen));
      expect(ceilingOf(total, percent)).toBe(yuan(fen + (fen * BigInt(percent)) / 100n));
    }),
    { seed: 8 },
  );
});

needs('postgres')('purchases', () => {
  let server: TestServer, admin: Client, mei: Client, lan: Client, buyer: Client;
  let staff: Record<string, Client>;
  let people = 0;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    const [top] = await server.db.insert(departments).values({ name: 'Company' }).returning();
    const ceo = await server.addUser('ceo', ['staff'], { deptId: top!.id });
    await server.db.insert(departmentHeads).values({ deptId: top!.id, userId: ceo.id });
    const lead = await server.addUser('lead');
    buyer = await server.addUser('finance', ['finance'], { managerId: lead.id });
    staff = {
      ceo,
      lead,
      finance: buyer,
      系统管理员: admin,
      it: await server.addUser('it', ['it']),
    };
    [mei, lan] = [await newcomer(), await newcomer()];
  });
  afterAll(() => server.stop());

  const newcomer = () => server.addUser(`p${++people}`, ['staff'], { managerId: staff.lead!.id });
  const priced = (unitPrice: string, quantity = 1, item = '纸') => ({
    lines: [{ item, quantity, unitPrice }],
  });
  const send = (more: object, by = mei) =>
    by.call('POST /purchase/apply', {
      title: '打印纸',
      category: '办公用品',
      reason: '用完了',
      ...priced('100', 10),
      ...more,
    });
  const apply = async (more = {}, by = mei): Promise<number> => {
    const { errmsg, data } = await send(more, by);
    expect(errmsg).toBe('OK');
    return data.id;
  };
  const read = (id: number, by = mei) => by.ok('GET /purchase/get', { id });
  const act = async (by: Client, id: number, action = 'approve') =>
    by.ok('POST /approval/decide', {
      taskId: (await by.ok('GET /approval/get', { id })).taskId,
      action,
      comment: '好',
    });
  /** Resolves to who was asked. */
  async function approveAll(id: number, by = mei): Promise<string[]> {
    const [name] = (await by.ok('GET /approval/get', { id })).waitingFor;
    if (!name) return [];
    await act(staff[name]!, id);
    return [name, ...(await approveAll(id, by))];
  }
  const approved = async (more = {}, by = mei) => {
    const id = await apply(more, by);
    await approveAll(id, by);
    return id;
  };
  const order = async (id: number, cost: string, more = {}, by = buyer) =>
    by.call('POST /purchase/order', {
      id,
      version: (await read(id, by)).version,
      supplier: '甲店',
      cost,
      ...more,
    });
  const ordered = async (more = {}) => {
    const id = await approved(more);
    expect((await order(id, '1000')).data).toEqual({ needsApproval: false });
    return id;
  };
  const receive = async (id: number, requestKey: string, quantities: number[], by = mei) => {
    const { lines } = await read(id);
    const counts = quantities.map((quantity, at) => ({
      lineId: lines[at % lines.length].id,
      quantity,
    }));
    return by.call('POST /purchase/receive', { id, requestKey, counts });
  };
  const quote = async (supplier: string) => ({
    supplier,
    amount: '10000',
    fileUrl: (await mei.ok('POST /storage', formOf({ [`${supplier}.txt`]: supplier }))).url,
  });
  const toldOf = async (id: number, who: Client) =>
    (
      await server.db
        .select()
        .from(messages)
        .where(eq(messages.userId, who.id))
        .orderBy(messages.id)
    )
      .filter(({ link }) => link === `/purchaseAudit/${id}`)
      .map(({ title }) => title.en);
  async function configure(configKey: string, configValue: string) {
    const [entry] = (await admin.ok('GET /sysConf/list', { configKey })).list;
    return admin.call('PUT /sysConf', { ...entry, configValue });
  }

  test.each([
    ['2000', '办公用品', ['lead']],
    ['2000.01', '办公用品', ['lead', 'finance']],
    ['20000', '服务', ['lead', 'finance']],
    ['20000.01', '服务', ['lead', 'finance', 'ceo']],
    ['2000', 'IT 设备与软件', ['lead', 'it']],
    ['20000.01', 'IT 设备与软件', ['lead', 'it', 'finance', 'ceo']],
  ])('¥%s of %s goes to %j', async (price, category, route) => {
    const id = await apply({ ...priced(price), category, soleReason: '独家', total: '1' });
    expect(await approveAll(id)).toEqual(route);
    expect((await read(id)).state).toBe('approved');
  });

  test('a higher amount after a return takes the longer route, and a repeat makes nothing', async () => {
    const id = await apply({ ...priced('666.66', 3), requestKey: 'a' });
    expect(await apply({ requestKey: 'a' })).toBe(id);
    await act(staff.lead!, id, 'return');
    expect(await read(id)).toMatchObject({ state: 'returned', total: '1999.98' });
    expect((await send({ id }, lan)).errno).toBe(506);
    await apply({ id, ...priced('666.67', 3) });
    expect(await approveAll(id)).toEqual(['lead', 'finance']);
    expect(await read(id)).toMatchObject({
      lines: [{ unitPrice: '666.67' }],
      approved: { amount: '2000.01', ceiling: '2200.01' },
    });
    expect(await toldOf(id, buyer)).toEqual(['Purchase: To order']);
  });

  test.each([
    [priced('1', 0), 'quantity'],
    [priced('1', 1.5), 'quantity'],
    [priced('0.001'), 'two decimals'],
    [priced('0'), 'above 0'],
    [priced('999999999', 999_999), 'below a billion'],
    [{ category: '黄金' }, 'categories'],
    [{ quotes: [{ supplier: '甲', amount: '1', fileUrl: 'x' }] }, 'uploaded here'],
  ])('%j is refused', async (more, words) => {
    expect(JSON.stringify(await send(more))).toContain(words);
  });

  test('quotes are needed from the threshold, keep their files through a return, and open only to those involved', async () => {
    const [a, b, c] = [await quote('A'), await quote('B'), await quote('C')];
    await apply(priced('9999.99'));
    expect((await send({ ...priced('10000'), quotes: [a, b] })).errmsg).toContain('needs 3 quotes');
    expect(
      (await send({ ...priced('10000'), quotes: [a, b, { ...c, supplier: 'ａ' }] })).errmsg,
    ).toContain('a quote already');
    expect((await send({ quotes: [a] }, lan)).errno).toBe(506);
    const id = await apply({ ...priced('10000'), quotes: [a, b, c] });
    await act(staff.lead!, id, 'return');
    const { from } = await mei.ok('GET /purchase/form', { fromId: id });
    const kept = from.quotes.map((one: any) => ({ ...one, fileUrl: one.files[0].url }));
    await apply({ id, ...priced('10000'), quotes: [await quote('D'), kept[2], kept[0]] });

    const urls: string[] = (await read(id)).quotes.map(({ files }: any) => files[0].url);
    const texts = await Promise.all(urls.map(async (url) => (await staff.lead!.fetch(url)).text()));
    expect(texts).toEqual(['D', 'C', 'A']);
    expect((await staff.lead!.fetch(kept[1].fileUrl)).status).toBe(403);
    for (const other of [lan, buyer]) {
      expect((await other.fetch(urls[0]!)).status).toBe(403);
      expect((await other.call('GET /purchase/get', { id })).errno).toBe(506);
      expect((await other.call('GET /purchase/form', { fromId: id })).errno).toBe(506);
    }
  });

  test('approvers are warned when recent purchases together would have needed more', async () => {
    const who = await newcomer();
    const similarTo = async (id: number) => (await read(id, who)).similar.map((one: any) => one.id);
    await who.ok('POST /approval/withdraw', { id: await apply(priced('1900'), who) });
    const first = await apply(priced('1000'), who);
    const second = await apply(priced('1000'), who);
    expect(await similarTo(second)).toEqual([]);
    expect(
      await similarTo(await apply({ ...priced('1000', 1, '椅'), category: '办公家具' }, who)),
    ).toEqual([]);
    const third = await apply({ ...priced('0.01'), category: '其他' }, who);
    expect(await similarTo(third)).toEqual([second, first]);
    expect((await staff.lead!.ok('GET /approval/get', { id: third })).summary).toContain(
      'May be split: ¥2,000.01',
    );
    await server.db.execute(
      sql`update purchases set submitted_at = submitted_at - interval '30 days' where user_id = ${who.id}`,
    );
    expect(await similarTo(await apply(priced('5000'), who))).toEqual([]);
    expect(await similarTo(await apply(priced('5000'), who))).toHaveLength(1);
  });

  test('a cost beyond the tolerance is approved again, by the route of that cost', async () => {
    expect((await order(await approved(priced('2000')), '2200')).data.needsApproval).toBe(false);
    const id = await approved(priced('2000'));
    expect((await order(id, '2200.01')).errmsg).toContain('say why');
    const twice = await Promise.all([1, 2].map(() => order(id, '2200.01', { note: '涨价' })));
    expect(twice.map(({ data }) => data)).toEqual([
      { needsApproval: true },
      { needsApproval: true },
    ]);
    expect(await read(id)).toMatchObject({ state: 'pending', cost: '', actions: [] });
    expect((await order(id, '2000')).errmsg).toContain('In approval');
    // The only person in finance is the buyer.
    expect(await approveAll(id)).toEqual(['lead', '系统管理员']);
    const { events, values } = await mei.ok('GET /approval/get', { id });
    expect(events.filter(({ kind }: any) => kind === 'reopened')).toMatchObject([
      { actorName: 'finance', comment: '涨价' },
    ]);
    expect(values.total).toBe('2200.01');
    expect((await order(id, '2200.01', { note: '涨价' })).data.needsApproval).toBe(false);
    expect(await read(id)).toMatchObject({ state: 'ordered', total: '2000.00', cost: '2200.01' });
  });

  test('an overrun that is returned or rejected leaves no order behind', async () => {
    const [returned, rejected] = [await ordered(), await ordered()];
    for (const id of [returned, rejected]) await order(id, '1500', { note: '涨价' });
    await act(staff.lead!, rejected, 'reject');
    expect(await read(rejected)).toMatchObject({ state: 'rejected', actions: [] });
    expect((await toldOf(rejected, buyer)).at(-1)).toBe('Purchase: Rejected');
    await act(staff.lead!, returned, 'return');
    await apply({ id: returned, ...priced('800') });
    await approveAll(returned);
    const shown = await read(returned);
    expect([shown.approved.amount, shown.order]).toEqual(['800.00', undefined]);
  });

  test('a buyer has no say in their own overrun, until its applicant sends it afresh', async () => {
    const id = await ordered();
    await order(id, '3000', { note: '涨价' });
    const lead = staff.lead!;
    const { taskId, ahead } = await lead.ok('GET /approval/get', { id });
    expect(ahead[1].people).toMatchObject([{ id: admin.id }]);
    const transfer = { taskId, action: 'transfer', userId: buyer.id };
    expect((await lead.call('POST /approval/decide', transfer)).errmsg).toContain('their own');
    const today = server.services.clock.today();
    const [lent] = await server.db
      .insert(delegations)
      .values({ userId: lead.id, delegateId: buyer.id, startDate: today, endDate: today })
      .returning();
    const asDelegate = await buyer.call('POST /approval/decide', { taskId, action: 'approve' });
    expect(asDelegate.errmsg).toContain('someone else must decide');
    await server.db.delete(delegations).where(eq(delegations.id, lent!.id));

    await act(lead, id, 'return');
    await apply({ id, ...priced('3000') });
    expect(await approveAll(id)).toEqual(['lead', 'finance']);
  });

  test("a step that asks a role has the role's name, ahead and in the timeline", async () => {
    const id = await apply(priced('3000'));
    const shown = () => mei.ok('GET /approval/get', { id });
    expect((await shown()).ahead[1].name).toBe('Finance');
    await approveAll(id);
    const approvals = (await shown()).events.filter(({ kind }: any) => kind === 'approved');
    expect(approvals[1].stepName).toBe('Finance');
  });

  test('the tolerance is a setting', async () => {
    const id = await approved();
    expect((await configure('purchase.tolerancePercent', 'ten')).errno).not.toBe(0);
    await configure('purchase.tolerancePercent', '0');
    expect((await order(id, '1000.01')).errmsg).toContain('Above ¥1,000.00');
    await configure('purchase.tolerancePercent', '10');
  });

  test('nobody orders for themselves, and of two buyers only the first does', async () => {
    const own = await approved({}, buyer);
    expect((await order(own, '1000')).errmsg).toContain('Someone else');
    const id = await approved();
    const { version } = await read(id);
    const both = await Promise.all([buyer, admin].map((by) => order(id, '1000', { version }, by)));
    expect(both.filter(({ errno }) => errno === 0)).toHaveLength(1);
  });

  test('receipts never exceed the order, whether raced or repeated, and the rest can be closed', async () => {
    const lines = [...priced('100', 6).lines, ...priced('100', 4, '笔').lines];
    expect((await receive(await approved(), 'early', [1])).errmsg).toContain('To order');
    const id = await ordered({ lines });
    expect((await receive(id, 'none', [0, 0])).errmsg).toContain('at least one');
    expect((await receive(id, 'listed twice', [4, 0, 3])).errmsg).toContain('only 2');
    await Promise.all([receive(id, 'same', [1, 4]), receive(id, 'same', [1, 4])]);
    const raced = await Promise.all([receive(id, 'x', [3]), receive(id, 'y', [3], buyer)]);
    expect(raced.filter(({ errno }) => errno === 0)).toHaveLength(1);
    expect(await read(id)).toMatchObject({
      state: 'partial',
      lines: [{ received: 4 }, { received: 4 }],
      receipts: [{}, {}],
    });
    expect((await order(id, '1100.01', { note: '涨价' })).errmsg).toContain('Goods have arrived');
    expect((await buyer.call('POST /purchase/cancel', { id, note: '不要了' })).errmsg).toContain(
      'Partly',
    );

    const close = (cost: string) => mei.call('POST /purchase/close', { id, cost, note: '缺货' });
    expect((await close('1000.01')).errmsg).toContain('Cannot be above');
    expect([(await close('800')).errno, (await close('800')).errno]).toEqual([0, 0]);
    expect(await read(id)).toMatchObject({ state: 'closed', cost: '800.00', actions: ['claim'] });
    expect((await receive(id, 'late', [1])).errmsg).toContain('Closed');

    const whole = await ordered();
    await receive(whole, 'all', [10], buyer);
    expect(await toldOf(whole, mei)).toEqual(['Purchase: Ordered', 'Purchase: Received']);
  });

  test('one claim pays a purchase, and holds its cost until it lets go', async () => {
    const [id, one, other] = [await ordered(), await apply(), await apply()];
    const pay = (who: Client, claimId: number, purchaseId = id) =>
      server.db.transaction((tx) => payByClaim(tx, who.id, purchaseId, claimId));
    const isOffered = async (who: Client, claimId?: number) =>
      (await findPayable(server.db, who.id, claimId)).some((found) => found.id === id);
    expect([await isOffered(mei), await isOffered(buyer), await isOffered(lan)]).toEqual([
      true,
      true,
      false,
    ]);
    await expect(pay(lan, one)).rejects.toThrow();
    await expect(pay(mei, one, await approved())).rejects.toThrow();

    const raced = await Promise.allSettled([pay(mei, one), pay(buyer, other)]);
    expect(raced.filter(({ status }) => status === 'fulfilled')).toMatchObject([
      { value: { amount: '1000.00' } },
    ]);
    const { claim, actions } = await read(id, buyer);
    expect([claim.status, claim.isOwn, actions]).toEqual(['running', false, ['receive']]);
    expect(claim.mayOpen).toBe(false);
    expect([await isOffered(mei), await isOffered(mei, claim.id)]).toEqual([false, true]);
    const cancel = (by: Client) => by.call('POST /purchase/cancel', { id, note: '不要了' });
    expect((await order(id, '900')).errmsg).toContain('A claim pays');
    expect((await cancel(buyer)).errmsg).toContain('A claim pays');

    await server.db.transaction((tx) => releaseClaim(tx, claim.id));
    expect((await cancel(mei)).errmsg).toContain('only a buyer');
    expect([(await cancel(buyer)).errno, (await cancel(buyer)).errno]).toEqual([0, 0]);
    expect(await isOffered(mei)).toBe(false);
  });

  test('a buyer lists, exports and opens what is approved within their scope', async () => {
    const [id, waiting] = [
      await approved({ title: '百分之百%' }),
      await apply({ title: '百分之百%' }),
    ];
    const listed = async (who: Client, view: string) =>
      (await who.ok('GET /purchase/page', { view, keyword: '百%' })).list.map((row: any) => row.id);
    expect([
      await listed(mei, 'mine'),
      await listed(buyer, 'all'),
      await listed(lan, 'mine'),
    ]).toEqual([[waiting, id], [id], []]);
    expect((await mei.call('GET /purchase/page', { view: 'all' })).errno).toBe(506);
    expect((await mei.send('GET /purchase/export', { view: 'all' })).status).toBe(403);
    const sheet = await buyer.send('GET /purchase/export', { view: 'all', keyword: '百%' });
    const [, ...rows] = await readSheet(Buffer.from(await sheet.arrayBuffer()));
    expect(rows.map((row) => row.slice(1, 3))).toEqual([['百分之百%', 'Office supplies']]);
    expect((await buyer.ok('GET /approval/get', { id })).viewPath).toBe(`/purchaseAudit/${id}`);

    await server.db.update(roles).set({ dataScope: 'self' }).where(eq(roles.key, 'finance'));
    expect(await listed(buyer, 'all')).toEqual([]);
    expect((await buyer.call('GET /purchase/get', { id })).errno).toBe(506);
    expect(
      (await buyer.call('POST /purchase/order', { id, version: 2, supplier: '甲', cost: '1' }))
        .errno,
    ).toBe(506);
  });
});
