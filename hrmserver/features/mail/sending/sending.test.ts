import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '@/hrmserver/platform/clock';
import { sweep } from '@/hrmserver/platform/outbox/deliver';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { MB } from '@/lib/common/file-size';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { accountsOn, addMailbox, importOne, PIXEL, richMail } from '../testing/mail-fixtures';

needs('postgres', 'mail')('sending through Postfix', () => {
  let server: TestServer, mail: MailServers, admin: Client, hr: Client;
  let box: { emailId: number; tableName: string };
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    admin = await server.signIn('admin');
    hr = await server.addUser('hr');
    const { smtp } = accountsOn(mail);
    box = await addMailbox(admin, {
      address: 'hr@corp.test',
      senderName: '人力资源部',
      smtp,
      senderIds: [hr.id],
    });
  });
  afterAll(() => Promise.all([server.stop(), mail.stop()]));

  const send = (fields: object) =>
    hr.call('POST /sendData/saveSendData', {
      emailId: box.emailId,
      toPerson: 'bob@corp.test',
      ...fields,
    });
  const received = (subject: string, by = 'bob@corp.test') =>
    mail.waitForMail(by, (found) => found.subject === subject);
  const sentCount = () => hr.ok('POST /sendData/getHasSendCount', box);
  async function useSmtpPort(port: number) {
    const settings = await admin.ok(`GET /emailInfo/${box.emailId}`);
    const smtp = { ...accountsOn(mail).smtp, port };
    await admin.ok('PUT /emailInfo/', { ...settings, smtp, senderIds: [hr.id] });
  }

  test('a reply is threaded, goes to Reply-To, and carries the quote and its picture', async () => {
    const original = await importOne(
      hr,
      box.tableName,
      richMail({
        From: 'Robot <noreply@corp.test>',
        'Reply-To': 'bob@corp.test',
        Subject: '工资条',
        'Message-ID': '<second@corp.test>',
        References: '<first@corp.test>',
      }),
    );
    const draft = await hr.ok('GET /sendData/reply', { id: original.id, ...box });
    const content = `<p>好的</p>${draft.content}`;
    await send({
      toPerson: draft.fromUserAddr,
      subject: draft.subject,
      content,
      senderAddr: 'ceo@corp.test',
    });

    const reply = await received('Re: 工资条');
    expect(reply).toMatchObject({
      inReplyTo: '<second@corp.test>',
      references: ['<first@corp.test>', '<second@corp.test>'],
      from: { value: [{ name: '人力资源部', address: 'hr@corp.test' }] },
      text: expect.stringMatching(/^好的[^]*> .*合计/),
    });
    expect(reply.html).toContain('<td bgcolor="#333" style="padding:10px" colspan="2">');
    // The parser puts a picture here only when the mail itself carries it.
    expect(reply.html).toContain(`data:image/png;base64,${PIXEL}`);
    expect(reply.html).not.toMatch(/hrmserver|<style|data-hrm/);

    await send({ subject: 'no quote', replyToId: original.id });
    expect((await received('no quote')).inReplyTo).toBe('<second@corp.test>');
  });

  test('a forward and an upload arrive as attachments, and stay in the sent list', async () => {
    const original = await importOne(hr, box.tableName, richMail({ Subject: 'Files' }));
    const draft = await hr.ok('GET /sendData/forward', { id: original.id, ...box });
    const upload = await hr.ok('POST /storage/mailFile', formOf({ 'C++简历.pdf': 'cv' }));
    const attachments = `${draft.attachment}|${upload.url}`;
    const { data } = await send({
      ...draft,
      attachments,
      attachmentIds: String(upload.id),
      ccPerson: 'system@corp.test',
    });

    const forward = await received('Fwd: Files', 'system@corp.test');
    const files = forward.attachments.filter(({ related }) => !related);
    expect(files.map(({ filename, content }) => [filename, String(content)])).toEqual([
      ['工资条.pdf', '%PDF-payslip'],
      ['C++简历.pdf', 'cv'],
    ]);
    expect(forward.inReplyTo).toBeUndefined();
    expect(forward.html).toContain(`data:image/png;base64,${PIXEL}`);
    expect(forward.html).not.toContain('hrmserver');

    const filters = { ...box, subject: 'fwd', toPerson: 'SYSTEM', createByName: 'hr' };
    expect((await hr.ok('POST /sendData/findQueryList', filters)).list).toMatchObject([
      { id: data.id, ccPerson: 'system@corp.test', emailAdress: 'hr@corp.test', status: 'sent' },
    ]);
    const { attachmentList } = await hr.ok(`GET /sendData/${data.id}`);
    expect(await (await admin.fetch(attachmentList[1].url)).text()).toBe('cv');
  });

  test('a pasted picture goes as a part of the mail', async () => {
    await send({ subject: 'pasted', content: `<img src="data:image/png;base64,${PIXEL}">` });
    expect((await received('pasted')).attachments).toMatchObject([
      { contentType: 'image/png', related: true },
    ]);
  });

  test("someone else's file, an outside address and too many bytes are refused", async () => {
    const before = await sentCount();
    const theirs = await admin.ok('POST /storage/mailFile', formOf({ 'secret.png': 'secret' }));
    expect((await send({ attachmentIds: String(theirs.id) })).errno).toBe(506);
    expect((await send({ content: `<img src="${theirs.url}">` })).errno).toBe(506);
    expect((await send({ attachments: 'http://files.example/a.pdf' })).errmsg).toContain(
      'uploaded here first',
    );
    const ids = [];
    for (const name of ['a', 'b']) {
      ids.push(
        (await hr.ok('POST /storage/mailFile', formOf({ [name]: Buffer.alloc(2 * MB) }))).id,
      );
    }
    expect((await send({ attachmentIds: ids.join() })).errmsg).toContain(
      'come to 4 MB, and the limit is 3 MB',
    );
    expect(await sentCount()).toBe(before);
  });

  test('recipients are required and checked', async () => {
    const empty = await hr
      .speaking('zh')
      .call('POST /sendData/saveSendData', { ...box, toPerson: ' ；' });
    expect(empty.errmsg).toBe('请添加收件人！');
    expect((await send({ ccPerson: 'bob@corp.test;张三' })).data.fields).toEqual({
      ccPerson: '"张三" is not a mail address',
    });
  });

  test('line breaks in a subject or name add no header', async () => {
    await send({ subject: 'one\r\nBcc: system@corp.test', senderName: 'HR\nX-Added: 1' });
    const { headers } = await received('one Bcc: system@corp.test');
    expect([headers.has('bcc'), headers.has('x-added')]).toEqual([false, false]);
  });

  test('sent separately, nobody sees another address', async () => {
    await send({ subject: 'apart', toPerson: 'bob@corp.test；system@corp.test', sendFlag: 0 });
    expect(JSON.stringify((await received('apart')).headerLines)).not.toContain('system@');
    expect(JSON.stringify((await received('apart', 'system@corp.test')).headerLines)).not.toContain(
      'bob@',
    );
  });

  test('a request that is repeated sends once', async () => {
    const before = await sentCount();
    const replies = await Promise.all([1, 2, 3].map(() => send({ requestKey: 'k1' })));
    expect(new Set(replies.map(({ data }) => data.id)).size).toBe(1);
    expect(await sentCount()).toBe(before + 1);
  });

  test('each recipient has an outcome, and only the waiting one is tried again', async () => {
    const { data } = await send({
      subject: 'mixed',
      toPerson: 'bob@corp.test;nobody@corp.test;busy@corp.test',
    });
    const outcomes = [
      { status: 'sent', error: '' },
      { status: 'failed', error: expect.stringContaining('550') },
      { status: 'pending', error: expect.stringContaining('450') },
    ];
    expect(data.recipients).toMatchObject(outcomes);
    server.advance(MINUTE);
    await sweep(server.services);
    expect(await hr.ok(`GET /sendData/${data.id}`)).toMatchObject({
      status: 'failed',
      recipients: outcomes,
    });

    await send({ subject: 'after mixed' });
    await received('after mixed');
    const bobs = await addMailbox(admin, { imap: accountsOn(mail, 'bob@corp.test').imap });
    await eventually(
      'the sync',
      async () => (await admin.ok(`GET /emailInfo/${bobs.emailId}`)).syncStatus === 'ok',
    );
    const copies = await admin.ok('POST /moduleTab/emailDataList', {
      ...bobs,
      subjectList: ['mixed'],
    });
    expect(copies.list.map(({ subject }: any) => subject).sort()).toEqual(['after mixed', 'mixed']);
  });

  test('a mail that nobody can get is an error, and can be corrected under the same key', async () => {
    const failed = await send({ toPerson: 'typo@corp.test', requestKey: 'k2' });
    expect(failed).toMatchObject({ errno: -1, errmsg: expect.stringContaining('550') });
    expect((await send({ requestKey: 'k2' })).data.recipients).toMatchObject([{ status: 'sent' }]);
  });

  test('while the server is away the mail waits, and a retry sends it', async () => {
    await useSmtpPort(await freePort());
    const { data } = await send({ subject: 'delayed' });
    expect(data.recipients).toMatchObject([
      { status: 'pending', error: expect.stringContaining('refused') },
    ]);
    await useSmtpPort(mail.smtpPort);
    const [item] = (await admin.ok('GET /sysOutbox/page', { keyword: 'delayed' })).list;
    await admin.ok(`POST /sysOutbox/retry/${item.id}`);
    await received('delayed');
    expect((await hr.ok(`GET /sendData/${data.id}`)).status).toBe('sent');
    expect((await admin.call(`POST /sysOutbox/retry/${item.id}`)).errno).toBe(-1);
  });

  test('a connection that drops after the whole mail went is uncertain, and is not repeated', async () => {
    const relay = createServer((client) => {
      const postfix = connect(mail.smtpPort, mail.host).on('error', () => {});
      client.on('error', () => {}).pipe(postfix);
      postfix.on('data', (said) =>
        said.includes('queued as') ? client.destroy() : client.write(said),
      );
      client.on('close', () => postfix.destroy());
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    await useSmtpPort((relay.address() as AddressInfo).port);
    const { data } = await send({ subject: 'dropped' });
    expect(data.recipients).toMatchObject([{ status: 'uncertain' }]);
    await received('dropped');
    server.advance(30 * MINUTE);
    await sweep(server.services);
    expect((await admin.ok('GET /sysOutbox/page', { keyword: 'dropped' })).list).toMatchObject([
      { attempts: 1 },
    ]);
    relay.close();
  });

  test('a mailbox without SMTP says so, and records nothing as sent', async () => {
    const { emailId } = await addMailbox(admin, { senderIds: [hr.id] });
    expect((await hr.ok(`GET /sendInfo/getSender/${emailId}`)).smtpReady).toBe(false);
    expect((await send({ emailId })).errmsg).toContain('has no SMTP server');
    expect(await hr.ok('POST /sendData/getHasSendCount', { emailId })).toBe(0);
  });
});
