import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { lapseOrders } from './orders';

needs('postgres')('second-hand items', () => {
  let server: TestServer, it: Client, finance: Client, mei: Client, lan: Client;
  beforeAll(async () => {
    server = await startTestServer();
    [it, finance] = [
      await server.addUser('it', ['it']),
      await server.addUser('finance', ['finance']),
    ];
    [mei, lan] = [await server.addUser('mei'), await server.addUser('lan')];
  });
  afterAll(() => server.stop());

  const laptop = { name: '笔记本', price: '1,200.5', quantity: 1, needsWipe: true };
  const offer = async (more = {}) =>
    (await it.ok('POST /secondItem/create', { ...laptop, ...more })).id;
  const apply = (by: Client, itemId: number, more = {}) =>
    by.call('POST /secondItem/apply', { itemId, price: '1200.50', ...more });
  const act = async (id: number, action = 'approve') =>
    it.ok('POST /approval/decide', {
      taskId: (await it.ok('GET /approval/get', { id })).taskId,
      action,
      comment: '好',
    });
  const latest = async (who: Client) => (await who.ok('GET /secondItem/order/page')).list[0];
  const pay = (id: number) =>
    finance.call('POST /secondItem/order/pay', { id, paymentNote: '转账' });
  const handOver = (id: number, isWiped = true) =>
    it.call('POST /secondItem/order/handOver', { id, isWiped });

  test('a reserved price holds through a return; then come payment, wiping and handover', async () => {
    const itemId = await offer();
    const { id } = (await apply(mei, itemId)).data;
    await it.ok('PUT /secondItem/update', { ...laptop, id: itemId, version: 1, price: '1500' });
    await act(id, 'return');
    expect((await mei.ok('GET /secondItem/form', { fromId: id })).item).toMatchObject({
      price: '1200.50',
      left: 0,
    });
    await apply(mei, itemId, { id });
    expect((await pay(id)).errmsg).toContain('not awaiting payment');
    await act(id);
    expect((await handOver(id)).errmsg).toContain('paid for first');
    expect([(await pay(id)).errno, (await pay(id)).errno]).toEqual([0, 0]);
    expect((await handOver(id, false)).errmsg).toContain('wiped first');
    await handOver(id);
    expect([await latest(mei), await latest(lan)]).toMatchObject([
      { state: 'handed', price: '1200.50' },
      undefined,
    ]);
  });

  test('the last piece goes to one person, and is offered again when they are refused', async () => {
    const itemId = await offer({ perPerson: 9 });
    const replies = await Promise.all(
      [mei, lan, finance, mei, lan, finance].map((who) => apply(who, itemId)),
    );
    expect(replies.filter(({ errmsg }) => errmsg?.includes('last one'))).toHaveLength(5);
    await act(replies.find(({ errno }) => errno === 0)!.data.id, 'reject');
    expect((await apply(lan, itemId)).errno).toBe(0);
  });

  test('it keeps to the limit, the price seen and the stock, and nobody confirms their own', async () => {
    const itemId = await offer({ quantity: 3 });
    expect((await apply(mei, itemId, { price: '1' })).errmsg).toContain('now ¥1200.50');
    const { id } = (await apply(finance, itemId)).data;
    expect((await apply(finance, itemId)).errmsg).toContain('1 a person');
    await act(id);
    expect((await pay(id)).errmsg).toContain('Someone else');
    await apply(mei, itemId);
    expect(
      (await it.call('PUT /secondItem/update', { ...laptop, id: itemId, version: 1 })).errmsg,
    ).toContain('already: 2');
  });

  test('what is not listed can be neither seen nor asked for, and a photo must be a picture', async () => {
    const itemId = await offer({ isListed: false });
    const ids = async (who: Client) =>
      (await who.ok('GET /secondItem/page')).list.map(({ id }: any) => id);
    expect([(await ids(it)).includes(itemId), (await ids(mei)).includes(itemId)]).toEqual([
      true,
      false,
    ]);
    expect((await apply(mei, itemId)).errmsg).toContain('no longer on offer');
    const { url } = await it.ok('POST /storage', formOf({ 'a.txt': 'a' }));
    expect(
      (await it.call('POST /secondItem/create', { ...laptop, photos: [{ url }] })).errmsg,
    ).toContain('pictures');
  });

  test('the photos of what is no longer listed stay open to those who applied for it', async () => {
    const { url } = await it.ok('POST /storage', formOf({ 'a.png': 'a' }));
    const itemId = await offer({ photos: [{ url }] });
    const { photos } = (await mei.ok('GET /secondItem/form', { itemId })).item;
    await apply(mei, itemId);
    await it.ok('PUT /secondItem/update', {
      ...laptop,
      id: itemId,
      version: 1,
      photos,
      isListed: false,
    });
    const read = async (who: Client) =>
      (await who.send(`GET ${photos[0].url.replace(/^.*\/hrmserver/, '')}`)).text();
    expect([await read(mei), await read(lan)]).toEqual([
      'a',
      expect.stringContaining('may not read'),
    ]);
  });

  test('a keeper can free a piece that a returned application holds', async () => {
    const itemId = await offer();
    const { id } = (await apply(mei, itemId)).data;
    await act(id, 'return');
    expect((await lan.call('POST /secondItem/order/cancel', { id })).errno).toBe(506);
    await it.ok('POST /secondItem/order/cancel', { id });
    expect((await mei.ok('GET /approval/get', { id })).status).toBe('cancelled');
    expect((await apply(lan, itemId)).errno).toBe(0);
  });

  test('what is unpaid after a week lapses, and what is free needs no payment', async () => {
    await act((await apply(lan, await offer({ price: '0' }), { price: '0' })).data.id);
    const itemId = await offer();
    await act((await apply(mei, itemId)).data.id);
    const states = [];
    for (const day of ['2026-03-09 23:59:59', '2026-03-10']) {
      const now = server.services.clock.startOf(day);
      server.advance(now.getTime() - server.services.clock.now().getTime());
      await server.db.execute(sql`update sessions set created_at = ${now}, last_seen_at = ${now}`);
      await lapseOrders.run(server.services);
      states.push((await latest(mei)).state);
    }
    expect([...states, (await latest(lan)).state]).toEqual(['unpaid', 'lapsed', 'paid']);
    expect((await apply(lan, itemId)).errno).toBe(0);
  });
});
