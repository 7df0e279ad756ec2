import { afterAll, afterEach, beforeAll, beforeEach, expect, jest, test } from '@jest/globals';
import {
  sendJson,
  STAND_IN_TOKEN,
  startStandInServer,
  type StandInServer,
} from '@/testing/stand-in-server';
import { logout } from '../logout';
import { proxy } from '../proxy/proxy';
import { readSession } from '../session';
import { portalSettings, type CentralSettings } from '../settings';
import { configurePortal, cookieHeader, EXISTING, ORIGIN } from '../testing/portal';
import { afterCentralLogout, finishCentralSignOn } from './central';
import { start } from './sign-on';

const CENTRAL: CentralSettings = {
  loginUrl: 'http://sso.test/#/login?app=hr',
  logoutUrl: 'http://sso.test/logout',
  returnParameter: 'back',
  token: { parameter: 'token', cookie: 'OLD-TOKEN' },
  providerToken: { parameter: 'ticket', cookie: 'SSO' },
  providerHeader: 'X-Sso-Token',
};
const PROVIDER_TOKEN = 'token-of-the-provider';
const errorPage = (cause: string) => `/hrm/web/auth-redirect?error=${cause}`;

let server: StandInServer;
beforeAll(async () => void (server = await startStandInServer()));
afterAll(() => server.stop());
afterEach(() => void jest.restoreAllMocks());
beforeEach(() => {
  server.reset();
  configurePortal({
    serverUrl: server.url,
    existing: EXISTING,
    sso: 'token',
    central: CENTRAL,
    cookieName: 'PORTAL',
  });
});

async function setOut() {
  const reply = await start(new Request(`${ORIGIN}/hrm/web/api/sso/start?to=/meeting/record`));
  const [page, back] = reply.headers.get('location')!.split('&back=');
  expect(page).toBe(CENTRAL.loginUrl);
  return { back: decodeURIComponent(back!), cookie: cookieHeader(reply.headers.getSetCookie()) };
}

async function comeBack(address: string, cookie: string) {
  const reply = await finishCentralSignOn(
    new Request(address, { headers: { cookie } }),
    portalSettings().central!,
  );
  return {
    location: reply.headers.get('location'),
    cookie: cookieHeader(reply.headers.getSetCookie()),
  };
}

async function signOn(answer = `&token=${encodeURIComponent(STAND_IN_TOKEN)}`, cookies = '') {
  const { back, cookie } = await setOut();
  return comeBack(back + answer, `${cookie}; ${cookies}`);
}

async function leave(cookie: string, body = {}) {
  const request = new Request(`${ORIGIN}/hrm/web/api/logout`, {
    method: 'POST',
    headers: { cookie, origin: ORIGIN },
    body: JSON.stringify(body),
  });
  return ((await (await logout(request)).json()) as any).data.redirect;
}

test.each([
  ['parameters', `&token=${encodeURIComponent(STAND_IN_TOKEN)}&ticket=${PROVIDER_TOKEN}`, ''],
  ['parameters added carelessly', `?token=${STAND_IN_TOKEN}&ticket=${PROVIDER_TOKEN}`, ''],
  ['cookies', '', `OLD-TOKEN=${STAND_IN_TOKEN}; SSO=${PROVIDER_TOKEN}`],
])(
  'both tokens in %s are confirmed, sealed, sent as headers and never shown',
  async (_how, answer, cookies) => {
    const { location, cookie } = await signOn(answer, cookies);
    expect(location).toBe('/hrm/web/meeting/record');
    expect(cookie).toMatch(/^PORTAL=/);
    expect(cookie).not.toContain(PROVIDER_TOKEN);

    server.on('/echo', ({ headers }, response) => sendJson(response, { errno: 0, data: headers }));
    const reply = await proxy(
      new Request(`${ORIGIN}/hrmserver/echo`, { headers: { cookie, 'x-sso-token': 'made-up' } }),
    );
    expect(server.requests.at(-1)!.headers).toMatchObject({
      'hrm-token': STAND_IN_TOKEN,
      'x-sso-token': PROVIDER_TOKEN,
    });
    expect(((await reply.json()) as any).data).toMatchObject({
      'hrm-token': expect.stringMatching(/^\*+$/),
      'x-sso-token': expect.stringMatching(/^\*+$/),
    });
  },
);

test("the provider's token may come alone", async () => {
  server.on('/sysUser', ({ headers }, response) =>
    sendJson(
      response,
      headers['x-sso-token'] && !('hrm-token' in headers)
        ? { errno: 0, data: { id: 7 } }
        : { errno: 501 },
    ),
  );
  const { cookie } = await signOn(`&ticket=${PROVIDER_TOKEN}`);
  expect(await readSession(new Headers({ cookie }))).toMatchObject({
    providerToken: PROVIDER_TOKEN,
  });
});

test('a state works once, and only in the browser that it was given to', async () => {
  const [mine, theirs] = [await setOut(), await setOut()];
  const answer = `&token=${encodeURIComponent(STAND_IN_TOKEN)}`;
  const refused = { location: errorPage('expired'), cookie: '' };
  expect(await comeBack(theirs.back + answer, mine.cookie)).toEqual(refused);
  expect(await comeBack(`${ORIGIN}/hrm/web/auth-redirect?${answer}`, mine.cookie)).toEqual(refused);
  expect(server.requests).toEqual([]);
  expect((await comeBack(mine.back + answer, mine.cookie)).location).toBe(
    '/hrm/web/meeting/record',
  );
  expect(await comeBack(mine.back + answer, mine.cookie)).toEqual(refused);
});

test('no token, a refused one and a failing server each end on a page that waits', async () => {
  expect(await signOn('')).toEqual({ location: errorPage('provider'), cookie: '' });
  expect(await signOn('&token=a%0Ab')).toEqual({ location: errorPage('provider'), cookie: '' });
  expect(await signOn('&token=wrong')).toEqual({ location: errorPage('refused'), cookie: '' });
  server.on('/sysUser', (_request, response) =>
    response.writeHead(502).end('<html>Bad Gateway</html>'),
  );
  expect(await signOn()).toEqual({ location: errorPage('failed'), cookie: '' });
});

test('a session that a page gives up on signs on again only if it has lasted and really ended', async () => {
  const { cookie } = await signOn();
  const giveUp = () => leave(cookie, { remember: '/index' });
  const end = () =>
    server.on('/sysUser', (_request, response) => sendJson(response, { errno: 501 }));
  end();
  expect(await giveUp()).toBe(errorPage('refused'));
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 120_000);
  expect(await giveUp()).toBe('/hrm/web/api/sso/start');
  server.reset();
  expect(await giveUp()).toBe(errorPage('refused'));
});

test('logout goes to the central page, which returns to the logout address', async () => {
  const endpoint = `${ORIGIN}/hrm/web/api/logout`;
  expect(await leave((await signOn()).cookie)).toBe(
    `http://sso.test/logout?back=${encodeURIComponent(endpoint)}`,
  );
  const next = (address: string) =>
    afterCentralLogout(new Request(address)).headers.get('location');
  expect([next(endpoint), next(`${endpoint}?token=new`)]).toEqual([
    '/hrm/web/login',
    '/hrm/web/api/sso/start',
  ]);
});
