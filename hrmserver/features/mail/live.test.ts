import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { MINUTE } from '@/hrmserver/platform/clock';
import { sweep } from '@/hrmserver/platform/outbox/deliver';
import type { Client } from '@/hrmserver/testing/client';
import { listen } from '@/hrmserver/testing/listener';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { accountsOn, addMailbox, rawMail } from './testing/mail-fixtures';

needs('postgres', 'mail')('mail on the live channel', () => {
  let server: TestServer, mail: MailServers;
  let admin: Client, reader: Client, writer: Client, outsider: Client;
  let box: { emailId: number; tableName: string };
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    admin = await server.signIn('admin');
    reader = await server.addUser('reader');
    writer = await server.addUser('writer');
    outsider = await server.addUser('outsider');
  });
  afterAll(async () => {
    await server.stop();
    await mail.stop();
  });

  test("a new mailbox refreshes its people's menus, and its old mail is no news", async () => {
    const socket = await listen(server.url, reader);
    await mail.deliver('hr@corp.test', rawMail({ Subject: '旧邮件' }));
    const people = { readerIds: [reader.id], senderIds: [writer.id] };
    box = await addMailbox(admin, {
      emailName: 'HR',
      address: 'hr@corp.test',
      ...accountsOn(mail),
      ...people,
    });
    await socket.refresh('GET /sysMenu/getRouters');
    await socket.refresh('POST /moduleTab/emailDataList');
    await eventually(
      'the sync',
      async () => (await admin.ok(`GET /emailInfo/${box.emailId}`)).syncStatus === 'ok',
    );
    expect(await reader.ok('GET /sysMessage/unreadCount')).toBe(0);
  });

  test('new mail is announced to its readers alone, until one of them opens it', async () => {
    const [readers, outsiders] = [
      await listen(server.url, reader),
      await listen(server.url, outsider),
    ];
    await mail.deliver('hr@corp.test', rawMail({ Subject: '体检排期' }));
    const news = await readers.message('体检排期');
    expect(news).toMatchObject({
      type: 'window',
      title: 'New mail · HR',
      wording: { zh: { content: 'Bob：体检排期' } },
    });
    await readers.refresh('POST /moduleTab/emailUnRead');

    await writer.ok('POST /moduleTab/emailInfoDetail', { ...box, id: news.link.split('?id=')[1] });
    expect(await reader.ok('GET /sysMessage/unreadCount')).toBe(0);

    await admin.ok('POST /sysMessage/send', { userIds: [outsider.id], content: 'last' });
    await outsiders.refresh('GET /sysMessage/page');
    expect(JSON.stringify([outsiders.messages, outsiders.refreshed])).not.toMatch(/moduleTab|体检/);
  });

  test("search finds mail only in one's own mailboxes", async () => {
    const search = async (person: Client) =>
      (await person.ok('GET /search', { keyword: '体检 bob' })).list;
    expect(await search(reader)).toMatchObject([
      {
        key: 'mail',
        hits: [
          { title: '体检排期', link: expect.stringContaining(`/receive/${box.tableName}?id=`) },
        ],
      },
    ]);
    expect([await search(outsider), await search(admin)]).toEqual([[], []]);
  });

  test('a writer who has moved on is told when their mail fails', async () => {
    const usePort = async (port: number) => {
      const settings = await admin.ok(`GET /emailInfo/${box.emailId}`);
      await admin.ok('PUT /emailInfo/', {
        ...settings,
        smtp: { ...accountsOn(mail).smtp, port },
        senderIds: [writer.id],
      });
    };
    const socket = await listen(server.url, writer);
    const letter = { ...box, toPerson: 'nobody@corp.test' };
    await writer.call('POST /sendData/saveSendData', { ...letter, subject: 'seen to fail' });
    await socket.refresh('POST /sendData/findQueryList');

    await usePort(await freePort());
    await writer.ok('POST /sendData/saveSendData', {
      ...box,
      toPerson: 'typo@corp.test',
      subject: 'fails later',
    });
    await usePort(mail.smtpPort);
    server.advance(MINUTE);
    await sweep(server.services);
    expect(await socket.message('fails later')).toMatchObject({
      type: 'error',
      content: expect.stringContaining('550'),
    });
    expect(socket.messages).toHaveLength(1);
  });
});
