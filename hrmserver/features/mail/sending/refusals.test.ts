import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { SMTPServer } from 'smtp-server';
import { MINUTE } from '@/hrmserver/platform/clock';
import { sweep } from '@/hrmserver/platform/outbox/deliver';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { addMailbox, importOne, rawMail } from '../testing/mail-fixtures';
import { sentRecipients } from './tables';

// The hosted providers can't run here, so a stand-in gives their documented replies.
needs('postgres')('refusals and bounces', () => {
  let server: TestServer, admin: Client, hr: Client;
  let box: { emailId: number; tableName: string };
  /** By `MAIL`, `DATA` or a recipient's address. */
  let replies: Record<string, string>;
  let delivered: string[];

  const answer = (to: string) => {
    const reply = replies[to];
    return reply
      ? Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) })
      : undefined;
  };
  const provider = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    hideENHANCEDSTATUSCODES: true,
    closeTimeout: 100,
    onMailFrom: (_from, _session, done) => done(answer('MAIL')),
    onRcptTo: ({ address }, _session, done) => done(answer(address)),
    onData(stream, { envelope }, done) {
      if (!replies.DATA) delivered.push(...envelope.rcptTo.map(({ address }) => address));
      stream.resume().on('end', () => done(answer('DATA')));
    },
  });

  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 10_000 });
    const listener = provider.listen(0, '127.0.0.1');
    await once(listener, 'listening');
    admin = await server.signIn('admin');
    hr = await server.addUser('hr');
    const { port } = listener.address() as AddressInfo;
    const smtp = { host: '127.0.0.1', port, security: 'none' };
    box = await addMailbox(admin, { smtp, senderIds: [hr.id] });
  });
  afterAll(async () => {
    await server.stop();
    await new Promise<void>((closed) => provider.close(() => closed()));
  });
  beforeEach(() => {
    [replies, delivered] = [{}, []];
  });

  const send = (toPerson: string, more = {}) =>
    hr.call('POST /sendData/saveSendData', { ...box, toPerson, ...more });
  const unusable = async (client = hr) => (await client.ok('GET /sysUser/findNoUseEmail')).list;
  const statuses = async (id: number) =>
    (await hr.ok(`GET /sendData/${id}`)).recipients.map(({ status }: any) => status);
  const sweepAfter = (minutes: number) => {
    server.advance(minutes * MINUTE);
    return sweep(server.services);
  };
  async function sentWithId(toPerson: string) {
    const { id } = (await send(toPerson)).data;
    const [to] = await server.db.select().from(sentRecipients).where(eq(sentRecipients.mailId, id));
    return { id, messageId: to!.messageId };
  }

  function report(messageId: string, ...recipients: string[]) {
    const parts = [
      'Content-Type: text/plain\r\n\r\nSorry.',
      `Content-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; mx.test\r\n\r\n${recipients.join('\r\n\r\n')}\r\n`,
      `Content-Type: text/rfc822-headers\r\n\r\nMessage-ID: ${messageId}\r\n`,
    ];
    const type = 'multipart/report; report-type=delivery-status; boundary=b';
    const body = `${parts.map((part) => `--b\r\n${part}\r\n`).join('')}--b--`;
    return rawMail({ From: 'MAILER-DAEMON@mx.test', 'Content-Type': type }, body);
  }
  const about = (address: string, action: string, status: string, words: string) =>
    `Final-Recipient: rfc822; ${address}\r\nAction: ${action}\r\nStatus: ${status}\r\nDiagnostic-Code: smtp;\r\n  ${words}`;

  test.each([
    ['MAIL', "440 mail from account doesn't conform with authentication"],
    ['MAIL', '553 Mail from must equal authorized user'],
    ['a@x.test', '553 5.7.1 Sender address rejected: not owned by user'],
    ['a@x.test', '550 RP:TRC'],
    ['a@x.test', '552 5.2.2 Mailbox full'],
    ['DATA', '554 DT:SPM'],
  ])('at %s, "%s" is final and marks no address', async (step, reply) => {
    replies[step] = reply;
    expect((await send('a@x.test')).errmsg).toContain(reply);
    replies = {};
    await sweepAfter(5);
    expect([delivered, await unusable()]).toEqual([[], []]);
  });

  test('a temporary refusal is tried again, for that recipient alone', async () => {
    replies['b@x.test'] = '451 MI:SFQ';
    const { data } = await send('a@x.test;b@x.test');
    replies = {};
    await sweepAfter(1);
    expect(delivered).toEqual(['a@x.test', 'b@x.test']);
    expect(await statuses(data.id)).toEqual(['sent', 'sent']);
  });

  test('a missing address is marked and blocks sending, until someone clears the mark', async () => {
    replies['Typo@x.test'] = '550 User not found';
    const first = await send('a@x.test;Typo@x.test', { requestKey: 'once' });
    expect(await send('a@x.test;Typo@x.test', { requestKey: 'once' })).toEqual(first);
    expect(await unusable()).toEqual(['typo@x.test']);
    expect(await unusable(await server.addUser('stranger'))).toEqual([]);
    const blocked = await hr.speaking('zh').call('POST /sendData/saveSendData', {
      ...box,
      toPerson: 'a@x.test',
      ccPerson: 'TYPO@x.test',
    });
    expect(blocked.errmsg).toBe('请检查是否有无用邮箱！TYPO@x.test');

    replies = {};
    await hr.ok('POST /sysUser/clearNoUseEmail', { address: 'typo@X.test' });
    expect((await send('typo@x.test')).errno).toBe(0);
    expect(delivered).toEqual(['a@x.test', 'typo@x.test']);
  });

  test('a retry goes to the one named, or to all who failed, and never twice', async () => {
    replies = { 'b@x.test': '552 Mailbox full', 'c@x.test': '552 Mailbox full' };
    const { id } = (await send('a@x.test;b@x.test;c@x.test')).data;
    const unsent = { ...box, undelivered: 1 };
    expect((await hr.ok('POST /sendData/findQueryList', unsent)).list[0].id).toBe(id);

    replies = {};
    await hr.ok('POST /sendData/retry', { id, address: 'b@x.test' });
    expect(await statuses(id)).toEqual(['sent', 'sent', 'failed']);
    await Promise.all([1, 2, 3].map(() => hr.call('POST /sendData/retry', { id })));
    expect((await hr.call('POST /sendData/retry', { id, address: 'a@x.test' })).errno).toBe(-1);
    await sweepAfter(5);
    expect(delivered).toEqual(['a@x.test', 'b@x.test', 'c@x.test']);
    expect((await hr.ok('POST /sendData/findQueryList', unsent)).list[0].id).not.toBe(id);
  });

  test('a report fails those it names, marks only the missing, and tells the writer', async () => {
    const { id, messageId } = await sentWithId('ok@y.test;gone@y.test;full@y.test;slow@y.test');
    const bounce = report(
      messageId,
      about('gone@y.test', 'failed', '5.1.1', '550 No such user'),
      about('full@y.test', 'failed', '5.2.2', '552 Over quota'),
      about('slow@y.test', 'delayed', '4.4.1', '421 Try later'),
    );
    const elsewhere = await addMailbox(admin);
    await importOne(admin, elsewhere.tableName, bounce);
    await importOne(hr, box.tableName, bounce.replace(messageId, '<guessed@y.test>'));
    expect(await statuses(id)).toEqual(['sent', 'sent', 'sent', 'sent']);

    await importOne(hr, box.tableName, bounce);
    expect(await statuses(id)).toEqual(['sent', 'failed', 'failed', 'sent']);
    expect(await unusable()).toEqual(['gone@y.test']);
    expect((await hr.ok('GET /sysMessage/page')).list[0]).toMatchObject({
      title: 'A mail bounced',
      content: expect.stringContaining('gone@y.test'),
    });

    delivered = [];
    await hr.ok('POST /sendData/retry', { id, address: 'gone@y.test' });
    expect([delivered, await unusable()]).toEqual([['gone@y.test'], []]);
  });

  test("a postmaster's notice in words counts, and a person's answer in the same words does not", async () => {
    const { id, messageId } = await sentWithId('ok@z.test;lost@z.test');
    const words = '无法发送到 lost@z.test。\r\nhost mx.z.test said: 550 Mailbox not found.';
    await importOne(hr, box.tableName, rawMail({ 'In-Reply-To': messageId }, words));
    expect(await statuses(id)).toEqual(['sent', 'sent']);

    const original = Buffer.from(`Message-ID: ${messageId}\r\n\r\nHello`).toString('base64');
    const body = `--b\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n${words}\r\n--b\r\nContent-Type: application/octet-stream; name=a.eml\r\nContent-Transfer-Encoding: base64\r\n\r\n${original}\r\n--b--`;
    const headers = { From: 'PostMaster@z.test', 'Content-Type': 'multipart/mixed; boundary=b' };
    await importOne(hr, box.tableName, rawMail(headers, body));
    expect(await statuses(id)).toEqual(['sent', 'failed']);
    expect(await unusable()).toEqual(['lost@z.test']);
  });
});
