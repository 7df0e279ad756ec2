import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { mailboxes, mailboxSyncs } from '../tables';
import { accountsOn, addMailbox, rawMail } from '../testing/mail-fixtures';

needs('postgres', 'mail')('syncing with Dovecot', () => {
  let server: TestServer, mail: MailServers, admin: Client;
  let box: { emailId: number; tableName: string };
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    admin = await server.signIn('admin');
  });
  afterAll(async () => {
    await server.stop();
    await mail.stop();
  });

  const deliver = (Subject: string) => mail.deliver('hr@corp.test', rawMail({ Subject }));
  const list = (filters = {}) => admin.ok('POST /moduleTab/emailDataList', { ...box, ...filters });
  const arrival = (subject: string) =>
    eventually(subject, async () => (await list({ subjectList: [subject] })).list[0]);
  const settingsWhen = (syncStatus: string, id = box.emailId) =>
    eventually(syncStatus, async () => {
      const settings = await admin.ok(`GET /emailInfo/${id}`);
      return settings.syncStatus === syncStatus && settings;
    });

  test('the connection test signs in to both servers, and explains one that is not there', async () => {
    const { imap, smtp } = accountsOn(mail);
    expect(await admin.ok('POST /emailInfo/testConnection', { imap, smtp })).toEqual({
      imap: { ok: true, message: 'Connected' },
      smtp: { ok: true, message: 'Connected' },
    });
    const port = await freePort();
    const refused = { ok: false, message: expect.stringContaining('connection was refused') };
    expect(
      await admin.ok('POST /emailInfo/testConnection', {
        imap: { ...imap, port },
        smtp: { ...smtp, port },
      }),
    ).toEqual({ imap: refused, smtp: refused });
  });

  test('a server without STARTTLS never gets the password when that is required', async () => {
    const { imap, smtp } = accountsOn(mail);
    const security = 'starttls';
    const failed = { ok: false, message: expect.stringContaining('Encryption failed') };
    expect(
      await admin.ok('POST /emailInfo/testConnection', {
        imap: { ...imap, security },
        smtp: { ...smtp, security },
      }),
    ).toEqual({ imap: failed, smtp: failed });
  });

  test('a new mailbox gets the mail that is already there, the newest first', async () => {
    for (let n = 1; n <= 60; n++) await deliver(`old ${n}.`);
    box = await addMailbox(admin, { address: 'hr@corp.test', ...accountsOn(mail) });
    await settingsWhen('ok');
    expect((await list()).total).toBe(60);
    expect((await arrival('old 60.')).id).toBeLessThan((await arrival('old 1.')).id);
    expect(JSON.stringify(await server.db.select().from(mailboxes))).not.toContain(
      `"${mail.password}"`,
    );
  });

  test('new mail arrives by itself, also after one that cannot be read', async () => {
    const broken = `${'--b\r\n\r\npart\r\n'.repeat(1500)}--b--`;
    await mail.deliver(
      'hr@corp.test',
      rawMail({ 'Content-Type': 'multipart/mixed; boundary=b' }, broken),
    );
    await deliver('新邮件');
    expect(await arrival('新邮件')).toMatchObject({ isRead: 0, fromUserName: 'Bob' });
    expect((await list()).total).toBe(62);
  });

  test('a restart and a new UIDVALIDITY lose nothing, double nothing, and keep read marks', async () => {
    await admin.ok('POST /moduleTab/emailInfoDetail', { ...box, id: (await arrival('新邮件')).id });
    await server.restart(async () => {
      await deliver('while stopped');
      await mail.setUidValidity('hr@corp.test', 4242);
    });
    await eventually('the whole inbox to be read again', async () => {
      const [sync] = await server.db.select().from(mailboxSyncs);
      return sync!.source.includes('4242') && sync!.lowUid === 1;
    });
    expect((await list()).total).toBe(63);
    expect((await arrival('新邮件')).isRead).toBe(1);
  });

  test('a second node leaves the mailbox to the one that holds its lease', async () => {
    const other = await server.startNode();
    await deliver('two nodes');
    await arrival('two nodes');
    expect(await server.db.select().from(mailboxSyncs)).toMatchObject([
      { leaseHolder: server.services.nodeId },
    ]);
    await other.stop();
  });

  test('an edit that leaves the passwords blank keeps syncing', async () => {
    await admin.ok('PUT /emailInfo/', {
      ...(await settingsWhen('ok')),
      emailName: 'Renamed',
      senderIds: [1],
    });
    await deliver('after the edit');
    expect((await arrival('after the edit')).isRead).toBe(0);
  });

  // Last, because Dovecot slows every login after a wrong password.
  test('a wrong password is reported to the readers as well', async () => {
    const imap = { ...accountsOn(mail, 'bob@corp.test').imap, password: 'wrong' };
    const { emailId } = await addMailbox(admin, { imap });
    expect((await settingsWhen('failing', emailId)).syncError).toContain('password was refused');
    const mine = await admin.speaking('zh').ok('GET /emailInfo/userEmailList');
    expect(mine.map((found: any) => found.syncError)).toEqual([
      undefined,
      expect.stringContaining('授权码'),
    ]);
  });
});
