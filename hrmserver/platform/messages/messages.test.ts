import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { and, eq, isNull } from 'drizzle-orm';
import type { Client } from '@/hrmserver/testing/client';
import { listen } from '@/hrmserver/testing/listener';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { DAY, MINUTE } from '../clock';
import { clearOldMessages } from './module';
import { messages } from './tables';

const ALL_BUT_INTERVALS = [
  'Date',
  'hrtime',
  'nextTick',
  'performance',
  'queueMicrotask',
  'setImmediate',
  'clearImmediate',
  'setTimeout',
  'clearTimeout',
] as const;

needs('postgres')('messages', () => {
  let server: TestServer, hr: Client;
  beforeAll(async () => {
    server = await startTestServer();
    hr = await server.addUser('hr', ['hr']);
  });
  afterAll(() => server.stop());

  const send = (to: Client, content: string, more = {}) =>
    hr.ok('POST /sysMessage/send', { userIds: [to.id], content, ...more });
  const confirmedFor = (person: Client) =>
    eventually('the confirmation', async () => {
      const isWaiting = and(eq(messages.userId, person.id), isNull(messages.deliveredAt));
      return (await server.db.$count(messages, isWaiting)) === 0;
    });
  const contents = (socket: { messages: any[] }) => socket.messages.map(({ content }) => content);

  test('a message reaches its person at once, on another node too, and nobody else', async () => {
    const [mei, lan] = [await server.addUser('mei'), await server.addUser('lan')];
    const node = await server.startNode();
    const meis = await listen(`http://127.0.0.1:${node.port}/hrmserver`, mei);
    const lans = await listen(server.url, lan);
    await send(mei, '<b>for mei</b>', { title: 'Hello', type: 'error' });
    expect(await meis.message('for mei')).toMatchObject({ title: 'Hello', type: 'error' });
    await meis.refresh('GET /sysMessage/unreadCount');
    await send(lan, 'for lan');
    expect(await lans.message('for lan')).not.toHaveProperty('type');
    expect(contents(lans)).toEqual(['for lan']);
    await node.stop();
  });

  test('what was sent while offline arrives afterwards, once', async () => {
    const zhu = await server.addUser('zhu');
    await send(zhu, 'one');
    await send(zhu, 'two');
    const first = await listen(server.url, zhu);
    await confirmedFor(zhu);
    expect(contents(first)).toEqual(['one', 'two']);
    first.close();

    const second = await listen(server.url, zhu);
    await send(zhu, 'three');
    await second.message('three');
    expect(contents(second)).toEqual(['three']);
  });

  test('what went into a dead connection is sent again on the next', async () => {
    const ju = await server.addUser('ju');
    const dead = await listen(server.url, ju, { autoPong: false });
    await send(ju, 'lost');
    await send(ju, 'lost too');
    await dead.message('lost too');
    expect(contents(dead)).toEqual(['lost', 'lost too']);
    dead.close();
    await (await listen(server.url, ju)).message('lost too');
  });

  test('each minute every socket gets what no event told of, and a dead one is dropped', async () => {
    const people = [
      await server.addUser('fen'),
      await server.addUser('gui'),
      await server.addUser('he'),
    ];
    jest.useFakeTimers({ doNotFake: [...ALL_BUT_INTERVALS] });
    const node = await server.startNode();
    try {
      const url = `http://127.0.0.1:${node.port}/hrmserver`;
      const sockets = await Promise.all(people.map((person) => listen(url, person)));
      const dead = await listen(url, await server.addUser('ku'), { autoPong: false });
      const hearAll = async (key: string) => {
        const text = { zh: key, en: key };
        const message = {
          key,
          type: 'info' as const,
          title: text,
          content: text,
          createdAt: server.services.clock.now(),
        };
        await server.db
          .insert(messages)
          .values(people.map(({ id }) => ({ ...message, userId: id })));
        jest.advanceTimersByTime(MINUTE);
        for (const socket of sockets) await socket.message(key);
        for (const person of people) await confirmedFor(person);
      };
      await hearAll('first');
      expect(dead.isOpen()).toBe(true);
      await hearAll('second');
      await eventually('the dead socket to close', () => !dead.isOpen());
      expect(sockets.map(contents)).toEqual(people.map(() => ['first', 'second']));
    } finally {
      await node.stop().finally(() => jest.useRealTimers());
    }
  });

  test('each person lists, counts and marks only their own', async () => {
    const [song, bai] = [await server.addUser('song'), await server.addUser('bai')];
    for (const content of ['年会通知', '体检通知', '停电通知']) await send(song, content);
    const { list } = await song.ok('GET /sysMessage/page', { keyword: '体检' });
    expect(list).toMatchObject([{ content: '体检通知', senderName: 'hr', isRead: false }]);
    expect((await bai.ok('GET /sysMessage/page')).total).toBe(0);

    await bai.ok('POST /sysMessage/read', { ids: [list[0].id], all: true });
    await song.ok('POST /sysMessage/read', {});
    expect(await song.ok('GET /sysMessage/unreadCount')).toBe(3);
    await song.ok('POST /sysMessage/read', { ids: [list[0].id] });
    expect((await song.ok('GET /sysMessage/page', { status: 'unread' })).total).toBe(2);
    await song.ok('POST /sysMessage/read', { all: true });
    expect(await song.ok('GET /sysMessage/unreadCount')).toBe(0);
  });

  test('a message to everyone goes once however often it is asked for, and one to nobody is refused', async () => {
    const request = { everyone: true, content: 'to all', requestKey: 'k' };
    const { recipients } = await hr.ok('POST /sysMessage/send', request);
    await hr.ok('POST /sysMessage/send', request);
    expect(recipients).toBe((await hr.ok('GET /sysUser/dropSelectUser')).total);
    expect((await hr.ok('GET /sysMessage/page', { keyword: 'to all' })).total).toBe(1);
    expect((await hr.call('POST /sysMessage/send', { content: 'x' })).data.fields).toHaveProperty(
      'userIds',
    );
  });

  test('messages are kept for 180 days', async () => {
    server.advance(180 * DAY);
    await clearOldMessages.run(server.services);
    expect(await server.db.$count(messages)).toBeGreaterThan(0);
    server.advance(1);
    await clearOldMessages.run(server.services);
    expect(await server.db.$count(messages)).toBe(0);
  });
});
