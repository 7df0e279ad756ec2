import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { buildMenu, screenEntries } from '@/components/shell/menu';
import type { Client } from '@/hrmserver/testing/client';
import { listen } from '@/hrmserver/testing/listener';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';

needs('postgres')('menu management', () => {
  let server: TestServer, admin: Client, staff: Client;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    staff = await server.addUser('staff');
  });
  afterAll(() => server.stop());

  const all = async () => (await admin.ok('GET /sysMenu/list')).list;
  const entry = async (label: string) => (await all()).find((one: any) => one.label === label);
  const add = async (title: string, type: string, more = {}) => {
    await admin.ok('POST /sysMenu/create', { title, type, ...more });
    return entry(title);
  };
  const edit = async (label: string, changes: object) =>
    admin.call('PUT /sysMenu/update', { ...(await entry(label)), ...changes });
  const faultOf = (reply: any) => Object.keys(reply.data?.fields ?? {});
  const menuOf = async (client: Client) =>
    buildMenu(await client.ok('GET /sysMenu/getRouters'), () => true);
  const pathsOf = async (client: Client) =>
    screenEntries(await menuOf(client))
      .map(({ path }) => path)
      .sort();

  test('a new directory with a link and two frames reaches open consoles', async () => {
    const socket = await listen(server.url, staff);
    const shared = { parentId: (await add('Tools', 'directory')).id, forEveryone: true };
    await add('Wiki', 'link', { ...shared, address: 'https://wiki.example.com' });
    await add('Sales', 'frame', { ...shared, address: 'https://bi.example.com/view?id=1' });
    await add('Costs', 'frame', { ...shared, address: 'https://bi.example.com/view?id=2' });
    await socket.refresh('GET /sysMenu/getRouters');
    socket.close();
    const { children } = (await menuOf(staff)).find(({ title }) => title === 'Tools')!;
    expect(children).toMatchObject([
      { kind: 'external', address: 'https://wiki.example.com/' },
      { frame: 'https://bi.example.com/view?id=1' },
      { frame: 'https://bi.example.com/view?id=2' },
    ]);
    expect(children[1]!.path).not.toBe(children[2]!.path);
  });

  test('entries that tie in order still move one place at a time', async () => {
    const { id, parentId } = await entry('Costs');
    const order = async () =>
      (await all()).filter((one: any) => one.parentId === parentId).map((one: any) => one.label);
    await admin.ok('PUT /sysMenu/move', { id, direction: 'up' });
    expect(await order()).toEqual(['Wiki', 'Costs', 'Sales']);
    for (const direction of ['up', 'up']) await admin.ok('PUT /sysMenu/move', { id, direction });
    expect(await order()).toEqual(['Costs', 'Wiki', 'Sales']);
  });

  test.each([
    'javascript:alert(1)',
    'wiki.example.com',
    '/system/user',
    'https://',
    'https://me:secret@example.com',
  ])('the address "%s" is refused', async (address) =>
    expect(faultOf(await edit('Wiki', { address }))).toEqual(['address']),
  );

  test('built-in entries keep their screens and permissions, however they are renamed and moved', async () => {
    const before = await pathsOf(admin);
    const parentId = (await entry('Tools')).id;
    const changes = {
      titleEn: 'Logins',
      parentId,
      permission: 'a:b',
      type: 'link',
      forEveryone: true,
    };
    expect((await edit('Accounts', changes)).errno).toBe(0);
    expect((await edit('Audit log', { parentId: null })).errno).toBe(0);
    expect((await edit('People', { parentId })).errno).toBe(0);
    expect(await pathsOf(admin)).toEqual(before);
    expect((await edit('People', { parentId: null })).errno).toBe(0);
    expect(await pathsOf(admin)).toEqual(before);
    expect(await entry('Logins')).toMatchObject({ type: 'page', permission: 'system:user:list' });
    expect(await pathsOf(staff)).not.toContain('/system/user');
    const { list } = await admin.ok('GET /sysAuditLog/page', { keyword: 'Logins' });
    expect(list[0].changes).toContainEqual({ field: 'Parent', before: '系统管理', after: 'Tools' });
  });

  test('a page is one of the screens that exist, and has its permission', async () => {
    const typed = await admin.call('POST /sysMenu/create', {
      title: 'x',
      type: 'page',
      address: '/x',
    });
    expect(faultOf(typed)).toEqual(['screenId']);
    const page = await add('Shortcut', 'page', { screenId: (await entry('Roles')).id });
    expect(page).toMatchObject({ address: '/system/role', permission: 'system:role:list' });
    expect(faultOf(await edit('Shortcut', { forEveryone: true }))).toEqual(['forEveryone']);
    await admin.ok(`POST /sysMenu/delete/${page.id}`);
  });

  test('no edit locks the administrator out, or leaves an entry that nobody can reach', async () => {
    expect(faultOf(await edit('Menus', { hidden: true }))).toEqual(['hidden']);
    expect(faultOf(await edit('System', { hidden: true }))).toEqual(['hidden']);
    expect(faultOf(await edit('System', { variant: 'finance' }))).toEqual(['variant']);
    const attic = await add('Attic', 'directory', { hidden: true, variant: 'staff' });
    expect(faultOf(await edit('Roles', { parentId: attic.id }))).toEqual(['hidden']);
    expect(faultOf(await edit('Wiki', { parentId: attic.id, variant: 'finance' }))).toEqual([
      'variant',
    ]);

    const shelf = await add('Shelf', 'directory', { parentId: attic.id });
    for (const parentId of [attic.id, shelf.id, (await entry('Wiki')).id, 99_999]) {
      expect(faultOf(await edit('Attic', { parentId }))).toEqual(['parentId']);
    }
    for (const label of ['Tools', 'Roles']) {
      expect((await admin.call(`POST /sysMenu/delete/${(await entry(label)).id}`)).errno).toBe(-1);
    }
    expect((await edit('Audit log', { hidden: true })).errno).toBe(0);
    expect(await pathsOf(admin)).toContain('/system/audit');
    expect((await edit('Audit log', { version: 1 })).errno).toBe(504);
  });
});
