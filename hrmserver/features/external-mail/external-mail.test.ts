import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accountsOn, addMailbox, PIXEL } from '@/hrmserver/features/mail/testing/mail-fixtures';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';

needs('postgres', 'mail')('external mail', () => {
  let server: TestServer, mail: MailServers, admin: Client, recruiter: Client, other: Client;
  let emailId: number, otherBox: number;
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    admin = await server.signIn('admin');
    recruiter = await server.addUser('recruiter');
    other = await server.addUser('other');
    const { smtp } = accountsOn(mail);
    const box = { address: 'hr@corp.test', senderName: '招聘组', smtp, senderIds: [recruiter.id] };
    ({ emailId } = await addMailbox(admin, box));
    otherBox = (await addMailbox(admin, { senderIds: [other.id] })).emailId;
    await addTemplate({ templateType: 'first' });
  });
  afterAll(() => Promise.all([server.stop(), mail.stop()]));

  const create = (form: object) =>
    admin.call('POST /email/template/create', { name: '模板', emailId, ...form });
  const addTemplate = async (form: object) => {
    const { errmsg, data } = await create(form);
    if (!data) throw new Error(errmsg);
    return admin.ok('GET /email/template/get', data);
  };
  const start = (fields: object) =>
    recruiter.speaking('zh').ok('POST /email/external/getNeedInfo', fields);
  const send = (fields: object) =>
    recruiter.call('POST /email/external/send', { toPerson: 'bob@corp.test', ...fields });
  const received = (subject: string) =>
    mail.waitForMail('bob@corp.test', (found) => found.subject === subject);

  test('the template of that type is filled in, with names as text and the rest as blanks', async () => {
    await addTemplate({
      templateType: '2',
      subject: '{{recipientName}}：{{?职位}}',
      content:
        '<p>{{recipientName}} {{staffDepartment}} {{senderName}} {{today}}</p><script>x</script>',
    });
    const draft = await start({ templateType: 2, toPerson: '"张&三" <bob@corp.test>' });
    expect(draft).toMatchObject({
      emailSendInfo: { pid: emailId, senderName: '招聘组', senderAddr: 'hr@corp.test' },
      toPerson: 'bob@corp.test',
      subject: '张&三：【职位】',
      blanks: ['职位', '员工所在部门'],
    });
    expect(draft.content).toMatch(/^<p>张&amp;三 【员工所在部门】 招聘组 \d{4}-\d\d-\d\d<\/p>$/);
    expect((await start({ templateType: '2', subject: '{{today}}' })).subject).toBe('{{today}}');
  });

  test("a staff id gives the recipient, unless the host's address shows it to be someone else's", async () => {
    await addTemplate({ templateType: 'staff', content: '{{recipientName}}' });
    const about = { templateType: 'staff', staffId: other.id };
    expect(await start(about)).toMatchObject({ toPerson: 'other@corp.test', content: 'other' });
    expect((await start({ ...about, toPerson: 'bob@corp.test' })).content).toBe('【收件人姓名】');
  });

  test('ids and types that mean nothing here are kept as given and block nothing', async () => {
    const about = {
      type: 'x',
      templateType: 'ats-7',
      interviewerId: '90071992547409931',
      interviewinfoId: "a'b",
      staffId: 99999,
      internId: null,
    };
    expect((await start(about)).templateType).toBe('first');
    const { data } = await send({ ...about, subject: '未知编号', content: '<p>正文</p>' });
    const kept = { ...about, staffId: '99999', internId: '', subject: '未知编号', status: 'sent' };
    expect(await recruiter.ok('POST /sentData/info', { id: data.id })).toMatchObject({
      ...kept,
      content: '<p>正文</p>',
    });
    const found = (filter: object) => recruiter.ok('POST /sentData/list', filter);
    expect(await found({ interviewinfoId: "a'b", toPerson: 'BOB' })).toMatchObject({
      total: 1,
      list: [kept],
    });
    expect((await found({ interviewerId: '9007' })).total).toBe(0);
    expect((await other.ok('POST /sentData/list', {})).total).toBe(0);
  });

  test("it leaves from the template's mailbox, with its files and pictures, and once", async () => {
    const upload = await admin.ok('POST /storage/mailFile', formOf({ '路线图.pdf': '%PDF-map' }));
    const content = `<img src="data:image/png;base64,${PIXEL}">`;
    await addTemplate({ templateType: 'files', content, attachments: [upload.url] });
    const draft = await start({ templateType: 'files' });
    expect((await other.send(`GET ${draft.attachments.split('/hrmserver')[1]}`)).status).toBe(403);

    const letter = { ...draft, toPerson: 'bob@corp.test', subject: '带附件', requestKey: 'once' };
    await Promise.all(
      [1, 2].map(() => send({ ...letter, emailId: otherBox, senderAddr: 'ceo@corp.test' })),
    );
    const arrived = await received('带附件');
    expect(arrived.from?.value).toEqual([{ name: '招聘组', address: 'hr@corp.test' }]);
    expect(arrived.attachments.map(({ contentType }) => contentType).sort()).toEqual([
      'application/pdf',
      'image/png',
    ]);
    expect((await recruiter.ok('POST /sentData/list', { subject: '带附件' })).total).toBe(1);
  });

  test('a template without a mailbox, or with one that is not theirs, says so', async () => {
    const ask = (templateType: string) =>
      recruiter.call('POST /email/external/getNeedInfo', { templateType });
    expect((await ask('offer')).errmsg).toMatch(/录用通知.*has no mailbox/);
    await addTemplate({ templateType: 'theirs', emailId: otherBox });
    expect((await ask('theirs')).errno).toBe(506);
    expect((await send({ templateType: 'theirs' })).errno).toBe(506);
    const types = (await start({})).templates.map(({ templateType }) => templateType);
    expect(types).toContain('first');
    expect(types).not.toContain('theirs');
  });

  test('a mail that nobody can get is refused with the cause, and is on record as failed', async () => {
    const { errno, errmsg } = await send({ toPerson: 'nobody@corp.test', subject: '无人' });
    expect(errno).not.toBe(0);
    expect(errmsg).toContain('550');
    const { list } = await recruiter.ok('POST /sentData/list', { subject: '无人' });
    expect(list).toMatchObject([{ status: 'failed' }]);
  });

  test('an unknown variable, a taken type and a stale save are refused by name', async () => {
    expect((await create({ templateType: 'a', content: '{{salary}}' })).errmsg).toContain(
      '{{salary}}',
    );
    expect((await create({ templateType: 'first' })).errmsg).toBe('Another template has this type');
    const template = await addTemplate({ templateType: 'twice' });
    await admin.ok('PUT /email/template/update', { ...template, name: '新名称' });
    expect((await admin.call('PUT /email/template/update', template)).errmsg).toMatch(
      'Someone else',
    );
  });

  test('an edit keeps the files that stay, and deleting a template keeps its mail', async () => {
    const upload = (name: string) => admin.ok('POST /storage/mailFile', formOf({ [name]: name }));
    const attachments = [(await upload('a.txt')).url, (await upload('b.txt')).url];
    const template = await addTemplate({ templateType: 'gone', name: '旧模板', attachments });
    const [a, b] = template.attachmentList;
    await admin.ok('PUT /email/template/update', { ...template, attachments: [b.url] });
    expect((await start({ templateType: 'gone' })).attachmentList).toEqual([b]);
    expect((await recruiter.send(`GET ${a.url.split('/hrmserver')[1]}`)).status).toBe(403);

    const { data } = await send({ templateType: 'gone', attachments: b.url });
    await admin.ok('DELETE /email/template/delete', { id: template.id });
    expect(await recruiter.ok('POST /sentData/info', { id: data.id })).toMatchObject({
      templateName: '旧模板',
      attachmentList: [{ name: 'b.txt' }],
    });
  });
});
