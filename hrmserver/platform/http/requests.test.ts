import { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Client } from '@/hrmserver/testing/client';
import { PASSWORD, startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { createApp } from './app';
import { MOST_WAITING } from './overload';

needs('postgres')('reading requests', () => {
  let server: TestServer;
  let admin: Client;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
  });
  afterAll(() => server.stop());

  const post = async (body: string | Uint8Array<ArrayBuffer>, type = 'application/json') => {
    const init = { method: 'POST', body, headers: { 'Content-Type': type } };
    return (await server.visitor().fetch('/sysUser/login', init)).json();
  };

  test('each field at fault is named, in the language asked for', async () => {
    const form = { loginName: 'has space', email: 'nope', roleIds: ['x'] };
    expect((await admin.call('POST /sysUser/create', form)).data.fields).toEqual({
      loginName: 'Can have only letters, digits and . _ @ -',
      name: 'Is required',
      email: 'Is not a mail address',
      'roleIds.0': 'Must be a whole number',
    });
    expect(await admin.speaking('zh-CN').call('GET /sysUser/page', { limit: 1001 })).toMatchObject({
      errno: 402,
      errmsg: 'limit：不能大于 1000',
    });
  });

  test('calls past those that may wait are refused first, and later ones are served', async () => {
    const app = createApp(server.services);
    const answers: any[] = [];
    const ask = async () => {
      const incoming = Object.assign(new IncomingMessage(new Socket()), { method: 'GET' });
      incoming.push(null);
      const headers = { 'HRM-TOKEN': admin.token, 'Accept-Language': 'en' };
      const outgoing = { writeHead() {}, end: (text: string) => answers.push(JSON.parse(text)) };
      await app.request('/hrmserver/sysMessage/unreadCount', { headers }, { incoming, outgoing });
    };
    await Promise.all(Array.from({ length: MOST_WAITING + 2 }, ask));
    await ask();
    const tooBusy = { errno: 502, errmsg: expect.stringContaining('too busy') };
    expect(answers.slice(0, 2)).toMatchObject([tooBusy, tooBusy]);
    expect(answers.filter(({ errno }) => errno === 0)).toHaveLength(MOST_WAITING + 1);
  });

  test('fields left blank count as absent', async () => {
    const page = await admin.ok('GET /sysUser/page', { deptId: '', status: '', page: '' });
    expect(page).toMatchObject({ page: 1, limit: 20, total: 1, pages: 1 });
  });

  test('a body may be a form, or JSON under the form type', async () => {
    const credentials = { loginName: 'admin', password: PASSWORD };
    const form = 'application/x-www-form-urlencoded';
    expect(await post(new URLSearchParams(credentials).toString(), form)).toMatchObject({
      errno: 0,
    });
    expect(await post(JSON.stringify(credentials), form)).toMatchObject({ errno: 0 });
  });

  test.each([
    ['{"loginName":', 402, 'not valid JSON'],
    ['[1]', 402, 'must be a JSON object'],
    [new Uint8Array([0x7b, 0xd6, 0xd0, 0x7d]), 402, 'not UTF-8'],
    [JSON.stringify({ loginName: 'a\0', password: 'x' }), 402, 'loginName: Cannot contain the NUL'],
    [`{"loginName":${'['.repeat(49)}${']'.repeat(49)}}`, 402, 'loginName: Must be text'],
    [`{"loginName":${'['.repeat(50)}${']'.repeat(50)}}`, 413, 'more than 50 levels'],
    [`{"a":[${'0,'.repeat(100_000)}0]}`, 413, 'more than 100000 values'],
    [JSON.stringify({ a: '\\', b: '"[,'.repeat(100_001) }), 402, 'loginName: Is required'],
    [JSON.stringify({ loginName: 'x'.repeat(1_100_000) }), 413, 'larger than 1 MB'],
  ])('a bad body is refused with its cause (%#)', async (body, errno, cause) => {
    expect(await post(body)).toMatchObject({ errno, errmsg: expect.stringContaining(cause) });
  });

  test('a reply holds only what its schema declares', async () => {
    expect(Object.keys(await admin.ok('GET /sysUser')).sort()).toEqual([
      'avatarUrl',
      'email',
      'id',
      'loginName',
      'name',
      'permissions',
      'roleList',
    ]);
    expect(JSON.stringify(await admin.ok('GET /sysUser/page'))).not.toContain('argon2');
  });

  test('an unknown call is a 404', async () => {
    expect((await admin.fetch('/nothing/here')).status).toBe(404);
  });
});
