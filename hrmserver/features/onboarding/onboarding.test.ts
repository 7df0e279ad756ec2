import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { roles } from '@/hrmserver/platform/access/tables';
import { DAY, HOUR, MINUTE } from '@/hrmserver/platform/clock';
import { files } from '@/hrmserver/platform/storage/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { catchSystemMail, type SystemMail } from '@/hrmserver/testing/system-mail';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { contracts } from '../contracts/tables';
import { leaveGrants } from '../leave/tables';
import { purgeEntries } from './purge';
import { entries } from './tables';
import {
  codeFor,
  enter,
  filledForm,
  idNumberOf,
  makeTerms,
  PHOTO,
  sendForm,
  tokenIn,
} from './testing/hiring';

needs('postgres')('onboarding', () => {
  let server: TestServer,
    mail: SystemMail,
    admin: Client,
    hr: Client,
    visitor: Client,
    boss: Client;
  let terms: any;
  let serial = 100;
  async function signIn() {
    [admin, hr] = [await server.signIn('admin'), await server.signIn('hr')];
  }
  beforeAll(async () => {
    server = await startTestServer();
    await server.addUser('hr', ['staff', 'hr', 'wages']);
    await signIn();
    [visitor, boss] = [server.visitor(), await server.addUser('boss', ['staff', 'manager'])];
    terms = { ...(await makeTerms(admin, 'Lab')), managerId: boss.id };
    const refused = await hr.call('POST /entry/invite', { name: 'A', email: 'a@out.test', terms });
    expect(refused.errmsg).toContain('No system sender');
    mail = await catchSystemMail(admin);
  });
  afterAll(async () => {
    await server.stop();
    await mail.stop();
  });

  const read = (id: number, who = hr) => who.ok(`GET /entry/detail/${id}`);
  const act = async (route: string, id: number, more = {}) =>
    hr.call(route, { id, version: (await read(id)).version, ...more });
  async function invite(more = {}) {
    const email = `hire${++serial}@out.test`;
    const { id } = await hr.ok('POST /entry/invite', {
      name: '张喆',
      email,
      terms: { ...terms, ...more },
    });
    return { id, email, form: filledForm('张喆', serial) };
  }
  async function approved(form = {}, more = {}) {
    const hire = await invite(more);
    const { key } = await enter(mail, visitor, hire.email);
    await sendForm(visitor, key, { ...hire.form, ...form });
    expect(await act('POST /entry/approve', hire.id)).toMatchObject({ errno: 0 });
    return { ...hire, key };
  }

  test.each([
    [{ endDate: '2029-02-28' }, 'terms.probationMonths', '2 months'],
    [{ probationWage: '15999.99' }, 'terms.probationWage', '80%'],
    [{ endDate: '2026-03-01' }, 'terms.endDate', 'before the hire date'],
    [{ employmentType: 'intern' }, 'terms.probationMonths', 'no probation'],
    [{ postId: 999 }, 'terms.postId', 'does not exist'],
  ])('terms with %j are refused', async (wrong, field, cause) => {
    const reply = await hr.call('POST /entry/invite', {
      name: 'A',
      email: 'a@out.test',
      terms: { ...terms, ...wrong },
    });
    expect(reply.data.fields[field]).toContain(cause);
  });

  test('one address has one joining under way', async () => {
    const { email } = await invite();
    const again = await hr.call('POST /entry/invite', {
      name: 'A',
      email: email.toUpperCase(),
      terms,
    });
    expect(again.data.fields.email).toContain('under way');
  });

  test('the link alone opens nothing; a code works once, for ten minutes, and for five tries', async () => {
    const { email } = await invite();
    const token = tokenIn(await mail.next(email, 'your joining form'));
    const logIn = (code: string) => visitor.call('POST /open/entry/login', { token, code });
    expect((await visitor.ok('POST /open/entry/link', { token })).address).toBe('hi***@out.test');
    expect((await visitor.call('POST /open/entry/detail', { key: token })).errno).toBe(506);

    const late = await codeFor(mail, visitor, email, token);
    server.advance(10 * MINUTE);
    expect((await logIn(late)).errmsg).toContain('expired');

    const guessed = await codeFor(mail, visitor, email, token);
    const wrong = String((Number(guessed) + 1) % 1e6).padStart(6, '0');
    for (let tries = 0; tries < 5; tries++) expect((await logIn(wrong)).errno).toBe(402);
    expect((await logIn(guessed)).errno).toBe(429);

    const code = await codeFor(mail, visitor, email, token);
    expect((await logIn(`${code.slice(0, 3)} ${code.slice(3)}`)).errno).toBe(0);
    expect((await logIn(code)).errno).toBe(402);
    for (let sent = 3; sent < 6; sent++) await visitor.ok('POST /open/entry/sendCode', { token });
    expect((await visitor.call('POST /open/entry/sendCode', { token })).errno).toBe(429);
  });

  test("a key reaches its own form and nothing else, and a new link ends the old one's", async () => {
    const [one, other] = [await invite(), await invite()];
    const { key, token } = await enter(mail, visitor, one.email);
    const theirs = await enter(mail, visitor, other.email);
    const photo = await visitor.ok(
      'POST /open/entry/upload',
      formOf({ 'a.png': PHOTO }, { key: theirs.key, kind: 'idFront' }),
    );
    await visitor.ok('POST /open/entry/removeFile', { key, id: photo.id });
    expect((await visitor.fetch(photo.url)).status).toBe(200);
    expect((await visitor.ok('POST /open/entry/detail', { key })).documents).toEqual([]);
    const borrowed = key.replace(/^\d+/, theirs.key.split('-')[0]!);
    expect((await visitor.call('POST /open/entry/detail', { key: borrowed })).errno).toBe(506);
    const asSession = await visitor.fetch('/sysUser', { headers: { 'HRM-TOKEN': key } });
    expect(await asSession.json()).toMatchObject({ errno: 501 });

    await hr.ok('POST /entry/resend', { id: one.id });
    expect((await visitor.call('POST /open/entry/link', { token })).errmsg).toContain('withdrawn');
    expect((await visitor.call('POST /open/entry/detail', { key })).errno).toBe(506);
  });

  test('a draft keeps anything, stays private, is encrypted, and is not saved over by an older window', async () => {
    const { id, email } = await invite();
    const { key } = await enter(mail, visitor, email);
    const first = await visitor.ok('POST /open/entry/detail', { key });
    expect(first).toMatchObject({
      form: { name: '张喆' },
      terms: { deptName: 'Lab', wage: '20000.00' },
    });
    const form = { idNumber: '99000019', birthDate: '19', children: [{ name: '' }] };
    await visitor.ok('POST /open/entry/draft', { key, version: first.version, form });
    expect(
      (await visitor.call('POST /open/entry/draft', { key, version: first.version, form: {} }))
        .errno,
    ).toBe(504);
    expect((await visitor.ok('POST /open/entry/detail', { key })).form).toMatchObject(form);
    expect(await read(id)).toMatchObject({ state: 'filling' });
    expect(await read(id)).not.toHaveProperty('form');
    const [row] = await server.db.select().from(entries).where(eq(entries.id, id));
    expect(JSON.stringify(row)).not.toMatch(/99000019|20000\.00/);
  });

  test('a form is checked before it goes, and each fault names its field', async () => {
    const { email, form } = await invite();
    const { key } = await enter(mail, visitor, email);
    const submit = (changes: object, consents = true) =>
      visitor.call('POST /open/entry/submit', {
        key,
        version: 1,
        form: { ...form, ...changes },
        consents,
      });
    const faults = {
      idNumber: { idNumber: '110105194912310021' },
      birthDate: { birthDate: '1995-06-19' },
      mobile: { mobile: '123' },
      address: { address: ' ' },
      sex: { sex: 'none' },
      careerStartDate: { careerStartDate: '2026-03-03' },
      'education.0.degree': { education: [{ school: 'A', degree: 'wizard' }] },
    };
    for (const [field, changes] of Object.entries(faults))
      expect(Object.keys((await submit(changes)).data.fields)).toEqual([`form.${field}`]);
    expect((await submit({}, false)).data.fields).toHaveProperty('consents');
    expect((await submit({})).errmsg).toContain('A photo is missing');
    await visitor.ok(
      'POST /open/entry/upload',
      formOf({ 'a.png': PHOTO }, { key, kind: 'idFront' }),
    );
    expect((await submit({})).errmsg).toContain('the other side');
    expect((await submit({ idType: 'passport', idNumber: 'e1234567' })).errno).toBe(0);
    expect(
      (await visitor.call('POST /open/entry/draft', { key, version: 2, form })).errmsg,
    ).toContain('To review');
  });

  test('a document is known by its bytes, and a form holds twenty', async () => {
    const { email } = await invite();
    const { key } = await enter(mail, visitor, email);
    const send = (name: string, bytes: string | Buffer) =>
      visitor.call('POST /open/entry/upload', formOf({ [name]: bytes }, { key, kind: 'diploma' }));
    expect((await send('微信图片.jpg', PHOTO)).data.name).toBe('学历证明.png');
    expect((await send('scan', '\r\n%PDF-1.4')).data.name).toBe('学历证明.pdf');
    expect((await send('a.jpg', '\0\0\0\x18ftypheic')).errmsg).toContain('HEIC');
    for (const bytes of ['', '<svg onload="alert(1)"/>'])
      expect((await send('a.png', bytes)).errno).toBe(402);
    for (let count = 2; count < 20; count++) expect((await send('a.png', PHOTO)).errno).toBe(0);
    expect((await send('a.png', PHOTO)).errmsg).toContain('up to 20');
  });

  test('HR returns a form with a reason and a new link, and approves only what it has read', async () => {
    const { id, email, form } = await invite();
    await sendForm(visitor, (await enter(mail, visitor, email)).key, form);
    const sent = await read(id);
    expect(sent.form).toMatchObject({ mobile: '19900000001', bankAccount: '************0005' });
    expect((await hr.ok('POST /entry/reveal', { id })).idNumber).toBe(form.idNumber);
    expect((await hr.fetch(sent.documents[0].url)).status).toBe(200);
    expect((await boss.fetch(sent.documents[0].url)).status).toBe(403);
    expect((await hr.ok('GET /sysMessage/page')).list[0].link).toBe(`/organization/entries/${id}`);

    await act('POST /entry/return', id, { reason: '照片不清楚' });
    const { key } = await enter(mail, visitor, email);
    expect((await visitor.ok('POST /open/entry/detail', { key })).returnReason).toBe('照片不清楚');
    await sendForm(visitor, key, { ...form, bankAccount: '6200000000000000018' });
    expect((await hr.call('POST /entry/approve', { id, version: sent.version })).errno).toBe(504);
    expect((await act('POST /entry/join', id, { loginName: 'early' })).errmsg).toContain(
      'To review',
    );
    await act('POST /entry/approve', id);
    expect(await mail.next(email, 'is approved')).toContain('2026-03-02');
  });

  test('an administrator sees no wage, changes none, and cannot have the link sent elsewhere', async () => {
    const { id, email } = await invite();
    const seen = await read(id, admin);
    expect(seen.terms).toMatchObject({ wage: '', probationWage: '' });
    const changed = {
      id,
      version: seen.version,
      terms: { ...terms, wage: '1', workplace: 'Here' },
    };
    expect(
      (await admin.call('PUT /entry/update', { ...changed, email: 'me@out.test' })).errmsg,
    ).toContain('wage');
    await admin.ok('PUT /entry/update', { ...changed, email });
    expect((await read(id)).terms).toMatchObject({ wage: '20000.00', workplace: 'Here' });
  });

  test('HR whose scope is another department finds nothing of a new hire', async () => {
    const { id } = await approved();
    const [document] = (await read(id)).documents;
    const setScope = (dataScope: 'all' | 'department') =>
      server.db.update(roles).set({ dataScope }).where(eq(roles.key, 'hr'));
    const { id: deptId } = await admin.ok('POST /sysDept/create', { name: 'Elsewhere' });
    const partner = await server.addUser('partner', ['staff', 'hr'], { deptId });
    await setScope('department');
    try {
      expect((await partner.ok('GET /entry/page')).total).toBe(0);
      expect((await partner.call(`GET /entry/detail/${id}`)).errno).toBe(404);
      expect((await partner.call('POST /entry/reveal', { id })).errno).toBe(404);
      expect((await partner.fetch(document.url)).status).toBe(403);
      const invited = await partner.call('POST /entry/invite', {
        name: 'A',
        email: 'far@out.test',
        terms,
      });
      expect(invited.data.fields).toHaveProperty(['terms.deptId']);
    } finally {
      await setScope('all');
    }
  });

  test('joining makes everything once and together, or nothing', async () => {
    const { id, email, key, form } = await approved();
    const { version, suggested } = await read(id);
    expect(suggested).toMatchObject({ loginName: 'zhang.zhe', email: 'zhang.zhe@corp.test' });
    const joining = { id, version, ...suggested, staffNo: '00123' };
    const clash = await hr.call('POST /entry/join', { ...joining, loginName: 'boss' });
    expect(clash.data.fields).toHaveProperty('loginName');

    await server.db.execute(
      sql`alter table checklists add constraint broken check (false) not valid`,
    );
    expect((await hr.call('POST /entry/join', joining)).errno).toBe(502);
    await server.db.execute(sql`alter table checklists drop constraint broken`);
    expect((await hr.ok('GET /staff/page', { keyword: '张喆' })).total).toBe(0);
    expect(await server.db.$count(contracts)).toBe(0);

    const replies = await Promise.all([1, 2, 3].map(() => hr.ok('POST /entry/join', joining)));
    const { userId } = replies[0];
    expect(replies).toEqual([{ userId }, { userId }, { userId }]);
    const record = await hr.ok('GET /staff/get', { id: userId });
    expect(record).toMatchObject({
      name: '张喆',
      staffNo: '00123',
      deptName: 'Lab',
      managerName: 'boss',
      employmentType: 'probation',
      hireDate: '2026-03-02',
      details: { personalEmail: email, birthDate: form.birthDate, education: form.education },
    });
    expect(record.details.files).toHaveLength(2);
    expect(Buffer.from(await (await hr.fetch(record.details.files[0].url)).arrayBuffer())).toEqual(
      PHOTO,
    );
    // 305 days of the year, with 11 years of work: 305 × 10 ÷ 365.
    expect(await server.db.$count(leaveGrants, eq(leaveGrants.userId, userId))).toBeGreaterThan(0);
    expect((await hr.ok('GET /leave/account', { pool: 'annual', userId })).grants[0].left).toBe(8);
    const joined = await read(id);
    expect(joined).toMatchObject({
      state: 'joined',
      documents: [],
      form: { idNumber: '', jobs: form.jobs },
    });
    expect(await server.db.select().from(contracts)).toMatchObject([
      { id: joined.contractId, userId, state: 'draft', endDate: '2029-03-01', probationMonths: 3 },
    ]);
    expect((await hr.ok('GET /checklist/page')).list).toMatchObject([
      { id: joined.checklistId, total: 8 },
    ]);
    expect((await visitor.call('POST /open/entry/detail', { key })).errno).toBe(506);

    const lost = tokenIn(await mail.next(email, 'Set your password'));
    await hr.ok('POST /entry/resend', { id });
    expect((await visitor.call('POST /open/sysUser/checkResetLink', { token: lost })).errno).toBe(
      -1,
    );
    const password = 'a first long password';
    await visitor.ok('POST /sysUser/emailResetPassword', {
      token: tokenIn(await mail.next(email, 'Set your password')),
      password,
    });
    expect((await hr.call('POST /entry/resend', { id })).errmsg).toContain('already in use');
    expect(
      (await (await server.signIn('zhang.zhe', password)).ok('GET /sysUser')).roleList,
    ).toEqual(['staff']);
  });

  test('a rehire is the same person, on the word of HR, and without their old roles', async () => {
    const idNumber = idNumberOf(1);
    const old = await server.addUser('old', ['staff', 'manager']);
    await hr.ok('PUT /staff/update', {
      id: old.id,
      version: 1,
      idNumber,
      hireDate: '2020-01-01',
      bankName: 'Old Bank',
      staffNo: '7',
    });
    const { id } = await approved({ idNumber });
    expect((await read(id)).known).toMatchObject({ id: old.id, hasLeft: false });
    const join = (more = {}) =>
      act('POST /entry/join', id, { loginName: 'old', staffNo: '7', ...more });
    expect((await join({ rehireId: old.id })).errmsg).toContain('on the staff');

    await hr.ok('POST /staff/leave', { id: old.id, leaveDate: '2025-06-30' });
    expect(await read(id)).toMatchObject({
      known: { hasLeft: true },
      suggested: { loginName: 'old', staffNo: '7' },
    });
    expect((await join()).errmsg).toContain('Confirm first');
    expect((await join({ rehireId: old.id })).data).toEqual({ userId: old.id });
    expect(await hr.ok('GET /staff/get', { id: old.id })).toMatchObject({
      status: 'active',
      hireDate: '2026-03-02',
      deptName: 'Lab',
      details: { bankName: 'Old Bank', address: '示例路 1 号' },
    });
    const { list } = await admin.ok('GET /sysUser/page', { keyword: 'old' });
    expect(list.map((account: any) => account.roles.map((role: any) => role.name))).toEqual([
      ['Staff'],
    ]);
    expect((await hr.ok('GET /checklist/page', { keyword: 'old' })).list).toMatchObject([
      { kind: 'joining' },
    ]);
  });

  test('a key lasts four hours and a link two weeks, and what a no-show sent goes after 90 days', async () => {
    const absent = await approved();
    const idle = await invite();
    const { key, token } = await enter(mail, visitor, idle.email);
    await hr.ok('POST /entry/end', { id: absent.id, state: 'noShow' });
    expect((await visitor.call('POST /open/entry/detail', { key: absent.key })).errno).toBe(506);
    server.advance(4 * HOUR);
    expect((await visitor.call('POST /open/entry/detail', { key })).errno).toBe(506);
    await visitor.ok('POST /open/entry/link', { token });

    const documents = () =>
      server.db.$count(
        files,
        sql`${files.ownerKind} = 'entry' and ${files.ownerId} = ${absent.id}`,
      );
    server.advance(14 * DAY);
    await signIn();
    await purgeEntries.run(server.services);
    expect((await visitor.call('POST /open/entry/link', { token })).errmsg).toContain('expired');
    expect((await hr.ok('GET /entry/page', { state: 'expired', keyword: idle.email })).total).toBe(
      1,
    );
    expect(await documents()).toBe(2);

    server.advance(90 * DAY);
    await signIn();
    await purgeEntries.run(server.services);
    expect(await documents()).toBe(0);
    for (const { id } of [absent, idle]) {
      expect(await read(id)).toMatchObject({ state: 'noShow', email: '' });
      expect(await read(id)).not.toHaveProperty('form');
    }
  });
});
