import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, inArray, like } from 'drizzle-orm';
import { readSheet } from 'read-excel-file/node';
import { roleMenus, roles } from '@/hrmserver/platform/access/tables';
import { auditEntries } from '@/hrmserver/platform/audit/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { menus } from '@/hrmserver/platform/menus/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { freePort } from '@/testing/network';
import { staffRecords } from '../tables';
import { makePlan } from './make-plan';
import { storePlan } from './store-plan';

const ID = '110101199003071233';
const COMPANY = `登录名,姓名,工号,邮箱,手机号,身份证号,入职日期,部门,直属上级,部门负责人,岗位,用工类型,银行账号
dev,李示例,00123,dev@corp.test,+86 138-0013-8000,${ID},2020/9/14,平台组,王示例,,工程师,正式,6200000000000005
cto,王示例,007,,,,44088,公司/研发中心,,是,总监,Regular,
ops,赵示例,,,,,,公司/研发中心/平台组,007,dev,工程师,,
rep,钱示例,,,,,,公司/销售部,,,,,`;

needs('postgres')('importing and exporting staff', () => {
  let server: TestServer, admin: Client, hr: Client, clerk: Client;
  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    hr = await server.addUser('hr', ['staff', 'hr']);
  });
  afterAll(() => server.stop());

  const send = (file: string | Buffer, query = '', by = hr) =>
    by.call(`POST /sysUser/import?${query}`, formOf({ 'staff.csv': file }));
  const check = async (file: string | Buffer, by = hr) =>
    (await send(file, 'dryRun=true', by)).data;
  const errorsIn = async (file: string, by = hr) =>
    (await check(file, by)).errors.map((one: any) => `${one.row} ${one.column}: ${one.message}`);
  const matching = (...texts: string[]) => texts.map((text) => expect.stringMatching(text));
  const staff = async (keyword: string) => (await admin.ok('GET /staff/page', { keyword })).list[0];
  const fileFrom = async (by: Client, path: string) =>
    Buffer.from(await (await by.fetch(path)).arrayBuffer());
  const logged = (action: string) =>
    server.db.select().from(auditEntries).where(eq(auditEntries.action, action));

  test('a dry run shows the rows as they would be stored, and stores nothing', async () => {
    const { rows, errors, notes } = await check(COMPANY);
    expect(errors).toEqual([]);
    expect(rows[0]).toMatchObject({
      loginName: 'dev',
      staffNo: '00123',
      mobile: '13800138000',
      idNumber: ID,
      hireDate: '2020-09-14',
      deptName: '公司/研发中心/平台组',
    });
    expect(notes[0]).toMatch('New departments (4)');
    expect(await staff('dev')).toBeUndefined();
  });

  test('an import makes people, departments, heads and posts, with history and audit', async () => {
    expect((await send(COMPANY, 'dryRun=false')).data).toMatchObject({ added: 4 });
    const dev = await staff('lishili');
    expect(dev).toMatchObject({
      deptName: '平台组',
      managerName: '王示例',
      postName: '工程师',
      employmentType: 'regular',
    });
    expect((await hr.ok('GET /staff/get', { id: dev.id })).details).toMatchObject({
      sex: '0',
      birthDate: '1990-03-07',
    });
    expect((await hr.ok('GET /staff/history', { id: dev.id })).list).toMatchObject([
      { kind: 'joined', date: '2020-09-14' },
    ]);
    expect((await hr.ok('GET /sysUser/leaderUserList')).list.map(({ name }: any) => name)).toEqual([
      '李示例',
      '王示例',
    ]);
    expect((await admin.ok('GET /sysUser/page', { keyword: 'dev' })).list[0].roles).toMatchObject([
      { name: 'Staff' },
    ]);
    expect(await logged('staff.add')).toHaveLength(4);
    expect(
      JSON.stringify([await logged('staff.add'), await server.db.select().from(staffRecords)]),
    ).not.toContain(ID);
  });

  test('an update keeps what is left empty, and previews a stored ID number only masked', async () => {
    const { data } = await send('Login name,Name,Mobile,Department\nDEV,,,销售部');
    expect(data.rows).toMatchObject([
      { loginName: 'dev', changed: ['deptId'], idNumber: '**************1233' },
    ]);
    const dev = await staff('dev');
    expect(dev).toMatchObject({
      name: '李示例',
      mobile: '13800138000',
      deptName: '销售部',
      version: 2,
    });
    expect((await hr.ok('GET /staff/history', { id: dev.id })).list[0].changes).toEqual([
      { field: 'deptId', before: '平台组', after: '销售部' },
    ]);
  });

  test('each error has its row and column, and one stops the whole file', async () => {
    const file = `登录名,姓名,工号,身份证号,入职日期,直属上级,部门
fine,甲,,,,,公司/新部门
a,,007,1.10101E+17,2021-02-29,,
b,乙,,110101199003071000,,c,
c,丙,,${ID},,b,
Fine,丁,,110101199003071234,,没有人,
cto,,,,,dev,`;
    expect(await errorsIn(file)).toEqual(
      matching(
        '3 姓名: Is required',
        '3 身份证号: Excel has rounded',
        '3 入职日期: .*not a date',
        '3 工号: Someone else',
        '4 身份证号: Excel has rounded',
        '4 直属上级: .*under them',
        '5 身份证号: Someone else',
        '5 直属上级',
        '6 身份证号: Not a resident ID',
        '6 登录名: Row 2',
        '6 直属上级: Nobody',
        '7 直属上级: .*under them',
      ),
    );
    expect((await send(file)).errmsg).toMatch('Nothing was imported');
    expect(await staff('fine')).toBeUndefined();
    expect(JSON.stringify(await hr.ok('GET /sysDept/getDeptList'))).not.toContain('新部门');
  });

  test('a name that two departments or two people have is never guessed', async () => {
    const file = '登录名,姓名,部门,直属上级\nx,王示例,公司/销售部/平台组,\ny,乙,平台组,王示例';
    expect(await errorsIn(file)).toEqual(matching('3 部门: Several', '3 直属上级: .*several'));
  });

  test('nobody reaches past their scope, their permissions or the roles that they may grant', async () => {
    const [role] = await server.db
      .insert(roles)
      .values({ key: 'clerk', name: 'Clerk', dataScope: 'departmentAndBelow' })
      .returning();
    const wanted = ['list', 'add', 'edit', 'import', 'export'].map(
      (name) => `organization:staff:${name}`,
    );
    const granted = await server.db.select().from(menus).where(inArray(menus.permission, wanted));
    await server.db
      .insert(roleMenus)
      .values(granted.map(({ id }) => ({ roleId: role!.id, menuId: id })));
    clerk = await server.addUser('clerk', ['staff', 'clerk'], {
      deptId: (await staff('cto')).deptId,
    });
    const file = `登录名,姓名,部门,岗位,住址,部门负责人
ok,甲,平台组,总监,,
rep,,平台组,,,
ops,,销售部,,,
n1,乙,,,,
n2,丙,研发中心/新组,新岗位,,
n3,丁,平台组,,某路,是`;
    expect(await errorsIn(file, clerk)).toEqual(
      matching(
        '3 登录名: .*may not change',
        '4 部门: You may not',
        '5 部门: You may not',
        '6 部门: .*may not add one',
        '6 岗位: .*may not add it',
        '7 住址: .*private',
        '7 部门负责人: You may not',
      ),
    );
    expect((await check(file, clerk)).rows).toMatchObject([{ loginName: 'ok' }]);
    expect(await errorsIn('登录名,姓名,邮箱\nadmin,,mine@corp.test')).toEqual(
      matching('2 邮箱: .*an administrator must'),
    );
  });

  test('an export is masked, audited, and imports again unchanged in either language', async () => {
    for (const by of [hr, hr.speaking('zh')]) {
      const file = await fileFrom(by, '/staff/export?status=all');
      expect((await readSheet(file)).find(([login]) => login === 'dev')).toEqual(
        expect.arrayContaining(['00123', '**************1233', '王示例 (cto)']),
      );
      expect(await check(file)).toMatchObject({
        errors: [],
        warnings: [],
        notes: [],
        added: 0,
        changed: 0,
        unchanged: 7,
      });
    }
    expect(await errorsIn('登录名,姓名,身份证号\nnew,甲,**************1233')).toEqual(
      matching('masked'),
    );
    expect(await logged('staff.export')).toHaveLength(2);
  });

  test('an export keeps to the filters, the scope and what the reader may see', async () => {
    const revealed = await readSheet(await fileFrom(hr, '/staff/export?reveal=true&keyword=dev'));
    expect(revealed).toEqual([expect.anything(), expect.arrayContaining([ID])]);
    expect(await logged('staff.exportRevealed')).toHaveLength(1);
    const [headings, ...rows] = await readSheet(await fileFrom(clerk, '/staff/export'));
    expect(rows.map(([login]) => login)).toEqual(['cto', 'ops', 'clerk']);
    expect(headings).not.toContain('ID number');
    expect((await clerk.fetch('/staff/export?reveal=true')).status).toBe(403);
  });

  test('the list sorts and pages the same with and without a search', async () => {
    const logins = async (query: object) =>
      (await hr.ok('GET /staff/page', { sort: 'hireDate', order: 'desc', ...query })).list.map(
        (one: any) => one.loginName,
      );
    const all = await logins({});
    expect(all).toEqual(['cto', 'dev', 'clerk', 'rep', 'ops', 'hr', 'admin']);
    expect([...(await logins({ limit: 2 })), ...(await logins({ limit: 2, page: 2 }))]).toEqual(
      all.slice(0, 4),
    );
    expect(await logins({ keyword: '示例', limit: 3, page: 2 })).toEqual(['ops']);
    expect(await logins({ keyword: '13800138000' })).toEqual(['dev']);
    const past = await hr.ok('GET /sysUser/findUserByDept', { keyword: '示例', page: 9 });
    expect(past).toMatchObject({ list: [], total: 4 });
  });

  test('the template is found by name alone, and every heading in it is read', async () => {
    const [headings] = await readSheet(
      await fileFrom(hr.speaking('zh'), '/storage/common/downloadTemplate?fileName=staff.xlsx'),
    );
    const { warnings } = await check(`${headings!.join()}\n${headings!.map(() => 'x').join()}`);
    expect([headings!.length, warnings]).toEqual([30, []]);
    expect(
      (await hr.fetch('/storage/common/downloadTemplate?fileName=../package.json')).status,
    ).toBe(404);
  });

  test('invitations need a sender, and go to new people who have an email', async () => {
    const file = '登录名,姓名,邮箱\ni1,甲,i1@corp.test\ni2,乙,\ndev,,';
    expect((await send(file, 'invite=true')).errmsg).toMatch('system sender');
    const smtp = {
      host: '127.0.0.1',
      port: await freePort(),
      security: 'none',
      user: '',
      password: '',
    };
    await admin.ok('PUT /sysMailSender', {
      senderName: 'HR',
      senderAddr: 'system@corp.test',
      smtp,
    });
    await send(file, 'invite=true');
    expect(
      await server.db.select().from(outbox).where(like(outbox.key, 'reset-link:%')),
    ).toMatchObject([{ recipient: 'i1@corp.test' }]);
  });

  test('only its own importer can cancel an import', async () => {
    await hr.ok('POST /import/cancel', { runKey: 'k' });
    expect((await send('登录名,姓名\nc1,甲', 'runKey=k', admin)).errno).toBe(0);
    expect((await send('登录名,姓名\nc2,乙', 'runKey=k')).errmsg).toMatch('Cancelled');
    expect(await staff('c2')).toBeUndefined();
  });

  test('a change made between checking and saving is not overwritten', async () => {
    const user = {
      id: 1,
      name: 'admin',
      roleList: ['admin'],
      permissions: ['*:*:*'],
      roles: [{ key: 'admin', dataScope: 'all', permissions: ['*:*:*'] }],
    };
    const caller: any = { ...server.services, user, address: '' };
    const nothing = async () => {};
    const rows = [
      { loginName: 'late', name: '甲' },
      { loginName: 'ops', name: '改名' },
    ];
    const plan = await makePlan(
      caller,
      rows.map((cells, at) => ({ number: at + 2, cells })),
      nothing,
    );
    await hr.ok('PUT /staff/update', {
      id: (await staff('ops')).id,
      version: 1,
      workplace: '上海',
    });
    await expect(storePlan(caller, plan, nothing, nothing)).rejects.toThrow('meanwhile');
    expect(await server.db.$count(users, eq(users.loginName, 'late'))).toBe(0);
  });
});
