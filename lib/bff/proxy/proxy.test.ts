import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { eventually } from '@/testing/network';
import { sendJson, STAND_IN_TOKEN } from '@/testing/stand-in-server';
import { runningPortal } from '../testing/running-portal';

const rig = runningPortal();
const lastRequest = () => rig.server.requests.at(-1)!;
const signedOut = { cookie: undefined };

describe('a call', () => {
  test.each(['/hrmserver', '/hrm/web/hrmserver'])('under %s arrives as written', async (prefix) => {
    const target = '/emailInfo/?name=%E5%BC%A0%20a+b&ids[0]=1&_rsc=1&nxtPpath=x';
    await rig.send(prefix + target);
    expect(lastRequest().url).toBe(`/hrmserver${target}`);
  });

  test.each(['POST', 'PUT', 'PATCH', 'DELETE'])('keeps the body of a %s', async (method) => {
    const reply = await rig.send('/hrmserver/echo', { method, body: '{"名":1}' });
    expect(reply.json().data).toBe('{"名":1}');
    expect(lastRequest().method).toBe(method);
  });

  test('carries the sealed token, and no token, cookie or address that the browser gave', async () => {
    const headers = {
      'hrm-token': 'made-up',
      'x-forwarded-for': '10.1.2.3',
      'x-hrm-call': '/other',
      'x-hrm-background': '1',
      'accept-language': 'en',
    };
    await rig.send('/hrmserver/echo', { headers });
    expect(lastRequest().url).toBe('/hrmserver/echo');
    expect(lastRequest().headers).not.toHaveProperty('cookie');
    expect(lastRequest().headers).toMatchObject({
      'hrm-token': STAND_IN_TOKEN,
      'x-forwarded-for': '127.0.0.1',
      'x-hrm-background': '1',
      'accept-language': 'en',
    });
  });

  test("to an existing server's access log is given the token", async () => {
    let received;
    rig.server.on('/sysOperLog', async (request, response) => {
      received = JSON.parse(String(Buffer.concat(await request.toArray())));
      sendJson(response, { errno: 0 });
    });
    await rig.send('/hrmserver/sysOperLog', { method: 'POST', body: '{"menuName":"首页"}' });
    expect(received).toEqual({ menuName: '首页', token: STAND_IN_TOKEN });
  });

  test('fails with 502 when the server hangs up', async () => {
    rig.server.on('/broken', (request) => request.socket.destroy());
    const reply = await rig.send('/hrmserver/broken', { headers: { 'accept-language': 'en' } });
    expect([reply.status, reply.json().errmsg]).toEqual([502, 'The server cannot be reached']);
  });
});

describe('without a session', () => {
  test.each([
    ['GET', '/open/sysDeptUserTree/list'],
    ['GET', '/sysDictData/type/sex'],
    ['POST', '/sysUser/sendResetPasswordEmail'],
    ['POST', '/sysUser/emailResetPassword'],
  ])('%s %s goes through, with no token', async (method, path) => {
    await rig.send(`/hrmserver${path}`, { method, headers: { ...signedOut, 'hrm-token': 'x' } });
    expect(lastRequest().headers).not.toHaveProperty('hrm-token');
  });

  test.each([
    ['GET', '/sysUser'],
    ['GET', '/sysUser?open=sysDictData'],
    ['GET', '/openapi.json'],
    ['GET', '/staff/open/list'],
    ['GET', '/sysDictDataSecret'],
    ['POST', '/sysDictData'],
    ['DELETE', '/sysDictData/1'],
  ])('%s %s gets errno 501', async (method, path) => {
    const reply = await rig.send(`/hrmserver${path}`, { method, headers: signedOut });
    expect([reply.status, reply.json().errno]).toEqual([200, 501]);
    expect(rig.server.requests).toEqual([]);
  });

  test('a stored file gets HTTP 401', async () => {
    const reply = await rig.send('/hrmserver/storage/file/key/a.pdf', { headers: signedOut });
    expect(reply.status).toBe(401);
  });
});

