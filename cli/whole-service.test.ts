/** The portal and the bundled server together, driven as a script would drive them. */
import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { WebSocket } from 'ws';
import { eventually } from '@/testing/network';
import { needs } from '@/testing/needs';
import { createTestDatabase, type TestDatabase } from '@/testing/postgres';
import { DEMO_PASSWORD, START_TIMEOUT_MS, startService, type Service } from '@/testing/service';

needs('postgres')('the demo', () => {
  let database: TestDatabase;
  let demo: Service;

  beforeAll(async () => {
    database = await createTestDatabase();
    demo = await startService('demo', {
      env: { DATABASE_URL: database.url, HRM_MAX_FILE_MB: '1' },
    });
  }, START_TIMEOUT_MS);
  afterAll(async () => {
    await demo.stop();
    await database.drop();
  });

  async function signIn(loginName: string) {
    const { origin } = demo;
    const reply = await fetch(`${origin}/hrmserver/sysUser/login`, {
      method: 'POST',
      headers: { origin, 'content-type': 'application/json' },
      body: JSON.stringify({ loginName, password: DEMO_PASSWORD }),
    });
    return { origin, cookie: reply.headers.getSetCookie()[0]!.split(';')[0]! };
  }

  async function upload(headers: Record<string, string>, name: string, content: string) {
    const body = new FormData();
    body.append('file', new Blob([content]), name);
    const reply = await fetch(`${demo.origin}/hrmserver/storage`, {
      method: 'POST',
      headers,
      body,
    });
    return reply.json();
  }

  test('prints its accounts and their password', () => {
    expect(demo.output()).toContain(DEMO_PASSWORD);
    for (const name of ['admin', 'hr', 'recruiter', 'finance', 'payroll', 'manager', 'staff']) {
      expect(demo.output()).toMatch(new RegExp(`^  ${name} `, 'm'));
    }
  });

  test.each(['简历 (终稿).txt', '100%.txt', 'a%2Fb;c#d?.txt', '...', '..;.txt'])(
    'a file named %s comes back, by range',
    async (name) => {
      const headers = await signIn('staff');
      const { data } = await upload(headers, name, '0123456789');
      const reply = await fetch(demo.origin + data.url, {
        headers: { ...headers, range: 'bytes=2-4' },
      });
      expect([reply.status, await reply.text()]).toEqual([206, '234']);
    },
  );

  test('a file far over the limit is refused in words, not by hanging up', async () => {
    const reply = await upload(await signIn('staff'), 'large.txt', 'x'.repeat(40 * 1024 * 1024));
    expect(reply).toMatchObject({ errno: 413, errmsg: expect.stringContaining('1 MB') });
  });

  test('the socket answers a ping, and closes at logout', async () => {
    const headers = await signIn('admin');
    const address = `${demo.origin.replace('http', 'ws')}/hrmserver/message-center/1`;
    const socket = new WebSocket(address, { headers });
    await once(socket, 'open');
    // Messages that were waiting for this person may come first.
    const heard: string[] = [];
    socket.on('message', (frame) => heard.push(String(frame)));
    socket.send('{"content":"ping"}');
    await eventually('a pong', () => heard.includes('pong'));

    const closed = once(socket, 'close');
    await fetch(`${demo.origin}/hrm/web/api/logout`, { method: 'POST', headers });
    await closed;
    const withOldCookie = await fetch(`${demo.origin}/hrmserver/sysUser`, { headers });
    expect(await withOldCookie.json()).toMatchObject({ errno: 501 });
  });
});
