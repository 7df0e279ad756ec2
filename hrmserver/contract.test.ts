import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, ne } from 'drizzle-orm';
import type { Call } from '@/lib/contract/call';
import { needs } from '@/testing/needs';
import { roleMenus, roles } from './platform/access/tables';
import { menus } from './platform/menus/tables';
import { makeProbes, type Probes } from './testing/all-probes';
import type { Client } from './testing/client';
import { startTestServer, type TestServer } from './testing/test-server';
import { modules } from './wiring';

/** Opening a call to the signed-out is a decision, so it has to be made here too. */
const OPEN_CALLS = [
  'GET /open/greeting/{key}',
  'GET /open/greeting/{key}/{picture}',
  'GET /open/health',
  'GET /open/share/{token}',
  'GET /open/share/{token}/{id}',
  'GET /open/storage/{grant}/{name}',
  'GET /open/sysDeptUserTree/list',
  'GET /sysDictData/list',
  'GET /sysDictData/type/{type}',
  'POST /open/contract/code',
  'POST /open/contract/confirm',
  'POST /open/contract/decline',
  'POST /open/contract/link',
  'POST /open/contract/read',
  'POST /open/contract/sign',
  'POST /open/entry/detail',
  'POST /open/entry/draft',
  'POST /open/entry/link',
  'POST /open/entry/login',
  'POST /open/entry/removeFile',
  'POST /open/entry/sendCode',
  'POST /open/entry/submit',
  'POST /open/entry/upload',
  'POST /open/sysUser/checkResetLink',
  'POST /sso/bind',
  'POST /sso/finish',
  'POST /sso/providerLogout',
  'POST /sso/start',
  'POST /sysUser/emailResetPassword',
  'POST /sysUser/login',
  'POST /sysUser/sendResetPasswordEmail',
];

const calls: Call[] = [];
for (const file of readdirSync('lib/contract').filter((name) => /^[\w-]+\.ts$/.test(name))) {
  const exported = Object.values<any>(await import(`@/lib/contract/${file}`));
  // Calls that share a shape are exported as a group.
  const values = exported.flatMap((value) => [value, ...Object.values<any>(value)]);
  calls.push(...values.filter((value) => value?.access && value.method));
}
const nameOf = (call: Call) => `${call.method} ${call.path}`;
const named = (wanted: (call: Call) => boolean) =>
  calls.filter(wanted).map((call) => [nameOf(call), call] as const);

test('every declared call is served, once', () => {
  const served = modules.flatMap((module) => module.routes ?? []).map(({ call }) => nameOf(call));
  expect(calls.length).toBeGreaterThan(50);
  expect(served.sort()).toEqual(calls.map(nameOf).sort());
});

test('the calls declared live, which browsers do not poll, are those that some topic refreshes', () => {
  const refreshed = modules.flatMap((module) => module.live ?? []).flatMap((topic) => topic.calls);
  expect(new Set(refreshed.map(nameOf))).toEqual(
    new Set(calls.filter((call) => call.live).map(nameOf)),
  );
});

test('only the listed calls are open to anyone', () => {
  expect(
    named((call) => call.access.kind === 'anyone')
      .map(([name]) => name)
      .sort(),
  ).toEqual(OPEN_CALLS);
});

needs('postgres')('the whole contract', () => {
  let server: TestServer;
  let admin: Client, insider: Client, outsider: Client, outsideHr: Client, holder: Client;
  let outsideFinance: Client;
  let roleId: number;
  let probes: Probes;

  beforeAll(async () => {
    server = await startTestServer();
    const [role] = await server.db
      .insert(roles)
      .values({ key: 'probe', name: 'Probe' })
      .returning();
    roleId = role!.id;
    admin = await server.signIn('admin');
    insider = await server.addUser('insider');
    outsider = await server.addUser('outsider', ['staff', 'manager', 'hr', 'finance', 'payroll']);
    outsideHr = await server.addUser('outside-hr', ['staff', 'manager', 'finance', 'payroll']);
    outsideFinance = await server.addUser('outside-finance', ['staff', 'manager', 'payroll']);
    holder = await server.addUser('holder', ['probe']);
    probes = await makeProbes(admin, insider, server);
  }, 180_000);
  afterAll(() => server.stop());

  async function attempt(
    client: Client,
    call: Call,
    probe: { path?: string; fields?: object } = {},
  ) {
    const path = probe.path ?? call.path.replace(/\{\w+\}/g, '999');
    const response = await client.send(`${call.method} ${path}`, probe.fields);
    const isJson = response.headers.get('content-type')?.includes('json');
    const body = await response.text();
    return { status: response.status, ...(isJson ? JSON.parse(body) : { errno: 0 }) };
  }

  const refusal = (call: Call, errno: number, fileStatus: number) => ({
    status: call.format === 'file' ? fileStatus : 200,
    errno,
    errmsg: expect.any(String),
  });

  async function giveHolder(wanted: ReturnType<typeof eq>) {
    await server.db.delete(roleMenus).where(eq(roleMenus.roleId, roleId));
    const granted = await server.db.select().from(menus).where(wanted);
    expect(granted).not.toHaveLength(0);
    await server.db.insert(roleMenus).values(granted.map(({ id }) => ({ roleId, menuId: id })));
  }

  test.each(named((call) => call.access.kind !== 'anyone'))(
    '%s refuses the signed-out',
    async (name, call) => {
      expect(await attempt(server.visitor(), call, probes[name])).toEqual(refusal(call, 501, 401));
    },
  );

  test.each(named((call) => call.access.kind === 'permission'))(
    '%s refuses a holder of every other permission, and lets in a holder of its own',
    async (_, call) => {
      const { permission } = call.access as { permission: string };
      await giveHolder(ne(menus.permission, permission));
      expect(await attempt(holder, call)).toEqual(refusal(call, 506, 403));
      await giveHolder(eq(menus.permission, permission));
      expect([501, 502, 506]).not.toContain((await attempt(holder, call)).errno);
    },
  );

  test.each(named((call) => call.access.kind === 'policy'))(
    '%s serves an insider, and refuses the same request from an outsider',
    async (name, call) => {
      expect(Object.keys(probes)).toContain(name);
      const { isOpenToHr, isOpenToFinance, isOpenToPayroll } = probes[name] ?? {};
      const usual = isOpenToFinance ? outsideFinance : isOpenToHr ? outsideHr : outsider;
      const refused = isOpenToPayroll ? admin : usual;
      expect(await attempt(refused, call, probes[name])).toEqual(refusal(call, 506, 403));
      expect(await attempt(probes[name]?.insider ?? insider, call, probes[name])).toMatchObject({
        status: 200,
        errno: 0,
      });
    },
  );

  test('the OpenAPI document has every call, and each reference in it leads somewhere', async () => {
    const text = await (await insider.fetch('/openapi.json')).text();
    const document = JSON.parse(text);
    expect(document.openapi).toBe('3.1.0');
    const described = Object.entries<object>(document.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(described.sort()).toEqual(calls.map(nameOf).sort());
    for (const [, pointer] of text.matchAll(/"\$ref":"#\/([^"]*)"/g)) {
      expect(document).toHaveProperty(pointer!.split('/'));
    }
    const { requestBody } = document.paths['/sysUser/login'].post;
    expect(requestBody.content['application/json'].schema.required).toEqual([
      'loginName',
      'password',
    ]);
    expect(document.paths['/sendData/{id}'].get.parameters).toMatchObject([
      { name: 'id', in: 'path' },
    ]);
  });
});
