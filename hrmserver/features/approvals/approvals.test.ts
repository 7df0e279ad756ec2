import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, like, sql } from 'drizzle-orm';
import { departmentHeads, posts, staffRecords } from '@/hrmserver/features/organisation/public';
import { roles } from '@/hrmserver/platform/access/tables';
import { DAY, HOUR } from '@/hrmserver/platform/clock';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { queueBehind } from '@/hrmserver/testing/lock-queue';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { followUpApprovals } from './follow-up';
import { approvalsModule } from './module';
import { kinds } from './tables';
import { addKind, NOTE, step } from './testing/access-probes';

needs('postgres')('approvals', () => {
  let server: TestServer,
    admin: Client,
    ceo: Client,
    head: Client,
    lead: Client,
    mei: Client,
    a: Client,
    b: Client,
    c: Client,
    hr: Client;

  /** Sessions are kept alive, however far a test moves the clock. */
  async function moveTo(time: string) {
    server.advance(
      server.services.clock.startOf(time).getTime() - server.services.clock.now().getTime(),
    );
    const now = server.services.clock.now();
    await server.db.execute(sql`update sessions set created_at = ${now}, last_seen_at = ${now}`);
  }

  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    let parentId: number | undefined;
    let managerId: number | undefined;
    const heads: Client[] = [];
    for (const name of ['ceo', 'head', 'lead']) {
      const [department] = await server.db
        .insert(departments)
        .values({ name, parentId })
        .returning();
      parentId = department!.id;
      const person = await server.addUser(name, name === 'head' ? ['staff', 'hr'] : ['staff'], {
        deptId: parentId,
        managerId,
      });
      await server.db.insert(departmentHeads).values({ deptId: parentId, userId: person.id });
      heads.push(person);
      managerId = person.id;
    }
    [ceo, head, lead] = heads as [Client, Client, Client];
    mei = await server.addUser('mei', ['staff'], { deptId: parentId, managerId });
    [a, b, c] = [
      await server.addUser('a', ['staff'], { managerId: ceo.id }),
      await server.addUser('b'),
      await server.addUser('c', ['finance']),
    ];
    hr = await server.addUser('hr', ['hr']);
  });
  afterAll(() => server.stop());

  const submit = async (kindId: number, more = {}, by = mei): Promise<number> =>
    (await by.ok('POST /approval/submit', { kindId, values: {}, ...more })).id;
  const start = async (...flow: object[]) => submit(await addKind(admin, flow));
  const read = (id: number, by = mei) => by.ok('GET /approval/get', { id });
  const waitingFor = async (id: number, by = mei) => (await read(id, by)).waitingFor;
  const history = async (id: number) => (await read(id)).events.map(({ kind }: any) => kind);
  const act = async (by: Client, id: number, action = 'approve', more = {}) =>
    by.call('POST /approval/decide', {
      taskId: (await read(id, by)).taskId,
      action,
      comment: '好',
      ...more,
    });
  const lists = async (by: Client, view: string, id: number) =>
    (await by.ok('GET /approval/page', { view, limit: 100 })).list.some(
      (row: any) => row.id === id,
    );
  const told = async (who: Client, id: number) =>
    (
      await server.db
        .select()
        .from(messages)
        .where(like(messages.key, `approval:${id}:%`))
        .orderBy(messages.id)
    )
      .filter(({ userId }) => userId === who.id)
      .map(({ title }) => title.en.split(':')[0]);

  test('each way of naming approvers gives the route that the preview showed', async () => {
    const [finance] = await server.db.select().from(roles).where(eq(roles.key, 'finance'));
    const [post] = await server.db.insert(posts).values({ name: '法务' }).returning();
    await server.db.insert(staffRecords).values({ userId: b.id, postId: post!.id });
    const ways = [
      { by: 'manager' },
      { by: 'role', ids: [finance!.id] },
      { by: 'head' },
      { by: 'post', ids: [post!.id] },
      { by: 'chain' },
      { by: 'choice' },
      { by: 'ceo' },
    ];
    const kindId = await addKind(
      admin,
      ways.map((way) => ({ key: way.by, type: 'approver', ...way })),
    );
    const form = { kindId, values: {}, choices: { choice: [a.id] } };
    const { list } = await mei.ok('POST /approval/preview', form);
    expect([list[1].name, list[3].name, list[5].name]).toEqual(['Finance', '法务', 'Approver']);
    const shown = list.map(({ people }: any) => people.map(({ name }: any) => name).join());
    expect(shown).toEqual(['lead', 'c', 'lead', 'b', 'lead,head', 'a', 'ceo']);
    expect(
      (await mei.call('POST /approval/submit', { ...form, choices: { choice: [mei.id] } })).data
        .fields,
    ).toHaveProperty(['choices.choice']);

    const id = await submit(kindId, form);
    for (const approver of [lead, c, lead, b, lead, head, a, ceo])
      expect(await act(approver, id)).toMatchObject({ errno: 0 });
    expect(await read(id)).toMatchObject({ status: 'approved', deptName: 'lead', waitingFor: [] });
    expect(await told(mei, id)).toEqual(['Approved']);
  });

  test('nobody approves their own request, and a missing approver is no pass', async () => {
    const own = await submit(
      await addKind(admin, [{ key: 's', type: 'approver', by: 'head' }]),
      {},
      head,
    );
    expect(await read(own, head)).toMatchObject({
      waitingFor: ['ceo'],
      actions: expect.not.arrayContaining(['decide', 'manage']),
    });
    const { taskId } = await read(own, ceo);
    expect((await head.call('POST /approval/decide', { taskId, action: 'approve' })).errno).toBe(
      506,
    );
    expect(
      (await head.call('POST /approval/manage', { id: own, taskId, userId: a.id, comment: 'x' }))
        .errno,
    ).toBe(506);
    expect((await act(ceo, own, 'transfer', { userId: head.id })).errmsg).toContain('their own');

    const byManager = [{ key: 's', type: 'approver', by: 'manager' }];
    expect(
      await waitingFor(
        await submit(await addKind(admin, byManager, [NOTE], { adminId: hr.id }), {}, b),
        b,
      ),
    ).toEqual(['hr']);
    const reply = await admin.call('POST /approval/submit', {
      kindId: await addKind(admin, byManager),
      values: {},
    });
    expect(reply.errmsg).toContain('Nobody can approve');
  });

  test('in sequence, later people see nothing until their turn; in any, only the first has done it', async () => {
    const id = await start(step('one', [a, b], { mode: 'sequence' }));
    expect([
      (await b.call('GET /approval/get', { id })).errno,
      await lists(b, 'todo', id),
      await told(b, id),
    ]).toEqual([506, false, []]);
    await act(a, id);
    expect([await lists(b, 'todo', id), await told(b, id)]).toEqual([true, ['To approve']]);

    const any = await start(step('one', [a, b, c]));
    const { taskId } = await read(any, b);
    expect((await act(a, any, 'reject', { comment: '' })).errmsg).toBe('Give a reason');
    await act(a, any, 'reject');
    const calls = await server.db
      .select()
      .from(messages)
      .where(like(messages.key, `approval:${any}:turn:%`));
    expect(calls.map(({ readAt }) => readAt !== null)).toEqual([true, true, true]);
    expect(await Promise.all([a, b, c].map((one) => lists(one, 'done', any)))).toEqual([
      true,
      false,
      false,
    ]);
    expect((await b.call('POST /approval/decide', { taskId, action: 'approve' })).errmsg).toMatch(
      /^a has already acted/,
    );
    expect((await mei.call('POST /approval/withdraw', { id: any })).errmsg).toContain(
      'already ended',
    );
  });

  test('20 approvals at once advance it once, and its effect commits once, with the last', async () => {
    const kindId = await addKind(admin, [
      step('one', [a, b, c], { mode: 'all' }),
      step('two', [hr]),
    ]);
    await server.db.update(kinds).set({ key: 'tested' }).where(eq(kinds.id, kindId));
    let isBroken = true;
    approvalsModule.hooks!.approvalEnded = {
      async tested(tx, _services, { requestId, status }) {
        await tx.execute(
          sql`insert into installation values (${`effect:${Math.random()}`}, ${`${requestId} ${status}`})`,
        );
        if (isBroken) throw new Error('The effect failed, as this test meant it to');
      },
    };
    const effects = async () =>
      (await server.db.execute(sql`select value from installation where key like 'effect:%'`)).rows;
    const ids = await Promise.all(
      Array.from({ length: 5 }, () => submit(kindId, { requestKey: 'once' })),
    );
    expect(new Set(ids).size).toBe(1);
    const id = ids[0]!;
    const race = async (people: Client[]) => {
      const taskIds = await Promise.all(people.map(async (one) => (await read(id, one)).taskId));
      const tries = Array.from({ length: 20 }, (_, at) =>
        people[at % people.length]!.ok('POST /approval/decide', {
          taskId: taskIds[at % people.length],
          action: 'approve',
        }),
      );
      await Promise.all(tries);
    };
    await race([a, b, c]);
    expect([await history(id), await told(hr, id)]).toEqual([
      ['submitted', 'approved', 'approved', 'approved'],
      ['To approve'],
    ]);

    server.services.log.level = 'silent';
    expect((await act(hr, id)).errno).toBe(502);
    server.services.log.level = 'error';
    expect([await waitingFor(id), await effects()]).toEqual([['hr'], []]);
    isBroken = false;
    await race([hr]);
    expect([(await history(id)).slice(4), await effects()]).toEqual([
      ['approved', 'finished'],
      [{ value: `${id} approved` }],
    ]);
  });

  test('a return to a step asks all its people again, and a copy is still sent once', async () => {
    const id = await start(
      step('one', [a, b], { mode: 'all' }),
      step('copy', [lead], { type: 'cc' }),
      step('two', [c]),
    );
    for (const one of [a, b]) await act(one, id);
    expect((await act(c, id, 'return', { stepKey: 'two' })).errno).toBe(402);
    await act(c, id, 'return', { stepKey: 'one' });
    expect(await waitingFor(id)).toEqual(['a', 'b']);
    for (const one of [a, b]) await act(one, id);
    expect([await waitingFor(id), await told(lead, id)]).toEqual([['c'], ['Copied to you']]);
    expect(await lead.ok('GET /approval/counts')).toMatchObject({ unread: 1 });
    expect((await read(id, lead)).actions).toEqual(['comment']);
    expect(await lead.ok('GET /approval/counts')).toMatchObject({ unread: 0 });
  });

  test('a returned request keeps its version, and its route is worked out again', async () => {
    const form = [{ key: 'sum', type: 'money', label: '金额', isRequired: true }];
    const branches = [
      {
        key: 'large',
        conditions: [{ fact: 'sum', operator: 'ge', value: '100' }],
        steps: [step('big', [b])],
      },
      { key: 'rest', steps: [step('small', [a])] },
    ];
    const kindId = await addKind(admin, [{ key: 'fork', type: 'branch', branches }], form);
    expect((await mei.call('POST /approval/submit', { kindId, values: {} })).errmsg).toBe(
      '金额: Is required',
    );
    const id = await submit(kindId, { values: { sum: '99.99' } });
    const { taskId } = await read(id, a);
    await act(a, id, 'return');

    const draft = await admin.ok('PUT /approvalKind/design', {
      id: kindId,
      form,
      flow: [],
      publish: true,
    });
    expect(draft.problems).toMatchObject([{ part: 'flow' }]);
    await admin.ok('PUT /approvalKind/design', {
      id: kindId,
      form: [NOTE],
      flow: [step('new', [c])],
      publish: true,
    });
    expect(await mei.ok('GET /approval/form', { kindId, fromId: id })).toMatchObject({
      isReturned: true,
      values: { sum: '99.99' },
    });
    expect(
      (await a.call('POST /approval/submit', { kindId, id, values: { sum: '1' } })).errno,
    ).toBe(506);
    await submit(kindId, { id, values: { sum: '100' } });
    expect(await read(id)).toMatchObject({ waitingFor: ['b'], summary: '¥100.00' });
    expect((await a.call('POST /approval/decide', { taskId, action: 'approve' })).errmsg).toContain(
      'already acted',
    );
    expect(await waitingFor(await submit(kindId))).toEqual(['c']);
    expect((await admin.call('DELETE /approvalKind/delete', { id: kindId })).errmsg).toContain(
      'turn it off',
    );
  });

  test('transfers and added signers take their turns, and the same person is asked once in a row', async () => {
    const id = await start(step('one', [a]), step('two', [hr]));
    await act(a, id, 'transfer', { userId: b.id });
    await act(b, id, 'addBefore', { userId: c.id });
    expect(await waitingFor(id)).toEqual(['c']);
    expect((await act(c, id, 'transfer', { userId: b.id })).errmsg).toContain('already part');
    await act(c, id);
    await act(b, id, 'addAfter', { userId: hr.id });
    expect(await read(id)).toMatchObject({ status: 'running', waitingFor: ['hr'] });
    await act(hr, id);
    expect(await history(id)).toEqual([
      'submitted',
      'transferred',
      'addedBefore',
      'approved',
      'addedAfter',
      'approved',
      'merged',
      'finished',
    ]);
  });

  test('only those involved open it, and a hidden field and its files stay hidden', async () => {
    const form = [{ ...NOTE, key: 'secret' }, NOTE, { key: 'proof', type: 'file', label: '证明' }];
    const kindId = await addKind(
      admin,
      [step('one', [a], { hiddenFields: ['secret', 'proof'] }), step('two', [b])],
      form,
    );
    const { url } = await mei.ok('POST /storage', formOf({ '证明.txt': '病假' }));
    const id = await submit(kindId, { values: { secret: '隐情', note: '明面', proof: [{ url }] } });
    const file = (await read(id)).values.proof[0].url;
    const finds = async (by: Client, keyword: string) =>
      (await by.ok('GET /search', { keyword })).list.some(({ key }: any) => key === 'approvals');

    expect(JSON.stringify([await read(id, a), await a.ok('GET /approval/page')])).not.toMatch(
      /隐情|证明/,
    );
    expect([
      await finds(a, '明面'),
      await finds(a, '隐情'),
      await finds(b, '明面'),
      await finds(c, '明面'),
    ]).toEqual([true, false, false, false]);
    expect(
      await Promise.all([a, b, c, hr].map(async (one) => (await one.fetch(file)).status)),
    ).toEqual([403, 403, 403, 200]);
    await act(a, id);
    expect([(await read(id, b)).values.secret, await (await b.fetch(file)).text()]).toEqual([
      '隐情',
      '病假',
    ]);
    expect((await c.call('GET /approval/page', { view: 'all' })).errno).toBe(506);
    expect(
      (await c.call('POST /approval/submit', { kindId, values: { proof: [{ url: file }] } })).errno,
    ).toBe(506);
  });

  test('options read in English, are stored and tested as they are, and take no labels from an applicant', async () => {
    const choice = {
      type: 'choice',
      label: '方式',
      options: ['火车', '飞机'],
      optionsEn: [{ zh: '火车', en: 'Train' }],
    };
    const form = [
      { ...choice, key: 'way' },
      { key: 'note', type: 'text', label: '备注' },
      { key: 'legs', type: 'table', label: '行程', columns: [{ ...choice, key: 'way' }] },
      { ...choice, key: 'secret' },
    ];
    const byTrain = {
      key: 'train',
      conditions: [{ fact: 'way', operator: 'eq', value: '火车' }],
      steps: [{ ...step('first', [a]), hiddenFields: ['secret'] }],
    };
    const flow = [
      {
        key: 'which',
        type: 'branch',
        branches: [byTrain, { key: 'rest', steps: [step('other', [b])] }],
      },
    ];
    const values = {
      way: '火车',
      note: '火车',
      legs: [{ way: '飞机' }, { way: '火车' }],
      secret: '火车',
    };
    const id = await submit(await addKind(admin, flow, form), {
      values,
      labels: { note: [{ zh: '火车', en: 'Free' }] },
    });
    const seen = await read(id, a);
    expect(seen).toMatchObject({ values: { way: '火车' }, summary: 'Train · 火车' });
    expect(seen.translated).toEqual({ way: 'Train', legs: [{ way: '飞机' }, { way: 'Train' }] });
    expect((await a.ok('GET /approval/page', { keyword: 'train' })).list).toMatchObject([{ id }]);
    await act(a, id);
  });

  test('a kind that is deleted as it is asked for is said to be gone', async () => {
    const kindId = await addKind(admin, [step('one', [a])]);
    const [reply] = await queueBehind(
      server,
      (tx) => tx.delete(kinds).where(eq(kinds.id, kindId)),
      [() => mei.call('POST /approval/submit', { kindId, values: {} })],
    );
    expect(reply.errmsg).toContain('kind of request');
  });

  test('drafts, kinds and delegations have limits', async () => {
    const id = await addKind(admin, [step('one', [a])]);
    const steps = Array.from({ length: 60 }, (_, at) => step(`s${at}`, [a]));
    const branches = ['x', 'y', 'z', 'w'].map((key) => ({ key, steps }));
    const flow = [{ key: 'fork', type: 'branch', branches }];
    expect(
      (await admin.call('PUT /approvalKind/design', { id, form: [NOTE], flow })).errmsg,
    ).toContain('60 steps');

    const spare = { name: 'spare', draft: { form: [], flow: [] } };
    await server.db.insert(kinds).values(Array(200 - (await server.db.$count(kinds))).fill(spare));
    expect((await admin.call('POST /approvalKind/create', spare)).errmsg).toContain('200 kinds');
    await server.db.delete(kinds).where(eq(kinds.name, 'spare'));

    const busy = await server.addUser('busy');
    const today = server.services.clock.today();
    const period = { delegateId: b.id, startDate: '1999-01-01', endDate: today };
    for (let round = 0; round < 30; round++) {
      const made = await busy.ok('POST /approvalDelegation/create', period);
      if (round === 0)
        expect((await busy.ok('GET /approvalDelegation/list')).list).toMatchObject([
          { startDate: today },
        ]);
      await busy.ok('DELETE /approvalDelegation/delete', made);
    }
    expect((await busy.call('POST /approvalDelegation/create', period)).errmsg).toContain(
      'Too many',
    );
  });

  test('a batch approves what it can, and says why not the rest', async () => {
    const ids = [await start(step('one', [a])), await start(step('one', [a]))];
    const taskIds = await Promise.all(ids.map(async (id) => (await read(id, a)).taskId));
    await mei.ok('POST /approval/withdraw', { id: ids[1] });
    expect(await a.ok('POST /approval/approveMany', { taskIds })).toEqual({
      approved: 1,
      refusals: [expect.stringMatching(/^mei has already/)],
    });
  });

  test('reminders come in working days, once, and again after a return; a nudge is limited', async () => {
    await moveTo('2026-04-03 15:00:00');
    const kindId = await addKind(admin, [step('one', [a], { remindDays: 1 })]);
    const id = await submit(kindId);
    const remindersAt = async (time: string) => {
      await moveTo(time);
      await followUpApprovals.run(server.services);
      return (await told(a, id)).filter((title) => title!.startsWith('Waiting')).length;
    };
    // 4 to 6 April are days off.
    expect([
      await remindersAt('2026-04-06 10:00:00'),
      await remindersAt('2026-04-07 08:00:00'),
    ]).toEqual([0, 0]);
    expect([
      await remindersAt('2026-04-07 09:00:00'),
      await remindersAt('2026-04-07 10:00:00'),
    ]).toEqual([1, 1]);
    await act(a, id, 'return');
    await submit(kindId, { id });
    expect([
      await remindersAt('2026-04-08 09:00:00'),
      await remindersAt('2026-04-09 09:00:00'),
    ]).toEqual([2, 3]);
    const late = await server.db
      .select()
      .from(messages)
      .where(like(messages.key, 'approval-late:%'));
    expect(
      late.filter(({ content }) => content.en.includes(`0${id} `)).map(({ userId }) => userId),
    ).toEqual([ceo.id]);

    await mei.ok('POST /approval/nudge', { id });
    server.advance(HOUR);
    expect((await mei.call('POST /approval/nudge', { id })).errmsg).toContain('once in 4 hours');
    expect((await told(a, id)).at(-1)).toBe('A nudge');
  });

  test('a delegate acts for the approver on those days alone, and never for themselves or twice', async () => {
    const period = { startDate: '2026-06-01', endDate: '2026-06-05' };
    await a.ok('POST /approvalDelegation/create', { ...period, delegateId: b.id });
    expect(
      (await b.call('POST /approvalDelegation/create', { ...period, delegateId: a.id })).errmsg,
    ).toContain('has delegated');
    await moveTo('2026-06-03 10:00:00');
    const [id, left, both] = [
      await start(step('one', [a])),
      await start(step('one', [a])),
      await start(step('one', [a, b], { mode: 'all' })),
    ];
    const own = await submit(await addKind(admin, [step('one', [a])]), {}, b);
    expect([await lists(b, 'todo', id), await told(b, id), await lists(b, 'todo', own)]).toEqual([
      true,
      ['To approve'],
      false,
    ]);
    expect((await read(own, b)).actions).not.toContain('decide');
    await act(b, id);
    expect((await read(id)).events[1]).toMatchObject({ actorName: 'b', forName: 'a' });
    await act(b, both);
    expect([await lists(b, 'todo', both), await waitingFor(both)]).toEqual([false, ['a']]);

    await moveTo('2026-06-06 00:00:00');
    expect([
      await lists(b, 'todo', left),
      (await b.call('GET /approval/get', { id: left })).errno,
      await lists(a, 'todo', left),
    ]).toEqual([false, 506, true]);
  });

  test("a leaver's tasks go to the successor, a disabled account's to the administrator, and HR can step in", async () => {
    const [leaver, disabled] = [await server.addUser('leaver'), await server.addUser('disabled')];
    const [id, stuck] = [await start(step('one', [leaver])), await start(step('one', [disabled]))];
    const own = await submit(await addKind(admin, [step('one', [a])]), {}, leaver);
    const leaveDate = server.services.clock.format(server.services.clock.after(-DAY)).slice(0, 10);
    await admin.ok('POST /staff/leave', {
      id: leaver.id,
      leaveDate,
      leaveReason: '',
      successorId: c.id,
    });
    expect([
      await waitingFor(id),
      (await read(own, hr)).status,
      await lists(a, 'todo', own),
    ]).toEqual([['c'], 'cancelled', false]);

    await server.db.update(users).set({ status: 'disabled' }).where(eq(users.id, disabled.id));
    await followUpApprovals.run(server.services);
    const { openTasks, taskId } = await read(stuck, admin);
    expect(openTasks).toMatchObject([{ id: taskId }]);
    await hr.ok('POST /approval/manage', { id: stuck, taskId, userId: b.id, comment: '改派' });
    expect(await waitingFor(stuck)).toEqual(['b']);
    await hr.ok('POST /approval/manage', { id: stuck, comment: '作废' });
    expect((await read(stuck)).status).toBe('cancelled');
  });
});
