import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { MINUTE } from '../clock';
import { Events } from '../events';
import type { Services } from '../services';
import type { Channel, Outcome } from './channel';
import { deliverArrivals, sweep } from './deliver';
import { enqueue, outboxDue } from './enqueue';
import { outbox } from './tables';

needs('postgres')('the outbox', () => {
  let server: TestServer, services: Services;
  let delivered: string[];
  let answer: () => Promise<Outcome>;
  const error = { zh: '忙', en: 'busy' };
  const channel: Channel<string> = {
    name: 'test',
    label: { zh: '测试', en: 'Test' },
    deliver(_, payload) {
      delivered.push(payload);
      return answer();
    },
  };

  beforeAll(async () => {
    server = await startTestServer();
    services = { ...server.services, modules: [{ channels: [channel] }] };
  });
  afterAll(() => server.stop());
  beforeEach(async () => {
    await server.db.delete(outbox);
    delivered = [];
    answer = async () => ({ status: 'sent' });
  });

  // Held back from the server's own sweeper, which does not know this channel.
  const message = (key: string) => ({
    key,
    recipient: 'r',
    summary: 's',
    payload: key,
    deliveredByCaller: true,
  });
  const queue = (key: string) =>
    server.db.transaction((tx) => enqueue(tx, services, channel, message(key)));
  const rows = () => server.db.select().from(outbox);
  const sweepAfter = (minutes: number) => {
    server.advance(minutes * MINUTE);
    return sweep(services);
  };

  test('each key is sent once, however many sweep at the same time', async () => {
    const keys = Array.from({ length: 20 }, (_, n) => `key ${n}`);
    for (const key of [...keys, ...keys]) await queue(key);
    await Promise.all([sweepAfter(1), sweep(services), sweep(services)]);
    expect(delivered.sort()).toEqual(keys.sort());
    expect(await rows()).toMatchObject(keys.map(() => ({ status: 'sent', payload: null })));
  });

  test('nothing is sent for a transaction that rolls back', async () => {
    const failing = server.db.transaction(async (tx) => {
      await enqueue(tx, services, channel, message('a'));
      throw new Error('no');
    });
    await expect(failing).rejects.toThrow('no');
    await sweepAfter(1);
    expect(delivered).toEqual([]);
  });

  test('a passing failure is retried at growing intervals, and then given up', async () => {
    answer = async () => ({ status: 'pending', error });
    await queue('a');
    for (const [tries, wait] of [1, 1, 5, 15, 60, 180].entries()) {
      await sweepAfter(wait - 0.5);
      expect(delivered).toHaveLength(tries);
      await sweepAfter(0.5);
      expect(delivered).toHaveLength(tries + 1);
    }
    await sweepAfter(1000);
    expect(await rows()).toMatchObject([{ status: 'failed', attempts: 6, error }]);
  });

  test('a backlog behind a rate limit waits untried, holds up nobody else, and goes later', async () => {
    const keys = Array.from({ length: 30 }, (_, n) => `key ${n}`);
    for (const key of keys) await queue(key);
    const other = { ...message('other'), recipient: 'someone else' };
    await server.db.transaction((tx) => enqueue(tx, services, channel, other));
    const heldUntil = services.clock.after(3 * MINUTE);
    answer = async () =>
      delivered.at(-1) === 'other' ? { status: 'sent' } : { status: 'pending', error, heldUntil };
    await sweepAfter(1);
    expect(delivered.sort()).toEqual(['key 0', 'key 1', 'key 2', 'other']);
    expect((await rows()).filter(({ key }) => key !== 'other')).toMatchObject(
      keys.map(() => ({ status: 'pending', attempts: 0, dueAt: heldUntil, error })),
    );

    delivered = [];
    answer = async () => ({ status: 'sent' });
    await sweepAfter(2);
    expect(delivered.sort()).toEqual(keys.sort());
  });

  test('a burst of new messages is sent three at a time', async () => {
    // Heard apart from the server's own listener, which does not know this channel.
    const events = new Events(services.log);
    const heard: ((notice: string) => void)[] = [];
    await events.listenTo({ listen: async (_: string, hear: any) => void heard.push(hear) } as any);
    deliverArrivals({ ...services, events });
    const ids = [];
    for (let n = 0; n < 12; n++) ids.push(await queue(`key ${n}`));
    server.advance(MINUTE);

    let open!: (outcome: Outcome) => void;
    const gate = new Promise<Outcome>((resolve) => (open = resolve));
    answer = () => gate;
    for (const id of ids) heard[0]!(JSON.stringify([outboxDue.name, [id]]));
    await eventually('three to begin', () => delivered.length >= 3);
    expect((await rows()).filter(({ status }) => status === 'sending')).toHaveLength(3);

    open({ status: 'sent' });
    await eventually('all to go', async () => (await rows()).every((row) => row.status === 'sent'));
    expect(delivered).toHaveLength(12);
  });

  test('a message whose sender has gone quiet becomes uncertain, and is not sent again', async () => {
    let finish!: (outcome: Outcome) => void;
    const begun = new Promise<void>((started) => {
      answer = () => new Promise((resolve) => ((finish = resolve), started()));
    });
    await queue('a');
    const stuck = sweepAfter(1);
    await begun;
    await sweepAfter(10);
    await sweepAfter(1000);
    expect(await rows()).toMatchObject([{ status: 'uncertain' }]);
    expect(delivered).toEqual(['a']);

    finish({ status: 'sent' });
    await stuck;
    expect(await rows()).toMatchObject([{ status: 'sent' }]);
  });
});
