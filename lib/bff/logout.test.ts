import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { sendJson, startStandInServer, type StandInServer } from '@/testing/stand-in-server';
import { logout } from './logout';
import { EXISTING, configurePortal, ORIGIN, sealedCookie } from './testing/portal';

const PROVIDER_PAGE = 'https://id.corp.test/logout';
let server: StandInServer;

beforeAll(async () => void (server = await startStandInServer()));
afterAll(() => server.stop());
beforeEach(() => {
  server.reset();
  server.on('/sysUser/logout', (_, response) =>
    sendJson(response, { errno: 0, data: { providerLogoutUrl: PROVIDER_PAGE } }),
  );
  configurePortal({ serverUrl: server.url, sso: 'oidc' });
});

async function logOut(body: object, via: 'password' | 'sign-on' = 'sign-on', origin = ORIGIN) {
  const headers = { origin, cookie: await sealedCookie('the-token', via) };
  const request = new Request(ORIGIN, { method: 'POST', headers, body: JSON.stringify(body) });
  const reply = await logout(request);
  const { data } = await reply.json();
  return { status: reply.status, next: data?.redirect, cookies: reply.headers.getSetCookie() };
}

test("leaving ends the session, clears the cookie and leads to the provider's logout", async () => {
  const { next, cookies } = await logOut({});
  expect(next).toBe(PROVIDER_PAGE);
  expect(cookies[0]).toMatch(/^HRM-TOKEN=; Max-Age=0/);
  expect(server.requests[0]!.headers['hrm-token']).toBe('the-token');
});

test('an ended session remembers the address, and signs in again the way it began', async () => {
  server.on('/sysUser/logout', (_, response) => sendJson(response, { errno: 501 }));
  const { next, cookies } = await logOut({ remember: '/sendList/1?page=2' });
  expect(next).toBe('/hrm/web/api/sso/start');
  expect(decodeURIComponent(cookies[1]!)).toContain('=/hrm/web/sendList/1?page=2; Max-Age=120');
  expect((await logOut({ remember: '/index' }, 'password')).next).toBe('/hrm/web/login');
});

test('a page that gives up on a live sign-on session cannot start a loop', async () => {
  expect((await logOut({ remember: '/index' })).next).toBe('/hrm/web/auth-redirect?error=failed');
});

test('the cookie is cleared even when the server is down', async () => {
  configurePortal({ serverUrl: undefined });
  const { next, cookies } = await logOut({});
  expect([next, cookies[0]]).toEqual(['/hrm/web/login', expect.stringContaining('Max-Age=0')]);
});

test('an existing server, which has no logout call, is not asked', async () => {
  configurePortal({ serverUrl: server.url, existing: EXISTING });
  expect((await logOut({}, 'password')).next).toBe('/hrm/web/login');
  expect(server.requests).toEqual([]);
});

test('another site cannot log anyone out', async () => {
  expect(await logOut({}, 'password', 'http://other.test')).toMatchObject({
    status: 403,
    cookies: [],
  });
});