describe('the portal refuses', () => {
  test.each([undefined, 'null', 'http://other.test', 'http://127.0.0.1:1'])(
    'a write whose origin is %s',
    async (origin) => {
      const reply = await rig.send('/hrmserver/echo', { method: 'POST', headers: { origin } });
      expect(reply.status).toBe(403);
      expect(rig.server.requests).toEqual([]);
    },
  );

  test('a deleting download, but only one that another site began', async () => {
    const download = (site: string) =>
      rig.send('/hrmserver/common/download?fileName=a&delete=true', {
        headers: { origin: undefined, 'sec-fetch-site': site },
      });
    expect((await download('cross-site')).status).toBe(403);
    expect((await download('same-origin')).status).toBe(200);
  });

  test.each(['/../admin', '/open/../sysUser', '/%2e%2e/admin', '/open/..;/sysUser', '/a%2f..%2fb'])(
    'the path %s',
    async (path) => {
      expect((await rig.send(`/hrmserver${path}`)).status).toBe(400);
      expect(rig.server.requests).toEqual([]);
    },
  );

  test.each(['/sso/finish', '/SSO//bind', '/%73so;x/finish'])('the call %s', async (path) => {
    expect((await rig.send(`/hrmserver${path}`, { method: 'POST' })).status).toBe(404);
    expect(rig.server.requests).toEqual([]);
  });
});

describe('a reply', () => {
  test("shows neither the token nor the server's cookies", async () => {
    rig.server.on('/leak', (_, response) => {
      response.setHeader('set-cookie', `HRM-TOKEN=${STAND_IN_TOKEN}`);
      response.setHeader('location', `/hrmserver/next?t=${encodeURIComponent(STAND_IN_TOKEN)}`);
      sendJson(response, { errno: 0, data: { token: STAND_IN_TOKEN } });
    });
    const reply = await rig.send('/hrmserver/leak');
    expect(reply.json().data.token).toMatch(/^\*+$/);
    expect(reply.headers.location).toMatch(/^\/hrm\/web\/hrmserver\/next\?t=\*+$/);
    expect(reply.headers).not.toHaveProperty('set-cookie');
  });

  test.each(['text/html', 'image/svg+xml', 'audio/x+xml', 'application/pdf, text/html'])(
    'of type %s cannot run on our origin',
    async (type) => {
      rig.server.on('/file', (_, response) => response.setHeader('content-type', type).end('<a>'));
      const { headers } = await rig.send('/hrmserver/file');
      expect(headers['content-security-policy']).toMatch(/^sandbox;/);
      expect(headers['x-content-type-options']).toBe('nosniff');
    },
  );

  test('is never left to a shared cache', async () => {
    rig.server.on('/file', (_, response) => response.setHeader('cache-control', 'public').end());
    expect((await rig.send('/hrmserver/file')).headers['cache-control']).toMatch(/^no-store/);
  });

  test('to a range keeps its status, length and bytes', async () => {
    rig.server.on('/file', ({ headers }, response) => {
      const range = { 'content-range': `${headers.range!.replace('=', ' ')}/9000` };
      response.writeHead(206, { ...range, 'content-type': 'text/plain', 'content-length': 3000 });
      response.end('a'.repeat(3000));
    });
    const headers = { range: 'bytes 0-2999', 'accept-encoding': 'gzip' };
    expect(await rig.send('/hrmserver/file', { headers })).toMatchObject({
      status: 206,
      text: 'a'.repeat(3000),
      headers: { 'content-range': 'bytes 0-2999/9000', 'content-length': '3000' },
    });
  });

  test('of long JSON is compressed for the browser', async () => {
    const body = 'x'.repeat(5000);
    const headers = { 'accept-encoding': 'gzip' };
    const reply = await rig.send('/hrmserver/echo', { method: 'POST', body, headers });
    expect(JSON.parse(String(gunzipSync(reply.bytes))).data).toBe(body);
  });

  test.each([
    ['gzip, deflate, br', 'gzip'],
    ['br;q=1.0, GZIP; q=0.5', 'gzip'],
    ['gzip;q=0', undefined],
    ['gzip;q=0.000, br', undefined],
    ['identity', undefined],
  ])('for "Accept-Encoding: %s" is sent as %s, with its token masked', async (offer, encoding) => {
    const json = JSON.stringify({ text: 'x'.repeat(5000), token: STAND_IN_TOKEN });
    rig.server.on('/long', (_, response) =>
      response.setHeader('content-type', 'application/json').end(json),
    );
    const { bytes, headers } = await rig.send('/hrmserver/long', {
      headers: { 'accept-encoding': offer },
    });
    expect(headers['content-encoding']).toBe(encoding);
    expect(headers['content-length']).toBe(`${bytes.length}`);
    expect(Object.keys(headers).filter((name) => name.startsWith('x-hrm'))).toEqual([]);
    expect(headers.vary).toMatch(/accept-encoding/i);
    expect(String(encoding ? gunzipSync(bytes) : bytes)).toBe(
      json.replace(STAND_IN_TOKEN, '*'.repeat(STAND_IN_TOKEN.length)),
    );
  });

  test('of very long JSON is compressed as it streams', async () => {
    const json = JSON.stringify({ rows: Array.from({ length: 200_000 }, (_, at) => at) });
    rig.server.on('/huge', (_, response) =>
      response.setHeader('content-type', 'application/json').end(json),
    );
    const headers = { 'accept-encoding': 'gzip' };
    const reply = await rig.send('/hrmserver/huge', { headers });
    expect(reply.headers['content-length']).toBeUndefined();
    expect(String(gunzipSync(reply.bytes))).toBe(json);
  });

  test("is the same whatever headers of Next's own the caller makes up", async () => {
    const madeUp = {
      'x-matched-path': '/hrm/web/login',
      'x-now-route-matches': 'nxtPpath=sysUser%2Flogin',
      'x-middleware-set-cookie': 'a=b',
      'x-middleware-rewrite': '/hrm/web/login',
      'x-prerender-revalidate': 'x',
      rsc: '1',
    };
    const [usual, reply] = [
      await rig.send('/hrmserver/sysUser'),
      await rig.send('/hrmserver/sysUser', { headers: madeUp }),
    ];
    expect([reply.status, reply.text]).toEqual([200, usual.text]);
    expect(reply.headers['set-cookie']).toBeUndefined();
  });

  test('that the server compressed unasked is still readable', async () => {
    rig.server.on('/zipped', (_, response) =>
      response.setHeader('content-encoding', 'gzip').end(gzipSync('plain')),
    );
    expect((await rig.send('/hrmserver/zipped')).text).toBe('plain');
  });
});

