import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { HOUR } from '../clock';
import { systemSender } from '../mailer/tables';
import { outbox } from '../outbox/tables';

needs('postgres', 'mail')('reset links and the system sender', () => {
  let server: TestServer, mail: MailServers, admin: Client, bob: Client;
  let sender: any;
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    admin = await server.signIn('admin');
    bob = await server.addUser('bob');
    const user = 'system@corp.test';
    const smtp = {
      host: mail.host,
      port: mail.smtpPort,
      security: 'none',
      user,
      password: mail.password,
    };
    sender = { senderName: '人事系统', senderAddr: user, smtp };
  });
  afterAll(() => Promise.all([server.stop(), mail.stop()]));

  const ask = (loginName: string) =>
    server.visitor().call('POST /sysUser/sendResetPasswordEmail', { loginName });
  const reset = (token: string, password: string) =>
    server.visitor().call('POST /sysUser/emailResetPassword', { token, password });
  const tokenIn = (text = '') =>
    /http:\/\/portal\.test\/hrm\/web\/resetPassword\?token=([\w-]+)/.exec(text)?.[1] ?? '';
  const seen = new Set(['']);
  async function nextMailedToken() {
    const { text } = await mail.waitForMail(
      'bob@corp.test',
      (found) => !seen.has(tokenIn(found.text)),
    );
    seen.add(tokenIn(text));
    return tokenIn(text);
  }

  test('without a sender, asking says so, and an administrator gets a link to copy', async () => {
    expect((await ask('bob')).errmsg).toContain('No system sender');
    const first = await admin.ok('POST /sysUser/resetLink', { id: bob.id });
    const second = await admin.ok('POST /sysUser/resetLink', { id: bob.id });
    expect(second.expires).toBe('2026-03-05 09:00:00');
    expect((await reset(tokenIn(first.link), 'a replaced link')).errmsg).toContain(
      'used or has expired',
    );
    expect((await reset(tokenIn(second.link), 'a copied link')).errno).toBe(0);
    expect((await bob.call('GET /sysUser')).errno).toBe(501);
  });

  test('the test button sends with unsaved settings, and explains a failure', async () => {
    const result = await admin.ok('POST /sysMailSender/test', { ...sender, to: 'hr@corp.test' });
    expect(result.ok).toBe(true);
    expect((await mail.waitForMail('hr@corp.test')).from?.value[0]?.name).toBe('人事系统');
    expect(
      await admin.ok('POST /sysMailSender/test', { ...sender, to: 'nobody@corp.test' }),
    ).toEqual({
      ok: false,
      message: expect.stringContaining('550'),
    });
    const smtp = { ...sender.smtp, security: 'tls' };
    expect(
      await admin.ok('POST /sysMailSender/test', { ...sender, smtp, to: 'hr@corp.test' }),
    ).toEqual({
      ok: false,
      message: expect.stringContaining('Encryption failed'),
    });
  });

  test("the sender's password is stored encrypted, never shown, and kept only for the same server", async () => {
    await admin.ok('PUT /sysMailSender', sender);
    const shown = await admin.ok('GET /sysMailSender');
    expect(shown.sender.smtp).toEqual({ ...sender.smtp, password: undefined, hasPassword: true });
    expect(JSON.stringify(await server.db.select().from(systemSender))).not.toContain(
      `"${mail.password}"`,
    );
    await admin.ok('PUT /sysMailSender', shown.sender);
    const moved = { ...shown.sender, smtp: { ...shown.sender.smtp, port: 1 } };
    expect((await admin.call('PUT /sysMailSender', moved)).data.fields).toHaveProperty([
      'smtp.password',
    ]);
  });

  test('a mailed link works once, even when used twice at the same moment', async () => {
    expect(await ask('BOB@corp.test')).toEqual(await ask('nobody'));
    const token = await nextMailedToken();
    expect(JSON.stringify(await server.db.select().from(outbox))).not.toContain(token);
    const owner = await server.visitor().ok('POST /open/sysUser/checkResetLink', { token });
    expect(owner).toEqual({ loginName: 'bob', name: 'bob', firstPassword: false });

    expect((await reset(token, 'short')).errno).toBe(402);
    const both = await Promise.all([reset(token, 'a mailed link'), reset(token, 'a mailed link')]);
    expect(both.map(({ errno }) => errno).sort()).toEqual([-1, 0]);
    await server.signIn('bob', 'a mailed link');
  });

  test('a mailed link lasts an hour', async () => {
    await ask('bob');
    const token = await nextMailedToken();
    server.advance(HOUR);
    expect((await reset(token, 'one hour later')).errmsg).toContain('used or has expired');
  });

  test("with a sender, an administrator's link goes to its owner alone", async () => {
    const issued = await admin.ok('POST /sysUser/resetLink', { id: bob.id });
    expect(issued).toEqual({ mailedTo: 'bob@corp.test', expires: expect.any(String) });
    expect((await reset(await nextMailedToken(), 'from an administrator')).errno).toBe(0);
  });

  test('asking is limited to five times an hour, whether or not the account exists', async () => {
    const answers = [];
    for (let n = 0; n < 6; n++) answers.push((await ask('ghost')).errno);
    expect(answers).toEqual([0, 0, 0, 0, 0, 429]);
  });
});
