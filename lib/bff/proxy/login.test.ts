import { randomBytes } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { sendJson, STAND_IN_TOKEN } from '@/testing/stand-in-server';
import { cookieHeader } from '../testing/portal';
import { runningPortal } from '../testing/running-portal';

const TRACKER = 'https://issues.corp.test/board?team=1';
const rig = runningPortal({ HRM_ISSUE_TRACKER_MAP: `Tester=${TRACKER}` });

function answerLoginWith(envelope: unknown) {
  rig.server.on('/sysUser/login', (_, response) => sendJson(response, envelope));
}

async function tokenSentWith(setCookies: string[] | undefined) {
  await rig.send('/hrmserver/echo', { headers: { cookie: cookieHeader(setCookies!) } });
  return rig.server.requests.at(-1)!.headers['hrm-token'];
}

test.each([
  '/sysUser/login',
  '/SYSUSER/Login',
  '//sysUser///login',
  '/sysUser/%6cogin',
  '/sysUser/%256cogin',
  '/sysUser/login/',
  '/sysUser;a/login;x',
  '/sysUser/;/login%20',
  '/sysUser/login.json?a=1',
])('signing in at %s seals the token and gives none', async (path) => {
  const reply = await rig.signIn('wang', `/hrmserver${path}`);
  expect(reply.json()).toEqual({ errno: 0, data: { redirect: '/hrm/web/' } });
  expect(decodeURIComponent(JSON.stringify(reply.headers))).not.toContain(STAND_IN_TOKEN);
  expect(await tokenSentWith(reply.headers['set-cookie'])).toBe(STAND_IN_TOKEN);
});

test('the login call is not passed on under another method', async () => {
  expect((await rig.send('/hrmserver/sysUser/login?loginName=a&password=b')).status).toBe(404);
  expect(rig.server.requests).toEqual([]);
});

test('the cookie is closed to scripts, and lasts 8 hours before an existing server', async () => {
  const [session, loginName] = (await rig.signIn('王小明')).headers['set-cookie']!;
  expect(session).toMatch(/^HRM-TOKEN=[^;]+; Max-Age=28800; Path=\/; HttpOnly; SameSite=Lax$/);
  expect(decodeURIComponent(loginName!)).toMatch(/^HRM-OLD-LOGIN-NAME=王小明;/);
});

test('a token that is the whole of data, and too long for one cookie, works', async () => {
  const token = randomBytes(6000).toString('hex');
  answerLoginWith({ errno: 0, data: token });
  const cookies = (await rig.signIn()).headers['set-cookie']!;
  expect(Math.max(...cookies.map((cookie) => cookie.length))).toBeLessThan(4096);
  expect(await tokenSentWith(cookies)).toBe(token);
});

test('a refusal is passed on without any token that came with it', async () => {
  answerLoginWith({ errno: 602, errmsg: '密码已过期', data: { token: STAND_IN_TOKEN } });
  const reply = await rig.signIn();
  expect(reply.json()).toEqual({ errno: 602, errmsg: '密码已过期' });
  expect(reply.headers).not.toHaveProperty('set-cookie');
});

test.each([{ errno: 0, data: {} }, '<html>Bad gateway</html>'])(
  'the reply %j signs nobody in',
  async (envelope) => {
    answerLoginWith(envelope);
    expect((await rig.signIn()).status).toBe(502);
  },
);

test.each([
  ['not JSON', 'loginName=a', 400],
  ['too long', JSON.stringify({ loginName: 'a'.repeat(70_000) }), 413],
])('a body that is %s is refused', async (_, body, status) => {
  const reply = await rig.send('/hrmserver/sysUser/login', { method: 'POST', body });
  expect(reply.status).toBe(status);
});

test('signing in leads back to the page that was asked for', async () => {
  const deepLink = '/hrm/web/receive/hr?id=12';
  const visit = await rig.send(deepLink, { headers: { cookie: undefined } });
  expect(visit.headers.location).toBe('/hrm/web/login');
  const reply = await rig.signIn('wang', undefined, cookieHeader(visit.headers['set-cookie']!));
  expect(reply.json().data.redirect).toBe(deepLink);
});

test('a login name in the issue tracker map is sent there', async () => {
  expect((await rig.signIn('tester')).json().data.redirect).toBe(TRACKER);
});
