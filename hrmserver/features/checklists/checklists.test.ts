import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DAY } from '@/hrmserver/platform/clock';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import type { ChecklistKind } from '@/lib/contract/checklists';
import { needs } from '@/testing/needs';
import { remindOfTasks } from './news';
import { closeChecklist, openChecklist } from './open';

needs('postgres')('checklists', () => {
  let server: TestServer, hr: Client, it: Client, boss: Client, other: Client;
  beforeAll(async () => {
    server = await startTestServer();
    hr = await server.addUser('hr', ['staff', 'hr']);
    it = await server.addUser('it', ['staff', 'it']);
    boss = await server.addUser('boss');
    other = await server.addUser('other');
  });
  afterAll(() => server.stop());

  const open = (kind: ChecklistKind, userId: number, day: string) =>
    server.db.transaction((tx) => openChecklist(tx, server.services, { kind, userId, day }));
  const read = (id: number, who = hr) => who.ok(`GET /checklist/detail/${id}`);
  const tasksOf = async (who: Client, keyword: string, route = 'GET /checklist/myTasks') =>
    (await who.ok(route, { keyword })).list;
  const addStaff = async (name: string, more = {}) =>
    (
      await hr.ok('POST /staff/create', {
        name,
        loginName: name,
        hireDate: '2026-03-09',
        managerId: boss.id,
        ...more,
      })
    ).id;

  test('each task has an owner, who alone with HR can tick it, and a date that follows the hire date', async () => {
    const userId = await addStaff('ann');
    const id = await open('joining', userId, '2026-03-09');
    const [first, second] = await tasksOf(it, 'ann');
    expect([first.dueDate, second.dueDate]).toEqual(['2026-03-08', '2026-03-09']);
    expect(await tasksOf(boss, 'ann')).toHaveLength(2);
    expect((await it.ok('GET /sysMessage/page')).list).toMatchObject([
      { title: 'Joining checklist: ann' },
    ]);
    expect((await other.call(`GET /checklist/detail/${id}`)).errno).toBe(506);
    expect((await boss.call('PUT /checklist/tick', { id: first.id, isDone: true })).errno).toBe(
      506,
    );

    await it.ok('PUT /checklist/tick', { id: first.id, isDone: true, note: 'PC-17' });
    await hr.ok('PUT /checklist/tick', { id: first.id, isDone: true });
    await hr.ok('PUT /staff/update', { id: userId, version: 1, hireDate: '2026-03-16' });
    const list = await read(id, boss);
    expect(list).toMatchObject({ day: '2026-03-16', done: 1, total: 8, mayManage: false });
    expect(list.tasks.slice(0, 2)).toMatchObject([
      { doneBy: 'it', note: 'PC-17' },
      { dueDate: '2026-03-16' },
    ]);

    await hr.ok('PUT /checklist/assign', { id: second.id, ownerId: other.id });
    await hr.ok('POST /checklist/addTask', {
      id,
      title: 'Parking',
      ownerId: other.id,
      dueDate: '2026-03-20',
    });
    expect(await tasksOf(it, 'ann')).toEqual([]);
    expect(await tasksOf(other, 'ann')).toMatchObject([
      { id: second.id },
      { title: 'Parking', dueDate: '2026-03-20' },
    ]);
    expect(
      (await hr.call('PUT /checklist/assign', { id: first.id, ownerId: other.id })).errmsg,
    ).toContain('already done');
  });

  test('nobody signs off their own leaving, whatever their roles', async () => {
    const leaver = await server.addUser('leaver', ['staff', 'hr', 'it'], { managerId: boss.id });
    const id = await open('leaving', leaver.id, '2026-04-30');
    expect(await open('leaving', leaver.id, '2026-05-29')).toBe(id);
    const { tasks, day, mayManage } = await read(id, leaver);
    expect({ day, mayManage }).toEqual({ day: '2026-05-29', mayManage: false });
    expect(tasks.filter((task: any) => task.mayTick)).toMatchObject([{ duty: 'person' }]);
    const computer = tasks.find((task: any) => task.duty === 'it');
    expect(
      (await leaver.call('PUT /checklist/tick', { id: computer.id, isDone: true })).errno,
    ).toBe(506);
    expect(
      (await leaver.call('PUT /checklist/assign', { id: computer.id, ownerId: leaver.id })).errno,
    ).toBe(-1);

    await server.db.transaction((tx) =>
      closeChecklist(tx, server.services, { kind: 'leaving', userId: leaver.id }),
    );
    expect(await tasksOf(it, 'leaver')).toEqual([]);
    expect((await it.call('PUT /checklist/tick', { id: computer.id, isDone: true })).errno).toBe(
      506,
    );
  });

  test("an intern's list leaves out what is not for interns, and IT's part of it is their sign-off", async () => {
    const id = await open(
      'joining',
      await addStaff('bo', { employmentType: 'intern' }),
      '2026-03-09',
    );
    expect((await read(id)).total).toBe(7);
    const itCheck = async () =>
      (await hr.ok('GET /trainee/page', { month: '2026-03' })).list[0].itCheck;
    const waiting = await tasksOf(it, '', 'GET /trainee/itCheck');
    expect(waiting).toMatchObject([{ userName: 'bo' }, { userName: 'bo' }]);
    for (const task of waiting) {
      expect(await itCheck()).toBe('open');
      await it.ok('PUT /checklist/tick', { id: task.id, isDone: true });
    }
    expect(await itCheck()).toBe('done');
  });

  test('a changed template reaches only later lists', async () => {
    const earlier = await open('joining', await addStaff('cy'), '2026-03-09');
    const step = { kind: 'joining', title: '体检', duty: 'person', offsetDays: -7 };
    const { id } = await hr.ok('POST /checklistStep/create', step);
    await hr.ok('PUT /checklistStep/update', { ...step, id, version: 1, titleEn: 'Medical' });
    const later = await open('joining', await addStaff('di'), '2026-03-09');
    await hr.ok(`POST /checklistStep/delete/${id}`);
    expect((await read(earlier)).total).toBe(8);
    expect((await read(later)).tasks[0]).toMatchObject({
      title: 'Medical',
      ownerName: 'di',
      dueDate: '2026-03-02',
    });
  });

  test('owners are reminded once for each due date, late if need be', async () => {
    let lead = await server.addUser('lead');
    await open('joining', await addStaff('ed', { managerId: lead.id }), '2026-03-09');
    const reminders = async () => {
      await remindOfTasks.run(server.services);
      return (await lead.ok('GET /sysMessage/page')).list
        .map(({ content }: any) => content)
        .filter((text: string) => text.includes('due by'));
    };
    expect(await reminders()).toEqual([]);
    server.advance(9 * DAY);
    [hr, lead] = [await server.signIn('hr'), await server.signIn('lead')];
    await reminders();
    expect(await reminders()).toEqual(['You have a task that is due by 2026-03-09']);
    expect((await hr.ok('GET /checklist/page', { keyword: 'ed' })).list).toMatchObject([
      { overdue: 4 },
    ]);
  });

  test("a leaver's tasks go to the successor", async () => {
    const [going, heir] = [await server.addUser('going'), await server.addUser('heir')];
    await open('joining', await addStaff('fay', { managerId: going.id }), '2026-03-09');
    expect((await hr.ok('GET /staff/leave/preview', { id: going.id })).list.join()).toContain(
      'checklists go to the successor: 2',
    );
    await hr.ok('POST /staff/leave', {
      id: going.id,
      leaveDate: '2026-03-10',
      successorId: heir.id,
    });
    expect(await tasksOf(heir, 'fay')).toHaveLength(2);
  });
});
