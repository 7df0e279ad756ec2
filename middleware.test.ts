import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { NextRequest } from 'next/server';
import { configurePortal, ORIGIN, sealedCookie } from '@/lib/bff/testing/portal';
import { STAND_IN_TOKEN, startStandInServer, type StandInServer } from '@/testing/stand-in-server';
import { middleware } from './middleware';

let server: StandInServer;
beforeAll(async () => void (server = await startStandInServer()));
afterAll(() => server.stop());
beforeEach(() => configurePortal({ serverUrl: server.url }));

async function visit(path: string, headers: Record<string, string> = {}) {
  const nextConfig = { basePath: '/hrm/web' };
  const reply = await middleware(
    new NextRequest(`${ORIGIN}/hrm/web${path}`, { headers, nextConfig }),
  );
  return {
    sentTo: reply.headers.get('location')?.replace(ORIGIN, ''),
    cookies: reply.headers.getSetCookie().map(decodeURIComponent),
    header: (name: string) => reply.headers.get(name),
    requestHeader: (name: string) => reply.headers.get(`x-middleware-request-${name}`),
  };
}

describe('signed out', () => {
  test.each([
    '/login',
    '/entryLogin',
    '/entryDetail',
    '/entryInfo',
    '/auth-redirect',
    '/bind',
    '/resetPassword?token=t',
    '/forgetPwdToReset',
    '/forgetPwd/',
    '/open/greeting/1',
    '/api/health',
    '/api/sso/callback',
    '/logo.svg',
  ])('%s opens', async (path) => expect((await visit(path)).sentTo).toBeUndefined());

  test.each(['/', '/index', '/resetPwd', '/login/more', '/loginx', '/opening', '/api/x', '/a.svg'])(
    '%s leads to the sign-in page',
    async (path) => expect((await visit(path)).sentTo).toBe('/hrm/web/login'),
  );

  test('the mail screen opens only where it is embedded, and alone may be framed', async () => {
    configurePortal({ embedOrigins: ['https://ats.corp.test'] });
    const path = '/email/external/view';
    expect((await visit(path)).sentTo).toBe('/hrm/web/login');
    expect((await visit(path, { 'sec-fetch-dest': 'iframe' })).sentTo).toBeUndefined();
    const policyOf = async (address: string) =>
      (await visit(address)).header('content-security-policy');
    expect(await policyOf(`${path}?embed=1`)).toMatch(
      /frame-ancestors 'self' https:..ats.corp.test$/,
    );
    expect(await policyOf('/login?embed=1')).toMatch(/frame-ancestors 'none'$/);
  });

  test('with a provider, a page leads to sign-on, and the password form stays open', async () => {
    configurePortal({ sso: 'oidc' });
    expect((await visit('/index')).sentTo).toBe('/hrm/web/api/sso/start');
    expect((await visit('/login')).sentTo).toBeUndefined();
  });

  test('the address is remembered, with its query, for two minutes', async () => {
    const { cookies } = await visit('/receive/hr?id=3');
    expect(cookies).toEqual([expect.stringContaining('=/hrm/web/receive/hr?id=3; Max-Age=120;')]);
  });

  test("a page's missing picture does not replace the remembered address", async () => {
    expect((await visit('/a.png', { accept: 'image/webp,*/*' })).cookies).toEqual([]);
  });
});

describe('with a seal', () => {
  test('a page gets a nonce of its own and its address, whatever the browser claims', async () => {
    const cookie = await sealedCookie(STAND_IN_TOKEN);
    const page = await visit('/receive/hr?id=3', { cookie, 'x-nonce': 'x', 'x-hrm-address': '/x' });
    const nonce = page.requestHeader('x-nonce');
    expect(page.header('content-security-policy')).toContain(`script-src 'nonce-${nonce}'`);
    expect(page.header('cache-control')).toBe('private, no-store');
    expect(page.requestHeader('x-hrm-address')).toBe('/receive/hr?id=3');
    expect(['x', (await visit('/index', { cookie })).requestHeader('x-nonce')]).not.toContain(
      nonce,
    );
  });

  test('the sign-in page leads home', async () => {
    const cookie = await sealedCookie(STAND_IN_TOKEN);
    expect((await visit('/login', { cookie })).sentTo).toBe('/hrm/web/');
  });

  test('the sign-in page opens, and drops the seal, once its session has ended', async () => {
    const page = await visit('/login', { cookie: await sealedCookie('an-ended-token') });
    expect(page.sentTo).toBeUndefined();
    expect(page.cookies).toEqual([expect.stringMatching(/^HRM-TOKEN=; Max-Age=0/)]);
  });

  test('the sign-in page opens, and keeps the seal, while the server is down', async () => {
    configurePortal({ serverUrl: undefined });
    const page = await visit('/login', { cookie: await sealedCookie(STAND_IN_TOKEN) });
    expect([page.sentTo, page.cookies]).toEqual([undefined, []]);
  });
});
