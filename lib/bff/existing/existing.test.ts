import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import {
  sendJson,
  STAND_IN_TOKEN,
  startStandInServer,
  type StandInServer,
} from '@/testing/stand-in-server';
import { askServer } from '../ask-server';
import { movedAddress } from '../pages/moved-address';
import { proxy } from '../proxy/proxy';
import { configurePortal, EXISTING, ORIGIN, sealedCookie } from '../testing/portal';

const CALLS = {
  welfareList: 'POST /wish/page',
  welfareGet: 'GET /wish/get?id={id}',
  welfareUpdate: 'POST /wish/update/{id}',
  welfareDelete: 'POST /wish/delete/{id}',
  mailDraft: 'GET /mail/draft?kind=x',
};

let server: StandInServer, store: StandInServer, unnamed: StandInServer;
const originOf = ({ url }: StandInServer) => new URL(url).origin;
const through = (address: string) =>
  `/hrm/web/hrmserver/storage/remote/${address.replace('://', '/')}`;

beforeAll(async () => {
  [server, store, unnamed] = [
    await startStandInServer(),
    await startStandInServer(),
    await startStandInServer(),
  ];
});
afterAll(() => Promise.all([server, store, unnamed].map((one) => one.stop())));
beforeEach(() => {
  for (const one of [server, store, unnamed]) one.reset();
  const filePrefixes = [`${originOf(server)}/`, `${originOf(store)}/bucket/`];
  configurePortal({ serverUrl: server.url, existing: { ...EXISTING, calls: CALLS, filePrefixes } });
});

async function send(method: string, path: string, json?: string, cookie?: string) {
  const headers = {
    origin: ORIGIN,
    cookie: cookie ?? (await sealedCookie(STAND_IN_TOKEN)),
    ...(json && {
      'content-type': 'application/json',
      'content-length': String(Buffer.byteLength(json)),
    }),
  };
  return proxy(new Request(ORIGIN + path, { method, headers, body: json }));
}

test.each([
  [
    'GET /welfareWish/list?page=2&type=1',
    undefined,
    'POST /wish/page?page=2&type=1',
    '{"page":"2","type":"1"}',
  ],
  ['GET /welfareWish/90071992547409930', undefined, 'GET /wish/get?id=90071992547409930', ''],
  [
    'PUT /welfareWish',
    '{"id":"../7","title":"春节"}',
    'POST /wish/update/7',
    '{"id":"../7","title":"春节"}',
  ],
  ['DELETE /welfareWish/7', undefined, 'POST /wish/delete/7', '{"id":"7"}'],
  [
    'POST /email/external/getNeedInfo',
    '{"type":"a b","id":null}',
    'GET /mail/draft?kind=x&type=a+b',
    '',
  ],
  [
    'GET /welfareWishContentTemplate/list?a=%20',
    undefined,
    'GET /welfareWishContentTemplate/list?a=%20',
    '',
  ],
])('%s goes where the map says', async (route, json, arrival, body) => {
  const [method, path] = route.split(' ');
  const reply = await send(method!, `/hrmserver${path}`, json);
  const arrived = server.requests.at(-1)!;
  expect(`${arrived.method} ${arrived.url!.slice('/hrmserver'.length)}`).toBe(arrival);
  expect(((await reply.json()) as any).data).toBe(body);
});

test('file addresses of the named hosts are rewritten on the way in, and restored on the way out', async () => {
  const [file, other] = [`${originOf(store)}/bucket/简历.pdf`, `${originOf(store)}/bucket2/a.pdf`];
  const stored = {
    files: `${file}|${other}`,
    html: `<img src="${file}"><a href="http://kk.test/?url=${file}">`,
  };
  server.on('/mail', (_request, response) => {
    response.setHeader('content-type', 'application/json;charset=UTF-8');
    response.end(JSON.stringify({ errno: 0, data: stored }).replaceAll('/', '\\/'));
  });
  const { data } = (await (await send('GET', '/hrmserver/mail')).json()) as any;
  expect(data).toEqual({
    files: `${through(file)}|${other}`,
    html: `<img src="${through(file)}"><a href="http://kk.test/?url=${file}">`,
  });

  let saved = '';
  server.on('/save', async (request, response) => {
    saved = String(Buffer.concat(await request.toArray()));
    sendJson(response, { errno: 0 });
  });
  await send(
    'POST',
    `/hrmserver/save?resource=${encodeURIComponent(through(file))}`,
    JSON.stringify({ ...data, whole: ORIGIN + through(file) }),
  );
  expect(JSON.parse(saved)).toEqual({ ...stored, whole: file });
  expect(server.requests.at(-1)!.url).toBe(`/hrmserver/save?resource=${encodeURIComponent(file)}`);
});