describe('streaming', () => {
  test('carries 30 MB each way, whole', async () => {
    const body = randomBytes(30 * 1024 * 1024);
    rig.server.on('/mirror', async (request, response) =>
      response.end(Buffer.concat(await request.toArray())),
    );
    const reply = await rig.send('/hrmserver/mirror', { method: 'POST', body });
    const digest = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
    expect(digest(reply.bytes)).toBe(digest(body));
  });

  test('passes on the start of each body before the end exists', async () => {
    rig.server.on('/mirror', (request, response) => request.pipe(response));
    const request = rig.open('/hrmserver/mirror', { method: 'POST' });
    request.write('first');
    const [response] = await once(request, 'response');
    expect(String(await once(response, 'data'))).toBe('first');
    request.end();
    await once(response, 'end');
  });

  test("delivers the server's refusal of an upload that it did not read", async () => {
    rig.server.on('/small', (_, response) => sendJson(response, { errno: 413 }));
    const headers = { connection: 'keep-alive' };
    const request = rig.open('/hrmserver/small', { method: 'POST', headers });
    const answered = once(request, 'response');
    await once(request.end(Buffer.alloc(30 * 1024 * 1024)), 'finish');
    const [response] = await answered;
    expect(String(await response.toArray())).toBe('{"errno":413}');
  });

  test.each([
    ['waiting for the reply', 'GET', ''],
    ['downloading', 'GET', 'the start'],
    ['uploading', 'POST', ''],
  ])('ends the upstream call when the browser gives up %s', async (_, method, start) => {
    let closed: Promise<unknown> | undefined;
    rig.server.on('/slow', (request, response) => {
      closed = once(response, 'close');
      request.resume();
      if (start) response.write(start);
    });
    const request = rig.open('/hrmserver/slow', { method }).on('error', () => {});
    if (method === 'POST') request.write('the start');
    else request.end();
    await (start ? once(request, 'response') : eventually('the call', () => Boolean(closed)));
    request.destroy();
    await closed;
    expect(lastRequest().socket.destroyed).toBe(true);
  });
});
