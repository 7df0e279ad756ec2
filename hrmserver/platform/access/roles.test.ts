import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Client } from '@/hrmserver/testing/client';
import { listen } from '@/hrmserver/testing/listener';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { departments } from '../directory/tables';

needs('postgres')('roles', () => {
  const [COMPANY, LAB, TEAM, SALES] = [1, 2, 3, 4];
  const [ALL, CHOSEN, OWN, BRANCH, SELF] = ['1', '2', '3', '4', '5'];
  const STAFF_LIST = 'organization:staff:list';
  const RUNS_RIGHTS = [
    'role:list',
    'role:edit',
    'user:list',
    'user:edit',
    'menu:edit',
    'rights:list',
  ].map((name) => `system:${name}`);
  let server: TestServer, first: Client, deputy: Client, lead: Client;
  let made = 0;

  const entryOf = async (permission: string) =>
    (await first.ok('GET /sysMenu/list')).list.find((one: any) => one.permission === permission);
  const formOf = async (dataScope: string, permissions: string[], deptIds: number[] = []) => ({
    name: `Role ${++made}`,
    dataScope,
    deptIds,
    menuIds: await Promise.all(permissions.map(async (one) => (await entryOf(one)).id)),
  });
  const read = (id: number) => first.ok(`GET /sysRole/${id}`);
  const addRole = async (...form: Parameters<typeof formOf>) =>
    read((await first.ok('POST /sysRole/create', await formOf(...form))).id);
  const builtIn = async (key: string) =>
    (await first.ok('GET /sysRole/page', { limit: 100 })).list.find(
      (one: any) => one.roleKey === key,
    );
  const person = (deptId: number, roles: { roleKey: string }[] = []) =>
    server.addUser(
      `person${++made}`,
      roles.map(({ roleKey }) => roleKey),
      { deptId },
    );
  const give = async (by: Client, role: { id: number }, ...to: Client[]) =>
    (await by.call('POST /sysRole/addUsers', { roleId: role.id, userIds: to.map(({ id }) => id) }))
      .errno;
  const edit = async (by: Client, role: { id: number }, changes: object) =>
    (await by.call('PUT /sysRole/update', { ...(await read(role.id)), ...changes })).errno;
  const enable = async (by: Client, { id }: { id: number }, enabled: boolean) =>
    (await by.call('PUT /sysRole/updateStatus', { id, enabled })).errno;
  const addButton = async (permission: string) => {
    const parentId = (await entryOf('system:user:list')).id;
    await first.ok('POST /sysMenu/create', {
      type: 'button',
      title: permission,
      permission,
      parentId,
    });
    return entryOf(permission);
  };
  const audited = (action: string) => first.ok('GET /sysAuditLog/page', { action });

  beforeAll(async () => {
    server = await startTestServer();
    await server.db
      .insert(departments)
      .values([
        { name: 'Company' },
        { name: 'Lab', parentId: COMPANY },
        { name: 'Team', parentId: LAB },
        { name: 'Sales', parentId: COMPANY },
      ]);
    first = await server.signIn('admin');
    deputy = await server.addUser('deputy', ['admin']);
    lead = await person(LAB, [await addRole(BRANCH, [...RUNS_RIGHTS, STAFF_LIST])]);
  });
  afterAll(() => server.stop());

  test('an empty company has the ready roles, and a new role reaches only oneself', async () => {
    const { list } = await first.ok('GET /sysRole/page');
    expect(list.filter((role: any) => role.isBuiltIn).map((role: any) => role.roleKey)).toEqual(
      'admin staff manager hr recruiter finance payroll payApprover it sealKeeper wages'.split(' '),
    );
    const { id } = await first.ok('POST /sysRole/create', { name: 'Plain' });
    expect(await read(id)).toMatchObject({ dataScope: SELF, menuIds: [], userCount: 0 });
    const taken = await first.call('POST /sysRole/create', { name: 'plain' });
    expect(taken.data.fields).toHaveProperty('name');
    const nowhere = await first.call('POST /sysRole/create', { name: 'x', dataScope: CHOSEN });
    expect(nowhere.data.fields).toHaveProperty('deptIds');
  });

  test('a change applies on the next call, reaches open consoles, and is audited', async () => {
    const role = await addRole(CHOSEN, ['system:user:list'], [SALES]);
    const [holder, seller] = [await person(TEAM, [role]), await person(SALES)];
    expect((await holder.ok('GET /sysUser/page')).list).toMatchObject([{ id: seller.id }]);

    const socket = await listen(server.url, holder);
    const { menuIds } = await formOf(SELF, [STAFF_LIST]);
    expect(await edit(first, role, { dataScope: OWN, menuIds })).toBe(0);
    await socket.refresh('GET /sysMenu/getRouters');
    socket.close();
    expect((await holder.call('GET /sysUser/page')).errno).toBe(506);
    expect((await first.call('PUT /sysRole/update', role)).errno).toBe(504);
    expect((await audited('role.change')).list[0].changes).toEqual([
      { field: 'Data scope', before: '指定部门', after: '本部门' },
      { field: 'Chosen departments', before: 'Sales', after: '' },
      {
        field: 'Permissions that changed',
        before: '系统管理 / 账号管理',
        after: '组织人事 / 员工档案',
      },
    ]);
  });

  test('only a role of the company that nobody holds can be deleted', async () => {
    const role = await addRole(SELF, []);
    const holder = await person(LAB, [role]);
    expect((await first.call(`POST /sysRole/delete/${role.id}`)).errmsg).toMatch(/still hold/);
    await first.ok('POST /sysRole/removeUsers', { roleId: role.id, userIds: [holder.id] });
    await first.ok(`POST /sysRole/delete/${role.id}`);
    expect((await first.call(`GET /sysRole/${role.id}`)).errno).toBe(404);
    const ready = await builtIn('sealKeeper');
    expect((await first.call(`POST /sysRole/delete/${ready.id}`)).errmsg).toMatch(/built-in/);
  });

  describe('nobody but the first user grants more than they hold', () => {
    test.each([
      [0, SELF, [STAFF_LIST], []],
      [0, OWN, [STAFF_LIST], []],
      [0, BRANCH, [STAFF_LIST], []],
      [0, CHOSEN, [STAFF_LIST], [LAB, TEAM]],
      [506, CHOSEN, [STAFF_LIST], [TEAM, SALES]],
      [506, ALL, [STAFF_LIST], []],
      [506, SELF, ['system:audit:list'], []],
    ])(
      'giving, adding, copying, editing and enabling answer %i for scope %s with %j %j',
      async (errno, ...form) => {
        const role = await addRole(...form);
        expect(await give(lead, role, await person(TEAM))).toBe(errno);
        expect(
          (await lead.call('POST /sysRole/create', { ...role, name: `Copy ${made}` })).errno,
        ).toBe(errno);
        const { name, ...wider } = await formOf(...form);
        expect(await edit(lead, await addRole(SELF, []), wider)).toBe(errno);
        await enable(first, role, false);
        expect(await enable(lead, role, true)).toBe(errno);
        expect((await lead.ok(`GET /sysRole/${role.id}`)).actions.includes('copy')).toBe(
          errno === 0,
        );
      },
    );

    test('nor by adding to their own role, giving administrator, or cutting down a greater role', async () => {
      const own = await read((await first.ok(`GET /sysUser/authRole/${lead.id}`)).roleIds[0]);
      const more = [...own.menuIds, (await entryOf('system:audit:list')).id];
      expect(await edit(lead, own, { menuIds: more })).toBe(506);
      expect(await edit(lead, own, { dataScope: ALL })).toBe(506);
      expect(await give(lead, await builtIn('admin'), lead)).toBe(506);
      expect(await edit(lead, await addRole(ALL, [STAFF_LIST]), { dataScope: SELF })).toBe(506);
    });

    test("nor by editing a menu entry's permission", async () => {
      const button = await addButton('crm:customer:list');
      const editor = await person(LAB, [
        await addRole(ALL, ['system:menu:edit', 'crm:customer:list']),
        await addRole(OWN, [STAFF_LIST]),
      ]);
      for (const permission of ['system:audit:list', STAFF_LIST]) {
        expect((await editor.call('PUT /sysMenu/update', { ...button, permission })).errno).toBe(
          506,
        );
      }
      const everything = await first.call('PUT /sysMenu/update', {
        ...button,
        permission: '*:*:*',
      });
      expect(everything.errno).toBe(402);
      await first.ok('PUT /sysMenu/update', { ...button, permission: 'crm:lead:list' });
      expect((await editor.ok('GET /sysUser')).permissions).toContain('crm:lead:list');
    });

    test('HR gives a joiner the staff role without holding it', async () => {
      const hr = await server.addUser('only-hr', ['hr']);
      const joiner = { loginName: 'joiner', name: 'Joiner', deptId: LAB, hireDate: '2026-03-01' };
      const { id } = await hr.ok('POST /staff/create', joiner);
      const { roleIds } = await first.ok(`GET /sysUser/authRole/${id}`);
      expect(roleIds).toEqual([(await builtIn('staff')).id]);
    });
  });

  describe('nobody reaches outside their scope', () => {
    test('a role is given to all of the people or to none', async () => {
      const role = await addRole(SELF, []);
      const [near, far] = [await person(TEAM), await person(SALES)];
      expect(await give(lead, role, near, far)).toBe(506);
      expect((await read(role.id)).userCount).toBe(0);
      expect((await lead.call(`GET /sysUser/authRole/${far.id}`)).errno).toBe(404);
    });

    test('a role that outsiders hold cannot be changed, and they are not listed', async () => {
      const role = await addRole(SELF, []);
      const [near] = [await person(TEAM, [role]), await person(SALES, [role])];
      expect(await edit(lead, role, { remark: 'Mine' })).toBe(506);
      expect(await enable(lead, role, false)).toBe(506);
      expect(await lead.ok(`GET /sysRole/${role.id}`)).toMatchObject({
        userCount: 1,
        actions: ['copy', 'assign'],
      });
      expect((await lead.ok('GET /sysRole/users', { roleId: role.id })).list).toMatchObject([
        { id: near.id },
      ]);
    });

    test("a scope counts from its holder's department, also when they are moved", async () => {
      const branch = await addRole(BRANCH, [STAFF_LIST]);
      const granter = await person(LAB, [await addRole(ALL, RUNS_RIGHTS), branch]);
      const near = await person(TEAM);
      expect(await give(granter, branch, await person(SALES))).toBe(506);
      expect(await give(granter, branch, near)).toBe(0);
      const { list } = await granter.ok('GET /sysUser/page', { limit: 100 });
      const own = list.find(({ id }: any) => id === granter.id);
      const moved = { ...own, roleIds: own.roles.map(({ id }: any) => id), deptId: COMPANY };
      expect((await granter.call('PUT /sysUser/update', moved)).errno).toBe(506);
    });
  });

  describe('pay', () => {
    const PAY = 'pay:run:list';
    let clerk: Client, clerkRole: any;
    const heard = async () => ({
      audited: (await audited('account.grantPay')).total,
      told: (await clerk.ok('GET /sysMessage/page')).total,
    });
    beforeAll(async () => {
      await addButton(PAY);
      clerkRole = await addRole(ALL, [...RUNS_RIGHTS, PAY]);
      clerk = await person(LAB, [clerkRole]);
    });

    test('an administrator gets none except from the first user', async () => {
      const payRole = await addRole(ALL, [PAY]);
      const held = await addRole(ALL, ['crm:lead:list']);
      await give(deputy, held, deputy);
      expect(await give(deputy, payRole, deputy)).toBe(506);
      expect(await give(deputy, await builtIn('payroll'), deputy)).toBe(506);
      expect(await edit(deputy, held, { menuIds: payRole.menuIds })).toBe(506);
      const button = await entryOf('crm:lead:list');
      expect((await deputy.call('PUT /sysMenu/update', { ...button, permission: PAY })).errno).toBe(
        506,
      );
      expect((await deputy.call('POST /sysUser/resetLink', { id: clerk.id })).errno).toBe(506);

      // Not even from an administrator who has it.
      const trusted = await server.addUser('trusted', ['admin', clerkRole.roleKey]);
      expect(await give(trusted, payRole, deputy)).toBe(506);
      expect(await edit(trusted, held, { menuIds: payRole.menuIds })).toBe(506);
      expect(await give(trusted, await builtIn('admin'), clerk)).toBe(506);
      expect((await deputy.ok('GET /sysUser')).permissions).not.toContain(PAY);
      expect(await give(first, payRole, await server.addUser('chosen', ['admin']))).toBe(0);
    });

    test('every way of gaining it is audited and announced, and nothing else is', async () => {
      const role = await addRole(OWN, []);
      const holder = await person(LAB, [role]);
      const button = await addButton('crm:deal:list');
      const payId = (await entryOf(PAY)).id;
      const setStatus = (status: string) =>
        first.ok('PUT /sysUser/updateStatus', { id: holder.id, status });
      const steps: [number, () => Promise<unknown>][] = [
        [1, () => edit(clerk, role, { menuIds: [payId] })],
        [1, () => edit(clerk, role, { dataScope: CHOSEN, deptIds: [LAB] })],
        [1, () => edit(clerk, role, { deptIds: [LAB, SALES] })],
        [0, () => edit(clerk, role, { deptIds: [SALES], remark: 'Narrower' })],
        [0, () => enable(clerk, role, false)],
        [1, () => enable(clerk, role, true)],
        [1, async () => give(clerk, role, await person(LAB))],
        [0, () => setStatus('disabled')],
        [1, () => setStatus('active')],
        [0, () => edit(first, role, { menuIds: [button.id] })],
        [1, () => first.ok('PUT /sysMenu/update', { ...button, permission: 'pay:slip:list' })],
      ];
      for (const [step, [gains, run]] of steps.entries()) {
        const { audited, told } = await heard();
        await run();
        expect({ step, ...(await heard()) }).toEqual({
          step,
          audited: audited + gains,
          told: told + gains,
        });
      }
    });
  });

  test('the last administrator cannot be removed, by anyone or in any way', async () => {
    const role = await builtIn('admin');
    const { version } = await first.ok('GET /sysUser/authRole/1');
    for (const by of [first, deputy]) {
      const tries = [
        await by.call('POST /sysRole/removeUsers', { roleId: role.id, userIds: [1] }),
        await by.call('PUT /sysUser/authRole', { userId: 1, version, roleIds: [] }),
        await by.call('PUT /sysUser/updateStatus', { id: 1, status: 'disabled' }),
        await by.call('PUT /sysRole/updateStatus', { id: role.id, enabled: false }),
        await by.call('PUT /sysRole/update', { ...role, dataScope: SELF }),
        await by.call(`POST /sysRole/delete/${role.id}`),
      ];
      expect(tries.map(({ errno }) => errno)).toEqual([
        ...Array(2).fill(by === first ? 402 : 506),
        506,
        506,
        506,
        506,
      ]);
    }
    expect((await first.ok('GET /sysUser')).permissions).toContain('*:*:*');
  });

  test('each permission is explained by its roles and scopes, in both directions', async () => {
    const button = await addButton('crm:visit:list');
    const roles = [
      await addRole(CHOSEN, [button.permission], [SALES]),
      await addRole(OWN, [button.permission]),
      await addRole(ALL, [button.permission]),
    ];
    const [near, far] = [await person(TEAM, roles), await person(SALES, roles)];
    await enable(first, roles[2], false);
    const reasons = [
      { label: roles[0].name, dataScope: CHOSEN, deptNames: ['Sales'] },
      { label: roles[1].name, dataScope: OWN },
    ];

    const { list, disabledRoles } = await lead.ok(`GET /sysRights/user/${near.id}`);
    expect(disabledRoles).toEqual([roles[2].name]);
    expect(list.filter((right: any) => !right.forEveryone)).toMatchObject([
      { label: 'System / Accounts / crm:visit:list', roles: reasons },
    ]);
    expect((await lead.call(`GET /sysRights/user/${far.id}`)).errno).toBe(404);

    const holders = async (reader: Client, menuId: number) =>
      (await reader.ok('GET /sysRights/holders', { menuId, limit: 100 })).list;
    expect(await holders(lead, button.id)).toMatchObject([{ id: near.id, roles: reasons }]);
    expect((await holders(first, button.id))[0]).toMatchObject({
      id: 1,
      roles: [{ label: 'Administrator' }],
    });
    const ofPay = await holders(first, (await entryOf('pay:run:list')).id);
    expect(ofPay.map(({ id }: any) => id)).not.toContain(1);
  });
});
