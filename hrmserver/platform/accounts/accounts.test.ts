import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, like } from 'drizzle-orm';
import readExcelFile from 'read-excel-file/node';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { roleDepartments, roleMenus, roles, type Role } from '../access/tables';
import { departments } from '../directory/tables';
import { menus } from '../menus/tables';

needs('postgres')('accounts', () => {
  let server: TestServer, admin: Client, lead: Client;
  let roleId: Record<string, number>;
  const [COMPANY, LAB, TEAM, SALES] = [1, 2, 3, 4];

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
    await server.db.insert(roles).values({ key: 'lead', name: 'Lead' });
    roleId = Object.fromEntries(
      (await server.db.select().from(roles)).map(({ key, id }) => [key, id]),
    );
    const granted = await server.db
      .select()
      .from(menus)
      .where(like(menus.permission, 'system:user:%'));
    await server.db
      .insert(roleMenus)
      .values(granted.map(({ id }) => ({ roleId: roleId.lead!, menuId: id })));
    await server.db.insert(roleDepartments).values({ roleId: roleId.lead!, deptId: SALES });

    admin = await server.signIn('admin');
    // Finance reaches everyone, but holds no permission on accounts, so it must widen nothing.
    lead = await server.addUser('lead', ['staff', 'lead', 'finance'], { deptId: LAB });
    await server.addUser('peer', ['staff'], { deptId: LAB });
    await server.addUser('junior', ['staff'], { deptId: TEAM });
    await server.addUser('seller', ['staff'], { deptId: SALES });
  });
  afterAll(() => server.stop());

  const setScope = (dataScope: Role['dataScope']) =>
    server.db.update(roles).set({ dataScope }).where(eq(roles.key, 'lead'));
  async function find(keyword: string, reader = admin) {
    const [row] = (await reader.ok('GET /sysUser/page', { keyword })).list;
    return { ...row, roleIds: row.roles.map((role: any) => role.id) };
  }

  test.each([
    ['self', ['lead']],
    ['department', ['lead', 'peer']],
    ['departmentAndBelow', ['lead', 'peer', 'junior']],
    ['chosen', ['seller']],
    ['all', ['admin', 'lead', 'peer', 'junior', 'seller']],
  ] as const)('the scope "%s" decides both rows and count', async (scope, expected) => {
    await setScope(scope);
    const { list, total } = await lead.ok('GET /sysUser/page');
    expect(list.map((row: any) => row.loginName)).toEqual(expected);
    expect(total).toBe(expected.length);
  });

  test('nobody changes, adds or moves people outside their scope', async () => {
    await setScope('departmentAndBelow');
    const seller = await find('seller');
    expect((await lead.call('PUT /sysUser/update', seller)).errno).toBe(506);
    expect((await lead.call('POST /sysUser/resetLink', seller)).errno).toBe(506);
    const moved = await lead.call('PUT /sysUser/update', {
      ...(await find('peer')),
      deptId: SALES,
    });
    expect(moved.data.fields).toHaveProperty('deptId');
    const added = await lead.call('POST /sysUser/create', {
      loginName: 'x',
      name: 'x',
      deptId: SALES,
    });
    expect(added.data.fields).toHaveProperty('deptId');
    expect((await admin.ok('GET /sysUser/page', { deptId: SALES })).total).toBe(1);
  });

  test('nobody but the first user grants more than they hold', async () => {
    const grant = async (granter: Client, key: string) =>
      (
        await granter.call('PUT /sysUser/update', {
          ...(await find('peer')),
          roleIds: [roleId[key]],
        })
      ).errno;
    const deputy = await server.addUser('deputy', ['admin']);
    expect(await grant(lead, 'admin')).toBe(506);
    expect(await grant(lead, 'finance')).toBe(0);
    expect(await grant(deputy, 'payroll')).toBe(506);
    expect(await grant(deputy, 'hr')).toBe(0);

    // Whoever may not grant a role may not take over an account that has it.
    expect((await find('peer', lead)).actions).toEqual([]);
    expect((await lead.call('POST /sysUser/resetLink', await find('peer'))).errno).toBe(506);
    expect((await deputy.call('POST /sysUser/resetLink', { id: 1 })).errno).toBe(506);
  });

  test('a grant of payroll is audited, and announced to those who hold it', async () => {
    await server.addUser('clerk', ['payroll']);
    await admin.ok('PUT /sysUser/update', { ...(await find('junior')), roleIds: [roleId.payroll] });
    const entries = await admin.ok('GET /sysAuditLog/page', { action: 'account.grantPay' });
    expect(entries.list).toMatchObject([{ target: 'junior', userName: '系统管理员' }]);
    expect((await admin.ok('GET /sysOutbox/page')).list).toMatchObject([
      { recipient: 'clerk@corp.test' },
    ]);
  });

  test('the first user stays an active administrator', async () => {
    const first = await find('admin');
    expect(first.actions).toEqual(['edit', 'resetPassword']);
    expect((await admin.call('PUT /sysUser/update', { ...first, roleIds: [] })).errno).toBe(402);
    expect(
      (await admin.call('PUT /sysUser/updateStatus', { id: 1, status: 'disabled' })).errno,
    ).toBe(506);
  });

  test('a taken login name and a stale save are refused', async () => {
    const taken = await admin.call('POST /sysUser/create', { loginName: 'PEER', name: 'Other' });
    expect(taken.data.fields).toEqual({ loginName: 'That login name is taken' });
    const seller = await find('seller');
    await admin.ok('PUT /sysUser/update', { ...seller, name: '=1+1' });
    expect((await admin.call('PUT /sysUser/update', { ...seller, name: 'Late' })).errno).toBe(504);
  });

  test('the audit log has what changed, and exports it as text', async () => {
    const filters = { action: 'account.change', keyword: 'seller', endDate: '2026-03-02' };
    expect((await admin.ok('GET /sysAuditLog/page', filters)).list).toMatchObject([
      {
        time: '2026-03-02 09:00:00',
        changes: [{ field: 'Name', before: 'seller', after: '=1+1' }],
      },
    ]);
    expect((await admin.ok('GET /sysAuditLog/page', { endDate: '2026-03-01' })).total).toBe(0);

    await server.signIn('seller');
    const file = await admin.send('POST /sysAuditLog/export', { action: 'session.start' });
    const [sheet] = await readExcelFile(Buffer.from(await file.arrayBuffer()));
    expect(sheet!.data[1]!.slice(0, 4)).toEqual([
      '2026-03-02 09:00:00',
      '=1+1',
      'Signed in',
      'seller',
    ]);
  });

  test('the directory shows people only to the signed-in', async () => {
    const open = JSON.stringify(await server.visitor().ok('GET /open/sysDeptUserTree/list'));
    expect(open).toContain('Team');
    expect(open).not.toContain('junior');
    const { list } = await lead.ok('GET /sysDeptUserTree/list');
    expect(list[0].children[0].children[0]).toMatchObject({
      name: 'Team',
      children: [{ name: 'junior' }],
    });
    expect((await lead.ok('GET /sysUser/dropSelectUser', { keyword: 'JUN' })).list).toEqual([
      { id: expect.any(Number), name: 'junior', deptName: 'Team' },
    ]);
    expect((await lead.ok('GET /sysUser/dropSelectUser', { keyword: '%' })).total).toBe(0);
  });
});
