import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { WebSocket } from 'ws';
import type { Client } from '@/hrmserver/testing/client';
import { PASSWORD, startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { SESSION_ENDED } from '@/lib/contract/messages';
import { needs } from '@/testing/needs';
import { DAY, MINUTE } from '../clock';
import { clearExpiredSessions } from './module';
import { sessions, users } from './tables';

needs('postgres')('signing in and sessions', () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server.stop());

  const tryLogin = (loginName: string, password: string, address = '192.0.2.1') =>
    server.visitor(address).call('POST /sysUser/login', { loginName, password });
  const errnoOf = async (client: Client) => (await client.call('GET /sysUser')).errno;
  const socketOf = (client: Client, userId = client.id) =>
    new WebSocket(`${server.url.replace('http', 'ws')}/message-center/${userId}`, {
      headers: { 'HRM-TOKEN': client.token },
    });

  test('a login name is taken in any case, and neither password nor token is stored', async () => {
    await server.addUser('mei');
    const mei = await server.signIn(' MEI ');
    expect(await mei.ok('GET /sysUser')).toMatchObject({ loginName: 'mei', roleList: ['staff'] });
    const stored = JSON.stringify([
      await server.db.select().from(sessions),
      await server.db.select().from(users),
    ]);
    expect(stored).toContain('$argon2id$');
    expect(stored).not.toContain(mei.token);
    expect(stored).not.toContain(PASSWORD);
  });

  test('a wrong password and an unknown name get the same answer', async () => {
    const wrong = await tryLogin('mei', 'not it');
    expect(wrong.errno).toBe(605);
    expect(await tryLogin('nobody', 'not it')).toEqual(wrong);
  });

  test('five wrong passwords lock that name at that address for 15 minutes', async () => {
    await server.addUser('lan');
    const tries = await Promise.all(Array.from({ length: 8 }, () => tryLogin('lan', 'not it')));
    expect(tries.map(({ errno }) => errno).sort()).toEqual([
      429, 429, 429, 605, 605, 605, 605, 605,
    ]);
    expect(await tryLogin('LAN', PASSWORD)).toMatchObject({
      errmsg: expect.stringContaining('15 min'),
    });
    server.advance(15 * MINUTE);
    expect((await tryLogin('lan', PASSWORD)).errno).toBe(0);
  });

  test('a locked address does not lock the owner out, but guessing from many does stop', async () => {
    await server.addUser('zhu');
    for (let n = 0; n < 30; n++) await tryLogin('zhu', 'not it', '192.0.2.9');
    expect((await tryLogin('zhu', PASSWORD)).errno).toBe(0);
    for (let n = 0; n < 20; n++) await tryLogin('zhu', 'not it', `198.51.100.${n}`);
    expect((await tryLogin('zhu', 'not it', '198.51.100.99')).errno).toBe(429);
  });

  test('right passwords sent together are never throttled', async () => {
    const tries = await Promise.all(Array.from({ length: 12 }, () => tryLogin('mei', PASSWORD)));
    expect(new Set(tries.map(({ errno }) => errno))).toEqual(new Set([0]));
  });

  test('use keeps a session alive, and background calls do not', async () => {
    const mei = await server.signIn('mei');
    server.advance(119 * MINUTE);
    expect(await errnoOf(mei)).toBe(0);
    server.advance(119 * MINUTE);
    const polled = await mei.fetch('/sysUser', { headers: { 'X-HRM-Background': '1' } });
    expect(await polled.json()).toMatchObject({ errno: 0 });
    server.advance(MINUTE);
    expect(await errnoOf(mei)).toBe(501);
  });

  test('a busy session still ends after seven days', async () => {
    const mei = await server.signIn('mei');
    const step = 112 * MINUTE;
    for (let passed = step; passed < 7 * DAY; passed += step) {
      server.advance(step);
      expect(await errnoOf(mei)).toBe(0);
    }
    server.advance(step);
    expect(await errnoOf(mei)).toBe(501);
  });

  test('logout ends that session and its socket, and no other', async () => {
    const [here, there] = [await server.signIn('mei'), await server.signIn('mei')];
    const socket = socketOf(here);
    await once(socket, 'open');
    socket.send(JSON.stringify({ content: 'ping' }));
    expect(String((await once(socket, 'message'))[0])).toBe('pong');

    const closed = once(socket, 'close');
    await here.ok('POST /sysUser/logout');
    expect((await closed)[0]).toBe(SESSION_ENDED);
    expect([await errnoOf(here), await errnoOf(there)]).toEqual([501, 0]);
  });

  test("a socket is refused for another's id, and closes when its session has idled out", async () => {
    const mei = await server.signIn('mei');
    await expect(once(socketOf(mei, 1), 'open')).rejects.toThrow('403');
    const socket = socketOf(mei);
    await once(socket, 'open');
    const closed = once(socket, 'close');
    server.advance(120 * MINUTE);
    await clearExpiredSessions.run(server.services);
    expect((await closed)[0]).toBe(SESSION_ENDED);
    await expect(once(socketOf(mei), 'open')).rejects.toThrow('401');
  });

  test('disabling an account ends its sessions for good', async () => {
    const [admin, ju] = [await server.signIn('admin'), await server.addUser('ju')];
    await admin.ok('PUT /sysUser/updateStatus', { id: ju.id, status: 'disabled' });
    expect(await errnoOf(ju)).toBe(501);
    expect((await tryLogin('ju', PASSWORD)).errmsg).toContain('disabled');
    expect((await tryLogin('ju', 'not it')).errmsg).not.toContain('disabled');
    await admin.ok('PUT /sysUser/updateStatus', { id: ju.id, status: 'active' });
    expect(await errnoOf(ju)).toBe(501);
    expect((await tryLogin('ju', PASSWORD)).errno).toBe(0);
  });

  test('changing the password needs the old one, and ends the other sessions', async () => {
    const here = await server.addUser('songbai01');
    const there = await server.signIn('songbai01');
    const change = (oldPassword: string, newPassword: string) =>
      here.call('POST /sysUser/changePassword', { oldPassword, newPassword });
    expect((await change('not it', 'a new password')).data.fields).toHaveProperty('oldPassword');
    expect((await change(PASSWORD, 'short')).data.fields).toHaveProperty('newPassword');
    expect((await change(PASSWORD, 'SongBai01')).data.fields).toHaveProperty('newPassword');
    expect((await change(PASSWORD, '新的密码 with spaces ')).errno).toBe(0);
    expect([await errnoOf(here), await errnoOf(there)]).toEqual([0, 501]);
    expect((await tryLogin('songbai01', PASSWORD)).errno).toBe(605);
    expect((await tryLogin('songbai01', '新的密码 with spaces ')).errno).toBe(0);
  });
});
