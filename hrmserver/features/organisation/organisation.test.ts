import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { addMailbox } from '@/hrmserver/features/mail/testing/mail-fixtures';
import { roles } from '@/hrmserver/platform/access/tables';
import { auditEntries } from '@/hrmserver/platform/audit/tables';
import { HOUR } from '@/hrmserver/platform/clock';
import { users } from '@/hrmserver/platform/identity/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { PASSWORD, startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { departLeavers } from './leaving/depart';
import { staffEvents, staffRecords } from './tables';

const ID = '110101199003071233';
const CARD = '6200000000000005';

// The clock starts on 2026-03-02 at 09:00.
needs('postgres')('the organisation', () => {
  let server: TestServer, admin: Client, hr: Client, manager: Client;
  let top: number, sales: number, north: number, legal: number;
  let count = 0;
  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 10_000 });
    admin = await server.signIn('admin');
    top = await addDept('公司');
    [sales, legal] = [await addDept('销售部', top), await addDept('法务部', top)];
    north = await addDept('华北区', sales);
    hr = await server.addUser('hr', ['staff', 'hr'], { deptId: legal });
    manager = await server.addUser('manager', ['staff', 'manager'], { deptId: sales });
  });
  afterAll(() => server.stop());

  const addDept = async (name: string, parentId?: number, more = {}) =>
    (await admin.ok('POST /sysDept/create', { name, parentId, ...more })).id;
  const dept = async (id: number) =>
    (await admin.ok('GET /sysDept/chart')).list.find((one: any) => one.id === id);
  const add = async (fields = {}) =>
    (await hr.ok('POST /staff/create', { name: '张示例', loginName: `p${++count}`, ...fields })).id;
  const get = (id: number, reader = hr) => reader.ok('GET /staff/get', { id });
  const change = async (id: number, fields: object, editor = hr) =>
    editor.call('PUT /staff/update', { id, version: (await get(id, admin)).version, ...fields });
  const idsIn = async (reader: Client, filters = {}) =>
    (await reader.ok('GET /staff/page', { limit: 1000, ...filters })).list.map(({ id }: any) => id);

  describe('departments', () => {
    test('the tree takes no loop, no twin and no deletion of what is in use', async () => {
      const move = async (id: number, to: object) =>
        (await hr.call('PUT /sysDept/update', { ...(await dept(id)), ...to })).errmsg;
      expect(await move(sales, { parentId: north })).toMatch('under itself');
      expect(await move(legal, { name: '销售部' })).toMatch('already has a department');
      expect((await hr.call('DELETE /sysDept/delete', { id: sales })).errmsg).toMatch(
        'people (1) or departments (1)',
      );
    });

    test('two moves that would make a loop between them do not both happen', async () => {
      const [a, b] = [await dept(await addDept('甲', top)), await dept(await addDept('乙', top))];
      const replies = await Promise.all([
        admin.call('PUT /sysDept/update', { ...a, parentId: b.id }),
        hr.call('PUT /sysDept/update', { ...b, parentId: a.id }),
      ]);
      expect(replies.filter(({ errno }) => errno === 0)).toHaveLength(1);
    });

    test('heads give the leaders and the CEO, and sizes add up', async () => {
      expect(await manager.ok('GET /sysUser/findCEO')).toBeNull();
      await hr.ok('PUT /sysDept/update', { ...(await dept(top)), headId: hr.id });
      expect(await manager.ok('GET /sysUser/findCEO')).toMatchObject({
        id: hr.id,
        deptName: '法务部',
      });
      expect((await manager.ok('GET /sysUser/leaderUserList')).list).toMatchObject([{ id: hr.id }]);
      const id = await add({ deptId: north, mobile: '13800000000' });
      expect(await dept(sales)).toMatchObject({ members: 1, membersInAll: 2 });
      const { list } = await manager.ok('GET /sysUser/findUserByDept', {
        deptId: sales,
        keyword: 'ZSL',
      });
      expect(list).toMatchObject([{ id }]);
      expect(JSON.stringify(list)).not.toContain('138');
    });
  });

  describe('records', () => {
    test('numbers are stored encrypted, shown masked, and revealed only by permission and on record', async () => {
      const id = await add({
        deptId: north,
        idNumber: ` ${ID}`,
        bankAccount: '6200 0000 0000 0005',
      });
      expect((await get(id)).details).toMatchObject({
        idNumber: '**************1233',
        bankAccount: '************0005',
        birthDate: '1990-03-07',
        sex: '0',
      });
      expect((await manager.call('POST /staff/reveal', { id, field: 'idNumber' })).errno).toBe(506);
      expect(await hr.ok('POST /staff/reveal', { id, field: 'bankAccount' })).toEqual({
        value: CARD,
      });
      await change(id, { bankAccount: '6200000000000000018' });

      const stored = await Promise.all(
        [staffRecords, staffEvents, auditEntries].map((table) => server.db.select().from(table)),
      );
      expect(JSON.stringify(stored)).not.toMatch(/19900307|62000000/);
      expect(stored[2]).toContainEqual(
        expect.objectContaining({ action: 'staff.revealBank', userId: hr.id }),
      );
      expect(
        (await hr.call('POST /staff/create', { name: '另一人', loginName: 'twin', idNumber: ID }))
          .errmsg,
      ).toMatch('ID number: someone else');
    });

    test("a manager gets their own people's jobs, and nothing private by record, history or file", async () => {
      const upload = await hr.ok('POST /storage', formOf({ '合同.pdf': '%PDF' }));
      const [own, other] = [
        await add({ deptId: north, files: [upload.url] }),
        await add({ deptId: legal }),
      ];
      await change(own, { address: '示例路 1 号', workplace: '北京' });
      expect(await idsIn(manager)).toContain(own);
      expect(await idsIn(manager, { deptId: legal })).toEqual([]);
      expect((await manager.call('GET /staff/get', { id: other })).errno).toBe(506);

      const seen = [await get(own, manager), await manager.ok('GET /staff/history', { id: own })];
      expect(seen[0].actions).toEqual([]);
      expect(JSON.stringify(seen)).toContain('北京');
      expect(JSON.stringify(seen)).not.toMatch(/示例路|合同/);
      const [{ url }] = (await get(own)).details.files;
      expect([(await manager.fetch(url)).status, (await admin.fetch(url)).status]).toEqual([
        403, 200,
      ]);
    });

    test.each([
      [{ idNumber: '110105194912310021' }, 'idNumber'],
      [{ mobile: '1380000' }, 'mobile'],
      [{ hireDate: '2026-02-30' }, 'hireDate'],
      [{ hireDate: '2020-01-01', careerStartDate: '2021-01-01' }, 'careerStartDate'],
      [{ birthdayType: 'lunar', lunarMonth: 8 }, 'lunarMonth'],
      [{ employmentType: 'boss' }, 'employmentType'],
      [{ postId: 999 }, 'postId'],
      [{ workplace: '上海', effectiveDate: '2026-03-03' }, 'effectiveDate'],
    ])('%j is refused at %s', async (fields, field) => {
      expect(Object.keys((await change(await add(), fields)).data.fields)).toEqual([field]);
    });

    test('a change touches only the fields given, and not over a newer one', async () => {
      const id = await add({
        email: 'kept@corp.test',
        personalEmail: 'own@home.test',
        idType: 'passport',
        idNumber: 'e1234567',
      });
      const { version } = await get(id);
      await change(id, { workplace: '上海' });
      expect(await get(id)).toMatchObject({
        email: 'kept@corp.test',
        details: { personalEmail: 'own@home.test', idNumber: '******67' },
      });
      expect((await hr.call('PUT /staff/update', { id, version, workplace: '北京' })).errno).toBe(
        504,
      );
    });

    test('an empty value clears its field', async () => {
      const id = await add({ managerId: manager.id, hireDate: '2020-01-01', bankAccount: CARD });
      await change(id, { managerId: null, hireDate: '', bankAccount: '' });
      expect(await get(id)).toMatchObject({
        managerId: null,
        hireDate: '',
        details: { bankAccount: '' },
      });
    });

    test('nobody reports to themselves or to someone under them', async () => {
      const boss = await add();
      const junior = await add({ managerId: await add({ managerId: boss }) });
      expect((await change(boss, { managerId: junior })).errmsg).toMatch('someone under them');
      expect((await hr.ok('GET /sysUser/card', { id: junior })).managers).toHaveLength(2);
    });

    test("HR can move an administrator, but can't take their account by changing its address", async () => {
      const other = await server.addUser('second-admin', ['admin']);
      expect((await change(other.id, { email: 'hr@corp.test' })).errno).toBe(506);
      expect(
        (await change(other.id, { deptId: legal, email: 'second-admin@corp.test' })).errno,
      ).toBe(0);
      expect(
        (await hr.call('POST /staff/leave', { id: other.id, leaveDate: '2026-03-02' })).errno,
      ).toBe(506);
    });

    test('HR cannot move someone whose view of salaries would move with them', async () => {
      await server.db
        .update(roles)
        .set({ dataScope: 'departmentAndBelow' })
        .where(eq(roles.key, 'payroll'));
      const { id } = await server.addUser('clerk', ['payroll'], { deptId: north });
      expect((await change(id, { deptId: top })).errmsg).toMatch('payroll access follows');
      expect(
        (await hr.call('PUT /staff/assign', { userIds: [id], field: 'deptId', value: top })).errno,
      ).toBe(506);
      const sheet = formOf({ 'a.csv': '登录名,姓名,部门\nclerk,clerk,公司' });
      const { errors } = await hr.ok('POST /sysUser/import?dryRun=true', sheet);
      expect(errors).toMatchObject([
        { message: expect.stringContaining('payroll access follows') },
      ]);
      expect((await change(id, { deptId: legal }, admin)).errno).toBe(0);
    });

    test('people change their own contact details and nothing else', async () => {
      const staff = await server.addUser('self');
      const { version } = await get(staff.id, staff);
      await staff.ok('PUT /staff/self', {
        version,
        mobile: '+86 139 0000 0000',
        deptId: top,
        bankAccount: CARD,
      });
      expect(await get(staff.id, staff)).toMatchObject({
        mobile: '13900000000',
        deptId: null,
        details: { bankAccount: '' },
      });
      expect(await idsIn(hr, { keyword: '139-0000-0000' })).toEqual([staff.id]);
    });

    test('a post is assigned to all or none, and is not deleted while held', async () => {
      const { id: value } = await hr.ok('POST /sysPost/create', { name: '客户经理' });
      expect((await hr.call('POST /sysPost/create', { name: '客户经理' })).errmsg).toBe(
        'That name is taken',
      );
      const userIds = [await add(), await add()];
      expect(
        (
          await hr.call('PUT /staff/assign', {
            userIds: [...userIds, 99999],
            field: 'postId',
            value,
          })
        ).errno,
      ).toBe(506);
      expect(await idsIn(hr, { postId: value })).toEqual([]);
      await hr.ok('PUT /staff/assign', { userIds, field: 'postId', value });
      expect((await hr.ok('GET /sysPost/page')).list).toMatchObject([{ members: 2 }]);
      await server.db.update(users).set({ status: 'disabled' }).where(eq(users.id, userIds[0]));
      expect((await hr.ok('GET /sysPost/page')).list).toMatchObject([{ members: 1 }]);
      expect((await hr.call('DELETE /sysPost/delete', { id: value })).errmsg).toMatch(
        'staff records have it',
      );
    });

    test('HR whose scope is one branch can neither reach nor put anything outside it', async () => {
      const local = await server.addUser('local-hr', ['hr'], { deptId: sales });
      const [own, other] = [await add({ deptId: north }), await add({ deptId: legal })];
      const setScope = (dataScope: 'all' | 'departmentAndBelow') =>
        server.db.update(roles).set({ dataScope }).where(eq(roles.key, 'hr'));
      await setScope('departmentAndBelow');
      const replies = [
        await change(other, { workplace: '北京' }, local),
        await change(own, { deptId: legal }, local),
        await local.call('POST /staff/create', {
          name: '外人',
          loginName: 'outside',
          deptId: legal,
        }),
        await local.call('POST /staff/reveal', { id: other, field: 'idNumber' }),
        await local.call('POST /staff/leave', { id: other, leaveDate: '2026-03-02' }),
        await local.call('PUT /sysDept/update', { ...(await dept(legal)), parentId: sales }),
        await local.call('POST /sysDept/create', { name: '顶级' }),
        await local.call('POST /sysDept/create', { name: '华东区', parentId: sales }),
      ];
      await setScope('all');
      expect(replies.map(({ errno }) => errno)).toEqual([506, 402, 402, 506, 506, 506, 506, 0]);
    });
  });

  describe('leaving', () => {
    test('access ends with the last day, before any job; the job hands the team over once', async () => {
      const leaver = await server.addUser('leaver', ['staff', 'manager']);
      await change(leaver.id, { managerId: manager.id, hireDate: '2025-01-01' });
      const { emailId } = await addMailbox(admin, { senderIds: [leaver.id] });
      const deputy = await add({ managerId: leaver.id });
      const junior = await add({ managerId: leaver.id });
      const team = await addDept('小组', sales, { headId: leaver.id });
      expect((await hr.ok('GET /staff/leave/preview', { id: leaver.id })).list.join()).toMatch(
        /reports \(2\).*head of 小组/,
      );
      await hr.ok('POST /staff/leave', {
        id: leaver.id,
        leaveDate: '2026-03-03',
        successorId: deputy,
      });

      server.advance(39 * HOUR - 1);
      await departLeavers.run(server.services);
      expect((await get(leaver.id, leaver)).status).toBe('leaving');
      server.advance(1);
      expect((await leaver.call('GET /sysUser')).errno).toBe(501);
      expect(
        (
          await server
            .visitor()
            .call('POST /sysUser/login', { loginName: 'leaver', password: PASSWORD })
        ).errmsg,
      ).toMatch('disabled');

      await Promise.all([departLeavers.run(server.services), departLeavers.run(server.services)]);
      expect([(await get(deputy)).managerId, (await get(junior)).managerId]).toEqual([
        manager.id,
        deputy,
      ]);
      expect((await dept(team)).head.id).toBe(deputy);
      expect((await admin.ok(`GET /emailInfo/${emailId}`)).senders).toEqual([]);
      const { list } = await hr.ok('GET /staff/history', { id: leaver.id });
      expect(list.filter(({ kind }: any) => kind === 'left')).toMatchObject([
        { date: '2026-03-03' },
      ]);
      expect((await admin.ok('GET /sysUser/page', { keyword: 'leaver' })).list).toMatchObject([
        { status: 'disabled', roles: [] },
      ]);
      expect(
        (await admin.call('PUT /sysUser/updateStatus', { id: leaver.id, status: 'active' })).errmsg,
      ).toMatch('rehire');
    });

    test('one that is withdrawn in time changes nothing', async () => {
      const id = await add();
      await hr.ok('POST /staff/leave', { id, leaveDate: '2026-04-01' });
      await hr.ok('POST /staff/leave/cancel', { id });
      expect(await get(id)).toMatchObject({ status: 'active', leaveDate: '' });
    });

    test('the report follows a person through a move, a leaving and a return', async () => {
      const [from, to] = [await addDept('旧部门', legal), await addDept('新部门', legal)];
      const id = await add({ deptId: from, hireDate: '2025-10-15' });
      await change(id, { deptId: to, effectiveDate: '2025-12-01' });
      await hr.ok('POST /staff/leave', { id, leaveDate: '2026-01-31' });
      expect(await idsIn(hr, { deptId: to })).toEqual([]);
      expect((await hr.call('POST /staff/rehire', { id, hireDate: '2026-01-31' })).errno).toBe(402);
      await hr.ok('POST /staff/rehire', { id, hireDate: '2026-03-01' });

      const report = (reader: Client) =>
        reader.ok('GET /staff/report', { from: '2025-10', deptId: legal });
      const { months, departments } = await report(hr);
      expect(months.map(({ closing }: any) => closing)).toEqual([1, 1, 1, 0, 0, 1]);
      expect(departments).toMatchObject([
        { deptName: '旧部门', joined: 1, movedOut: 1, closing: 0 },
        { deptName: '新部门', movedIn: 1, left: 1, joined: 1, closing: 1 },
      ]);
      expect((await report(manager)).departments).toEqual([]);
      expect((await hr.send('POST /staff/report/export', {})).headers.get('content-type')).toMatch(
        'spreadsheet',
      );
    });
  });

  test('a person sees and ends their other sessions, and nobody else’s', async () => {
    const first = await server.addUser('twice');
    const second = await server.signIn('twice');
    const { list } = await first.ok('GET /sysUser/sessions');
    expect(list.map(({ isCurrent }: any) => isCurrent)).toEqual([true, false]);
    await hr.ok('POST /sysUser/sessions/end', { id: list[1].id });
    await second.ok('GET /sysUser');
    await first.ok('POST /sysUser/sessions/end');
    expect((await second.call('GET /sysUser')).errno).toBe(501);
    await first.ok('GET /sysUser');
  });

  test('an avatar must be a picture, and colleagues can see it', async () => {
    expect((await hr.call('POST /sysUser/avatar', formOf({ 'me.png': '<svg>' }))).errno).toBe(402);
    const { avatarUrl } = await hr.ok('POST /sysUser/avatar', formOf({ 'me.gif': 'GIF89a' }));
    expect((await hr.ok('GET /sysUser')).avatarUrl).toBe(avatarUrl);
    expect((await manager.fetch(avatarUrl)).status).toBe(200);
    await hr.ok('DELETE /sysUser/avatar');
    expect((await manager.fetch(avatarUrl)).status).toBe(403);
  });
});
