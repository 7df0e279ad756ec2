import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '@/hrmserver/platform/clock';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { accountsOn, addMailbox, importOne, rawMail } from '../testing/mail-fixtures';

needs('postgres', 'mail')('conversations', () => {
  let server: TestServer, mail: MailServers, admin: Client, writer: Client, reader: Client;
  let box: { emailId: number; tableName: string };
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    admin = await server.signIn('admin');
    writer = await server.addUser('writer');
    reader = await server.addUser('reader');
    const members = { senderIds: [writer.id], readerIds: [reader.id] };
    box = await addMailbox(admin, {
      address: 'hr@corp.test',
      smtp: accountsOn(mail).smtp,
      ...members,
    });
  });
  afterAll(async () => {
    await server.stop();
    await mail.stop();
  });

  function receive(text: string, headers: Record<string, string> = {}) {
    server.advance(MINUTE);
    return importOne(reader, box.tableName, rawMail({ Date: '', ...headers }, text));
  }
  const conversation = async (id: number, client = writer) =>
    (await client.ok('POST /moduleTab/emailConversation', { id, ...box })).list;
  const previews = async (id: number) =>
    (await conversation(id)).map((entry: any) => entry.preview);
  const answeredBy = async (id: number) =>
    (await reader.ok('POST /moduleTab/emailDataList', box)).list.find((row: any) => row.id === id)
      .answeredBy;
  function answer(replyToId: number, toPerson: string, subject: string) {
    server.advance(MINUTE);
    const content = '<p>已收到</p><blockquote>引用</blockquote>';
    return writer.call('POST /sendData/saveSendData', {
      ...box,
      replyToId,
      toPerson,
      subject,
      content,
    });
  }

  test('mail that names only its parent is joined up, in whatever order it came', async () => {
    const at = (minute: number) => `Sun, 01 Mar 2026 10:0${minute}:00 +0800`;
    const link = (n: number) => ({
      'Message-ID': `<${n}@x>`,
      'In-Reply-To': `<${n - 1}@x>`,
      Date: at(n),
    });
    const ids = [];
    for (const n of [4, 1, 3, 2]) ids.push((await receive(`No. ${n}`, link(n))).id);
    for (const id of ids) expect(await previews(id)).toEqual(['No. 1', 'No. 2', 'No. 3', 'No. 4']);
  });

  test('the same subject, or the same lack of an id, makes no conversation', async () => {
    await receive('one');
    expect(await previews((await receive('two')).id)).toEqual(['two']);
  });

  test("another mailbox's mail never joins, even when it is named", async () => {
    const other = await addMailbox(admin);
    await importOne(admin, other.tableName, rawMail({ 'Message-ID': '<secret@x>' }, 'secret'));
    expect(await previews((await receive('guess', { References: '<secret@x>' })).id)).toEqual([
      'guess',
    ]);
  });

  test('an answer and the answer to it join, and a reader learns who answered but not what', async () => {
    const question = await receive('请问', { 'Message-ID': '<question@x>' });
    expect(await answeredBy(question.id)).toEqual([]);
    await answer(question.id, 'bob@corp.test', 'Answer');
    const { messageId } = await mail.waitForMail(
      'bob@corp.test',
      ({ subject }) => subject === 'Answer',
    );
    const thanks = await receive('谢谢', { 'In-Reply-To': messageId! });

    for (const { id } of [question, thanks])
      expect(await previews(id)).toEqual(['请问', '已收到', '谢谢']);
    expect(await answeredBy(question.id)).toEqual(['writer']);
    expect((await conversation(thanks.id, reader))[1]).toMatchObject({
      kind: 'sent',
      name: 'writer',
      answersId: question.id,
      preview: '',
      actions: [],
    });
  });

  test('an answer that reached nobody does not count', async () => {
    const { id } = await receive('在吗');
    expect((await answer(id, 'nobody@corp.test', 'Lost')).errno).not.toBe(0);
    expect(await answeredBy(id)).toEqual([]);
    expect(await previews(id)).toEqual(['在吗']);
  });
});
