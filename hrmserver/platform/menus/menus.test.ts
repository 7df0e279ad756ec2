import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { roles } from '../access/tables';
import { visits } from '../audit/tables';
import { menus } from './tables';

needs('postgres')('menus and dictionaries', () => {
  let server: TestServer, admin: Client, hr: Client, staff: Client;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    hr = await server.addUser('hr', ['hr']);
    staff = await server.addUser('staff');
  });
  afterAll(() => server.stop());

  const pagesIn = (routes: any[]): string[] =>
    routes
      .filter(({ hidden }) => !hidden)
      .flatMap((route) => (route.children ? pagesIn(route.children) : route.path));
  const pagesOf = async (client: Client, call = 'getRouters') =>
    pagesIn(await client.ok(`GET /sysMenu/${call}`));

  test("each person gets their roles' pages, and no directory shows without one", async () => {
    const [home, ...directories] = await staff.ok('GET /sysMenu/getRouters');
    expect(home).toMatchObject({
      path: '/',
      component: 'Layout',
      children: [{ path: 'index', meta: { title: 'Home', affix: true } }],
    });
    expect(directories.map(({ path }: any) => path)).not.toContain('/system');
    const ofHr = await hr.speaking('zh').ok('GET /sysMenu/getRouters');
    const system = ofHr.find(({ path }: any) => path === '/system');
    expect(system).toMatchObject({
      redirect: 'noRedirect',
      meta: { title: '系统管理' },
      hidden: false,
    });
    expect(pagesIn([system])).toContain('user');
    expect(pagesIn([system])).not.toContain('mailbox');
    expect(await pagesOf(admin)).toEqual(expect.arrayContaining([...pagesIn(ofHr), 'mailbox']));
  });

  test('a change to a role applies on the next call', async () => {
    await server.db.update(roles).set({ enabled: false }).where(eq(roles.key, 'hr'));
    expect(await pagesOf(hr)).toEqual(await pagesOf(staff));
    expect((await hr.call('GET /sysUser/page')).errno).toBe(506);
  });

  test('the variants differ, links and frames have their shapes, and pay needs a grant', async () => {
    const shared = { title: 't', forEveryone: true, sort: 1 };
    await server.db.insert(menus).values([
      { ...shared, type: 'link', path: 'https://wiki.example.com', variant: 'staff' },
      { ...shared, type: 'frame', path: 'https://www.bi.example.com:8443/a?b', variant: 'finance' },
      { title: 'Pay', type: 'page', path: 'pay', permission: 'pay:run:list' },
    ]);
    expect(await pagesOf(staff)).toContain('https://wiki.example.com');
    expect(await pagesOf(staff)).not.toContain('bi/example/com/8443/a');
    expect((await staff.ok('GET /sysMenu/getFinanceRouters'))[1].children).toMatchObject([
      {
        path: 'bi/example/com/8443/a',
        component: 'InnerLink',
        meta: { link: expect.stringContaining('?b') },
      },
    ]);
    expect(await pagesOf(admin)).not.toContain('pay');
  });

  test('a built-in entry that was deleted does not come back at the next start', async () => {
    await server.db.delete(menus).where(eq(menus.key, 'system.audit'));
    await server.restart();
    expect(await pagesOf(admin)).not.toContain('audit');
  });

  test('each person arranges their own menu', async () => {
    const arranged = { pinned: ['/system/user'], hidden: [], order: ['/system', '/index'] };
    await admin.ok('PUT /sysMenu/preferences', { ...arranged, hidden: ['/index'] });
    await admin.ok('PUT /sysMenu/preferences', arranged);
    expect(await admin.ok('GET /sysMenu/preferences')).toEqual(arranged);
    expect(await staff.ok('GET /sysMenu/preferences')).toEqual({
      pinned: [],
      hidden: [],
      order: [],
    });
  });

  test('without a session, only public dictionaries are given', async () => {
    const visitor = server.visitor();
    expect(await visitor.ok('GET /sysDictData/type/sys_account_status')).toEqual([]);
    expect((await visitor.ok('GET /sysDictData/list')).total).toBe(3);
    expect(await staff.ok('GET /sysDictData/type/sys_account_status')).toMatchObject([
      { dictValue: 'active', dictLabel: 'Active', listClass: 'success', status: '0' },
      { dictValue: 'disabled' },
    ]);
  });

  test("a visit is recorded under the session's own user, without a token", async () => {
    await staff.ok('POST /sysOperLog', {
      loginName: 'admin',
      token: 'secret',
      menuId: 7,
      clickUrl: '/index',
    });
    const rows = await server.db.select().from(visits);
    expect(rows).toMatchObject([{ userId: staff.id, menuId: '7', clickUrl: '/index' }]);
    expect(JSON.stringify(rows)).not.toContain('secret');
  });
});
