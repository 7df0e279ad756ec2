import { afterAll, beforeAll, expect, test } from '@jest/globals';
import nodemailer from 'nodemailer';
import { BUSY_ADDRESS } from './mail-config';
import { startMailServers, type MailServers } from './mail-servers';
import { needs } from './needs';
import { createTestDatabase } from './postgres';
import { runSql } from './postgres-cluster';

needs('postgres')('a test database', () => {
  test('is there until it is dropped', async () => {
    const database = await createTestDatabase();
    await runSql(database.url, 'create table notes (body text)');
    await database.drop();
    await expect(runSql(database.url, 'select 1')).rejects.toThrow('does not exist');
  });
});

needs('mail')('the test mail servers', () => {
  let mail: MailServers;
  beforeAll(async () => {
    mail = await startMailServers();
  });
  afterAll(() => mail.stop());

  function sendTo(to: string) {
    const auth = { user: 'hr@corp.test', pass: mail.password };
    return nodemailer
      .createTransport({ host: mail.host, port: mail.smtpPort, auth })
      .sendMail({ from: auth.user, to, subject: '你好', text: 'Hello' });
  }

  test('carry a message from SMTP to an inbox', async () => {
    await sendTo('bob@corp.test');
    expect((await mail.waitForMail('bob@corp.test')).subject).toBe('你好');
  });

  test('keep a delivered message through a change of UIDVALIDITY', async () => {
    await mail.deliver('hr@corp.test', 'Subject: Kept\r\n\r\nHello');
    await mail.setUidValidity('hr@corp.test', 4242);
    expect((await mail.waitForMail('hr@corp.test')).subject).toBe('Kept');
  });

  test.each([
    [BUSY_ADDRESS, 450],
    ['nobody@corp.test', 550],
    ['someone@elsewhere.test', 550],
  ])('refuse %s with %d', async (address, responseCode) => {
    await expect(sendTo(address)).rejects.toMatchObject({ responseCode });
  });
});