test('an id too long for a browser arrives whole, as text', async () => {
  server.on('/ids', (_request, response) => {
    response.setHeader('content-type', 'application/json');
    response.end(
      '{"errno":0,"data":[1790071992547409931,7,0.12345678901234567,"a\\":1790071992547409931"]}',
    );
  });
  const { data } = await askServer('GET', '/ids', { caller: new Headers() });
  expect(data).toEqual(['1790071992547409931', 7, 0.12345678901234566, 'a":1790071992547409931']);
});

test('a file is fetched from a named host alone, and only the server gets the token', async () => {
  const status = async (address: string, method = 'GET', cookie?: string) =>
    (await send(method, through(address), undefined, cookie)).status;
  expect(await status(`${server.url}/storage/a.png?v=1`)).toBe(200);
  expect(server.requests.at(-1)).toMatchObject({
    url: '/hrmserver/storage/a.png?v=1',
    headers: { 'hrm-token': STAND_IN_TOKEN },
  });
  const reply = await send('GET', through(`${originOf(store)}/bucket/a.html`));
  expect(reply.headers.get('content-security-policy')).toContain('sandbox');
  expect(store.requests.at(-1)!.headers).not.toHaveProperty('hrm-token');

  expect(await status(`${originOf(store)}/bucket/a.png`, 'GET', '')).toBe(401);
  expect(await status(`${originOf(store)}/bucket/a.png`, 'POST')).toBe(404);
  for (const address of [
    `${originOf(unnamed)}/bucket/a.png`,
    `${originOf(store)}/other/a.png`,
    `${originOf(store)}@${new URL(unnamed.url).host}/bucket/a.png`,
    `${server.url}/common/download?fileName=a&delete=true`,
    `${server.url}/sysUser/login?loginName=a`,
  ]) {
    expect(await status(address)).toBe(404);
  }
  expect(await status(`${originOf(store)}/bucket/..%2fother/a.png`)).toBe(400);
  expect([server, store, unnamed].map(({ requests }) => requests.length)).toEqual([1, 1, 0]);
});

test('a redirect is passed to the browser, and never followed', async () => {
  for (const [target, expected] of [
    [`${originOf(store)}/bucket/b.png`, through(`${originOf(store)}/bucket/b.png`)],
    [`${unnamed.url}/b.png`, `${unnamed.url}/b.png`],
  ]) {
    server.on('/a.png', (_request, response) =>
      response.writeHead(302, { location: target }).end(),
    );
    expect((await send('GET', through(`${server.url}/a.png`))).headers.get('location')).toBe(
      expected,
    );
  }
  expect([store.requests, unnamed.requests]).toEqual([[], []]);
});

test("a private authority's certificate is trusted only once it is named", async () => {
  const folder = mkdtempSync(`${tmpdir()}/hrm-ca-`);
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert';
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(`${folder}/${name}`, 'utf8'));
  rmSync(folder, { recursive: true });
  const secure = https.createServer({ key, cert }, (_request, response) =>
    sendJson(response, { errno: 0 }),
  );
  await once(secure.listen(0, '127.0.0.1'), 'listening');
  const serverUrl = `https://127.0.0.1:${(secure.address() as AddressInfo).port}/hrmserver`;
  const statusWith = async (authority?: string) => {
    configurePortal({ serverUrl, existing: { ...EXISTING, authority } });
    return (await send('GET', '/hrmserver/sysUser')).status;
  };
  const statuses = [await statusWith(cert), await statusWith()];
  secure.closeAllConnections();
  secure.close();
  expect(statuses).toEqual([200, 502]);
});

test('a bookmark of the old app leads to the screen that the map gives its path', () => {
  const shown = {
    ...EXISTING.shown,
    menu: { '/hr/a': '/welfare/wish?type=1', '/hr/b': 'legacy', '/metRecord': '/meeting/record' },
  };
  expect(movedAddress(shown, '/hr/a', '?page=2')).toBe('/welfare/wish?type=1&page=2');
  expect(['/hr/b', '/metRecord', '/hr/c'].map((path) => movedAddress(shown, path, ''))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
