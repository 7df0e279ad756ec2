import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { and, eq, like } from 'drizzle-orm';
import iconv from 'iconv-lite';
import { users } from '@/hrmserver/platform/identity/tables';
import { messages } from '@/hrmserver/platform/messages/tables';
import { formOf } from '@/hrmserver/testing/client';
import { jobTerms } from '@/lib/contract/job-terms';
import { needs } from '@/testing/needs';
import { textOf } from '@/testing/poppler';
import { draftContract } from './public';
import { startCompany, type Company } from './testing/company';
import { approve, draft } from './testing/steps';
import { remindOfEnds } from './watch';

needs('postgres', 'poppler')('contracts', () => {
  let company: Company;
  beforeAll(async () => {
    company = await startCompany();
  });
  afterAll(() => company.server.stop());

  const faultsOf = async (id: number) => (await company.read(id)).asking.faults;
  async function edit(id: number, changes: object, by = company.as.hr) {
    return draft(by, { id }, changes);
  }
  const textOfDocument = async (id: number) =>
    textOf(await company.bytesAt(company.as.hr, (await company.read(id)).document.url)).replace(
      /\s/g,
      '',
    );
  const watched = async (view: string, keyword: string) =>
    (await company.as.hr.ok('GET /contract/watch', { view, keyword })).list;

  test('numbers follow the setting, and never repeat: not at once, after a void, or when it is turned back', async () => {
    const { as, read, submit } = company;
    const setNext = (contractNumber: string) =>
      as.admin.ok('PUT /sysConf/editContractNumber', { contractNumber });
    const drafts = [];
    for (let count = 0; count < 4; count++)
      drafts.push(await company.labour((await company.hire()).id));
    const [last, ...first] = drafts as [number, ...number[]];
    await setNext('A-098');
    await Promise.all(first.map((id) => submit(id)));
    const numbers = await Promise.all(first.map(async (id) => (await read(id)).number));
    expect(numbers.sort()).toEqual(['A-098', 'A-099', 'A-100']);

    const { requestId } = await read(first[0]!);
    await as.hr.ok('POST /contract/void', { id: first[0], reason: '不签了' });
    expect((await as.hr.ok('GET /approval/get', { id: requestId })).status).toBe('cancelled');
    expect((await as.hr.call('POST /contract/delete', { id: first[0] })).errmsg).toContain(
      'only made void',
    );
    await setNext('A-098');
    await submit(last);
    expect((await read(last)).number).toBe('A-101');
    expect(await as.hr.ok('GET /sysConf/configKey/contract.number')).toBe('A-102');
  });

  test('a contract that begins on the last day of another is refused, and the day after is not', async () => {
    const person = await company.hire();
    await company.imported(person, ['2025-05-19', '2026-05-18']);
    const id = await company.labour(person.id, { startDate: '2026-05-18' });
    expect((await company.submit(id)).errmsg).toBe(
      'It overlaps contract (2025-05-19 to 2026-05-18)',
    );
    expect((await company.read(id)).number).toBe('');
    await edit(id, { startDate: '2026-05-19' });
    const rival = await company.labour(person.id, { startDate: '2027-01-01' });
    const replies = await Promise.all([company.submit(id), company.submit(rival)]);
    expect(replies.map(({ errmsg }) => errmsg.slice(0, 11)).sort()).toEqual(['It overlaps', 'OK']);
  });

  test('probation is capped by the term, paid at 80% or more, and agreed only once', async () => {
    const person = await company.hire();
    const id = await company.labour(person.id, {
      startDate: '2026-01-01',
      endDate: '2028-12-30',
      probationMonths: 3,
    });
    expect(await faultsOf(id)).toEqual([expect.stringContaining('2 month(s) at most')]);
    await edit(id, { endDate: '2028-12-31', probationMonths: 6, probationWage: '15999.99' });
    expect(await faultsOf(id)).toEqual([expect.stringContaining('80%')]);
    await edit(id, { probationWage: '16000' });
    await company.onPaper(id);
    const again = await company.labour(person.id, {
      startDate: '2030-01-01',
      endDate: '',
      probationMonths: 1,
    });
    expect(await faultsOf(again)).toEqual([expect.stringContaining('only once')]);
  });

  test('what is missing, or cannot be printed, stops it by name', async () => {
    const lacking = await company.labour((await company.hire('王五', { address: '' })).id, {
      wage: '',
    });
    expect((await company.submit(lacking)).errmsg).toContain('Still lacking: Address, Wage');
    const odd = await company.labour((await company.hire('王🙂')).id);
    expect((await company.submit(odd)).errmsg).toContain('cannot be printed: 🙂');
  });

  test('a change shows before and after, is returned and sent again, and leaves the original as it was', async () => {
    const { as, read } = company;
    const person = await company.hire();
    const parentId = await company.imported(person, ['2026-01-01', '2026-12-31']);
    const id = await draft(as.hr, { kind: 'amendment', parentId });
    expect(await faultsOf(id)).toEqual(['Nothing is changed']);
    expect((await as.hr.call('GET /contract/form', { parentId })).errmsg).toContain('under way');
    await edit(id, { startDate: '2026-04-01', wage: '23000', endDate: '2027-06-30' });
    await edit(id, { postName: '架构师', wage: '1' }, as.clerk);
    const { requestId: formId } = (await company.submit(id)).data;
    expect((await as.hr.call('GET /contract/form', { id })).errmsg).toContain('present state');
    expect(await as.boss.ok('GET /contract/get', { formId })).toMatchObject({
      changed: ['postName', 'endDate', 'wage'],
      before: { postName: '工程师', endDate: '2026-12-31', wage: '' },
      terms: { postName: '架构师', endDate: '2027-06-30', wage: '' },
    });
    expect(JSON.stringify(await as.boss.ok('GET /approval/get', { id: formId }))).toContain(
      `/changeContract/auditDetails/${formId}`,
    );

    await approve(as.boss, formId, 'return');
    expect((await read(id)).status).toBe('returned');
    await draft(as.hr, { fromId: formId }, { wage: '22000' });
    await company.onPaper(id);
    expect(await read(id)).toMatchObject({ requestId: formId, status: 'done' });
    expect(await textOfDocument(id)).toContain('22,000.00');
    expect(await read(parentId)).toMatchObject({
      lastDay: '2027-06-30',
      terms: { endDate: '2026-12-31', wage: '20000.00' },
    });
    expect((await as.hr.ok('GET /contract/form', { parentId })).values).toMatchObject({
      startDate: '2027-07-01',
      wage: '22000.00',
    });
  });

  test('a rejected request keeps what it asked, whatever the draft becomes', async () => {
    const { as } = company;
    const id = await company.labour((await company.hire()).id);
    const { requestId: formId } = (await company.submit(id)).data;
    await approve(as.boss, formId, 'reject');
    await edit(id, { postName: '顾问' });
    expect((await as.boss.ok('GET /contract/get', { formId })).terms.postName).toBe('工程师');
    await company.submit(id);
    expect(await as.hr.ok('GET /contract/get', { formId })).toMatchObject({
      isSuperseded: true,
      terms: { postName: '工程师' },
    });
  });

  test('a renewal begins the next day, and after two fixed terms it is prompted to be open-ended', async () => {
    const { as } = company;
    const person = await company.hire('赵六', { hireDate: '2020-05-01' });
    const parentId = await company.imported(
      person,
      ['2020-05-01', '2023-04-30'],
      ['2023-05-01', '2026-04-30'],
    );
    expect(await as.hr.ok('GET /contract/form', { parentId })).toMatchObject({
      isOpenEndedDue: true,
      values: { startDate: '2026-05-01', endDate: '', probationMonths: 0 },
    });
    const id = await draft(as.hr, { parentId }, { startDate: '2026-05-02', endDate: '2029-04-30' });
    expect(await faultsOf(id)).toEqual([expect.stringContaining('ends: 2026-05-01')]);
    await edit(id, { startDate: '2026-05-01' });
    const { requestId } = await as.hr.ok('POST /contract/submit', { id, wantsFixedTerm: true });
    const request = JSON.stringify(await as.boss.ok('GET /approval/get', { id: requestId }));
    expect(request).toContain('they asked for a fixed term');
    expect(request).toContain(`/renewalContract/auditDetails/${requestId}`);
    expect(await watched('expiring', '赵六')).toMatchObject([
      { day: '2026-04-30', daysLeft: 59, contractId: parentId, nextId: id },
    ]);
  });

  test("an offer's terms become a draft, and an intern's labour contract ends the internship", async () => {
    const { server, entityId, deptId, postId, read } = company;
    const { id: userId } = await company.hire();
    const from = (terms: object) =>
      server.db.transaction((tx) =>
        draftContract(tx, server.services, {
          userId,
          terms: jobTerms.parse({ entityId, deptId, postId, workplace: '上海', ...terms }),
        }),
      );
    const internship = await company.onPaper(
      await from({
        employmentType: 'intern',
        startDate: '2026-03-01',
        endDate: '2026-08-31',
        wage: '200',
      }),
    );
    expect(await textOfDocument(internship)).toContain('研发部的工程师岗位实习，地点为上海');
    const labour = await company.onPaper(await from({ startDate: '2026-07-01', wage: '15000' }));
    expect(await read(internship)).toMatchObject({
      kind: 'internship',
      lastDay: '2026-06-30',
      status: 'active',
    });

    const resume = () =>
      company.as.hr.call('POST /contract/resume', { id: internship, reason: '不转了' });
    expect((await resume()).errmsg).toContain('It overlaps');
    await company.as.hr.ok('POST /contract/void', { id: labour, reason: '不转了' });
    expect((await resume()).errmsg).toBe('OK');
    expect(await read(internship)).toMatchObject({
      lastDay: '2026-08-31',
      actions: expect.arrayContaining(['renew']),
    });
    expect((await resume()).errmsg).toContain('present state');
  });

  test('nobody approves, ends or voids their own contract', async () => {
    const { as, read, server } = company;
    const chief = await company.hire('主管');
    const managed = await server.addUser('managed', ['staff', 'hr', 'wages'], {
      managerId: chief.id,
    });
    const { requestId } = (await company.submit(await company.labour(chief.id), managed)).data;
    expect((await chief.call('GET /approval/get', { id: requestId })).errno).toBe(506);
    await approve(as.boss, requestId);

    const id = await company.imported({ login: 'managed' }, ['2026-01-01', '2028-12-31']);
    const fields = { id, reason: '自己来', lastDay: '2026-12-31' };
    for (const action of ['end', 'void']) {
      expect((await managed.call(`POST /contract/${action}`, fields)).errmsg).toContain(
        'Someone else',
      );
      expect((await read(id, managed)).actions).not.toContain(action);
    }
  });

  test('the person hears when a signed contract is made void, and keeps it', async () => {
    const person = await company.hire();
    const id = await company.onPaper(await company.labour(person.id));
    const unsigned = await company.labour(person.id);
    for (const one of [id, unsigned])
      await company.as.hr.ok('POST /contract/void', { id: one, reason: '主体写错了' });
    expect((await person.ok('GET /contract/mine')).list).toMatchObject([{ id, status: 'void' }]);
    expect((await person.fetch((await company.read(id, person)).scans[0].url)).status).toBe(200);
    expect((await person.ok('GET /sysMessage/page')).list[0].content).toContain('主体写错了');
  });

  test('with no contract here, a recent leaver who was employed still gets a certificate', async () => {
    const drafted = [];
    for (const [name, employmentType, leaveDate] of [
      ['新近', 'regular', '2026-02-28'],
      ['往年', 'regular', '2025-02-28'],
      ['外包', 'contractor', '2026-02-28'],
    ]) {
      const { id } = await company.hire(name, { employmentType, hireDate: '2024-01-01' });
      await company.as.hr.ok('POST /staff/leave', { id, leaveDate });
      drafted.push((await company.as.hr.ok('GET /contract/page', { keyword: name })).total);
    }
    expect(drafted).toEqual([1, 0, 0]);
  });

  test('leaving ends the contract, voids what is unsigned, and drafts the certificate', async () => {
    const { as, read } = company;
    const person = await company.hire('孙七', { hireDate: '2025-01-01' });
    const parentId = await company.imported(person, ['2025-01-01', '2026-12-31']);
    const renewal = await draft(as.hr, { parentId });
    const { requestId } = (await company.submit(renewal)).data;
    await as.hr.ok('POST /staff/leave', { id: person.id, leaveDate: '2026-02-28' });
    expect(await read(parentId)).toMatchObject({ status: 'terminated', lastDay: '2026-02-28' });
    expect((await read(renewal)).status).toBe('void');
    expect((await as.hr.ok('GET /approval/get', { id: requestId })).status).toBe('cancelled');
    const { list } = await as.hr.ok('GET /contract/page', {
      keyword: '孙七',
      kind: 'leaving',
      status: 'draft',
    });
    await company.submit(list[0].id);
    expect(await textOfDocument(list[0].id)).toContain('双方的劳动关系于2026年2月28日解除或终止');
  });

  test('an import reads what people really write, names each fault, and is the same a second time', async () => {
    const { as } = company;
    const [one, two] = [await company.hire('周八'), await company.hire('吴九')];
    const staffNo = one.login.slice(1);
    const head = '工号,姓名,合同编号,合同开始日期,合同结束日期,试用期,月薪\r\n';
    const bad = await company.import(
      head +
        [
          `${one.login},周八,X-1,2020/1/1,2022/12/31,,`,
          `${one.login},周八,X-2,2022/12/31,,,`,
          `${two.login},吴九,X-1,2020/1/1,,,`,
          `${two.login},周八,,2020/1/1,,,`,
          `${two.login},,,3/4/2020,2019-01-01,七,-5`,
          'nobody,,,,,,',
        ].join('\r\n'),
      { dryRun: 'true' },
    );
    expect(bad.data.errors.map(({ row, column }: any) => `${row} ${column}`)).toEqual([
      ...['3 合同开始日期', '4 合同编号', '5 姓名', '6 合同开始日期', '6 试用期', '6 月薪'],
      ...['7 工号', '7 合同开始日期'],
    ]);
    const rows = `${staffNo},周 八,旧/1,2020年1月1日,2020.12.31,三个月,"￥12,000.50"\r\n${staffNo},,旧/12,44197,无固定期限,无,\r\n`;
    const file = iconv.encode(head + rows, 'gbk');
    expect((await company.import(file, {}, as.clerk)).errmsg).toContain('may not see their wage');
    expect((await company.import(file)).data).toMatchObject({
      added: 2,
      warnings: [{ row: 2, column: '试用期' }],
    });
    expect((await company.import(file)).data).toMatchObject({ added: 0, unchanged: 2 });

    const urls = [];
    for (const name of ['周八 旧_12.pdf', '旧-123.pdf'])
      urls.push((await as.hr.ok('POST /storage', formOf({ [name]: 'scan' }))).url);
    expect(await as.hr.ok('POST /contract/matchScans', { urls })).toEqual({
      matched: 1,
      unmatched: ['旧-123.pdf'],
    });
    const [later, earlier] = (await one.ok('GET /contract/mine')).list;
    expect(await company.read(earlier.id, one)).toMatchObject({
      status: 'expired',
      terms: { wage: '12000.50' },
      scans: [],
    });
    const { scans, startDate } = await company.read(later.id, one);
    expect([startDate, String(await company.bytesAt(one, scans[0].url))]).toEqual([
      '2021-01-01',
      'scan',
    ]);
    expect((await as.clerk.fetch(scans[0].url)).status).toBe(403);
  });

  test('a template is checked when saved, keeps its editions, and leaves a frozen file alone', async () => {
    const { as } = company;
    const save = (html: string, more = {}) =>
      as.hr.call('POST /contractTemplate/save', { name: '简版', kind: 'labour', html, ...more });
    expect((await save('<p>{{na<b>me</b>}}</p>')).errmsg).toContain('formatted in part');
    expect((await save('<p>{{seal}}</p>')).errmsg).toBe('Insert “Place to sign”');
    expect((await save('<b>'.repeat(5000))).errmsg).toContain('nested');
    const { id: templateId } = (await save('<p>初版{{name}}{{? 工位 }}{{seal}}{{signature}}</p>'))
      .data;
    const id = await company.labour((await company.hire()).id, { templateId });
    expect(await faultsOf(id)).toEqual([expect.stringContaining('工位')]);
    await edit(id, { blanks: [{ label: '工位', value: '{{wage}}' }] });
    await company.submit(id);
    await save('<p>再版{{seal}}{{signature}}</p>', { id: templateId, version: 1 });
    expect(
      (await save('<p>{{seal}}{{signature}}</p>', { id: templateId, version: 1 })).errmsg,
    ).toContain('Someone else');
    expect(await textOfDocument(id)).toContain('初版张喆{{wage}}');
    expect((await company.read(id)).templateName).toBe('简版 · v1');
    expect(
      await as.hr.ok('GET /contractTemplate/get', { id: templateId, edition: 1 }),
    ).toMatchObject({ edition: 2, html: expect.stringContaining('初版') });
    expect(
      (await as.hr.call('POST /contractTemplate/delete', { id: templateId })).errmsg,
    ).toContain('turned off');
  });

  test('HR hears at 60, 30 and 7 days; it is in force all of its last day, and then they have none', async () => {
    const { as, server } = company;
    const person = await company.hire('郑十', { hireDate: '2026-01-01' });
    expect(await watched('missing', '郑十')).toMatchObject([{ day: '2026-01-01', daysLeft: -30 }]);
    const id = await company.imported(person, ['2026-01-01', '2031-06-30']);
    expect(await watched('missing', '郑十')).toEqual([]);
    const heard = [];
    for (const day of ['04-30', '05-01', '05-01', '05-30', '05-31', '06-22', '06-25', '06-26']) {
      await company.setTime(`2031-${day} 09:00:00`);
      await remindOfEnds.run(server.services);
      heard.push(
        await server.db.$count(
          messages,
          and(eq(messages.userId, as.clerk.id), like(messages.key, `contracts-ending:%:${id}`)),
        ),
      );
    }
    expect(heard).toEqual([0, 1, 1, 1, 2, 2, 3, 3]);
    await company.setTime('2031-06-30 23:59:00');
    expect((await company.read(id)).status).toBe('active');
    expect(await watched('expiring', '郑十')).toMatchObject([{ daysLeft: 0 }]);
    await company.setTime('2031-07-01 00:00:00');
    expect((await company.read(id)).status).toBe('expired');
    expect(await watched('missing', '郑十')).toMatchObject([
      { userName: '郑十', day: '2031-07-01', daysLeft: 30, contractId: id },
    ]);
    const pastTheEnd = { view: 'missing', keyword: '郑十', page: 2 };
    expect(await company.as.hr.ok('GET /contract/watch', pastTheEnd)).toMatchObject({
      list: [],
      total: 1,
    });
    await server.db.update(users).set({ status: 'disabled' }).where(eq(users.name, '郑十'));
    expect(await watched('missing', '郑十')).toEqual([]);
  });
});
