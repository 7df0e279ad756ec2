import { expect, test } from '@jest/globals';
import { runningPortal } from '../testing/running-portal';

const rig = runningPortal({ HRM_TRUSTED_PROXIES: '127.0.0.1, 10.9.0.0/16' });
const browser = { cookie: undefined, 'accept-encoding': 'gzip' };

test('the root leads to the app', async () => {
  expect((await rig.send('/')).headers.location).toBe('/hrm/web/');
});

test('health follows the server', async () => {
  expect((await rig.send('/hrm/web/api/health')).status).toBe(200);
  rig.server.on('/sysUser', (_, response) => response.writeHead(502).end());
  expect((await rig.send('/hrm/web/api/health')).status).toBe(503);
});

test('behind trusted proxies, the client is the last address that they vouch for', async () => {
  const headers = { 'x-forwarded-for': '192.0.2.1, 192.0.2.2, 10.9.3.4' };
  await rig.send('/hrmserver/echo', { headers });
  expect(rig.server.requests[0]!.headers['x-forwarded-for']).toBe('192.0.2.2');
});

test("every script of a page has that page's nonce", async () => {
  const page = await rig.send('/hrm/web/login', { headers: { cookie: undefined } });
  const nonce = /'nonce-([^']+)'/.exec(String(page.headers['content-security-policy']))![1];
  const scripts = page.text.match(/<script[^>]*>/g)!;
  expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
  expect(page.headers['cache-control']).toBe('private, no-store');
});

test('pages and their scripts are compressed', async () => {
  const { text } = await rig.send('/hrm/web/login', { headers: { cookie: undefined } });
  for (const path of ['/hrm/web/login', /<script src="([^"]+)"/.exec(text)![1]!]) {
    expect((await rig.send(path, { headers: browser })).headers['content-encoding']).toBe('gzip');
  }
});
