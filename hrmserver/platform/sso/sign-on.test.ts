import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Client } from '@/hrmserver/testing/client';
import { PASSWORD, startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { answerFrom, startOidcProvider, type TestProvider } from '@/testing/oidc-provider';
import { MINUTE } from '../clock';

const STATE = 'the-state-of-this-attempt';
const events = { 'http://schemas.openid.net/event/backchannel-logout': {} };

needs('postgres')('single sign-on', () => {
  let provider: TestProvider;
  let server: TestServer;

  beforeAll(async () => {
    provider = await startOidcProvider('http://portal.test');
    server = await startTestServer({ oidc: provider.settings });
  });
  afterAll(async () => {
    await server.stop();
    await provider.stop();
  });

  async function signOn(account: string) {
    const { url, secrets } = await server.visitor().ok('POST /sso/start', { state: STATE });
    const answer = String(await answerFrom(url, { account }));
    return server.visitor().ok('POST /sso/finish', { state: STATE, secrets, answer });
  }

  const sessionOf = async (account: string) =>
    new Client(server.url, (await signOn(account)).signedIn);
  const bind = (ticket: string, loginName: string, password = PASSWORD) =>
    server.visitor().call('POST /sso/bind', { ticket, loginName, password });
  const isAlive = async (client: Client) => (await client.call('GET /sysUser')).errno === 0;

  describe('an identity seen for the first time', () => {
    test('gets the account of its name, and keeps it when that is renamed', async () => {
      const { id } = await server.addUser('wang');
      expect((await signOn('WANG')).signedIn.loginName).toBe('wang');

      const admin = await server.signIn('admin');
      const [account] = (await admin.ok('GET /sysUser/page', { keyword: 'wang' })).list;
      await admin.ok('PUT /sysUser/update', { ...account, id, loginName: 'wang.lei' });
      expect((await signOn('WANG')).signedIn.loginName).toBe('wang.lei');
      expect((await admin.ok('GET /sysAuditLog/page', { action: 'sso.link' })).total).toBe(1);
    });

    test('never gets the first account by name', async () => {
      expect(await signOn('admin')).toEqual({
        unmatched: { name: 'admin', ticket: expect.any(String) },
      });
    });

    test('does not get an account that another subject has, even in a race', async () => {
      await server.addUser('li');
      const outcomes = await Promise.all(['li#1', 'li#2', 'li#3'].map(signOn));
      expect(outcomes.filter((outcome) => outcome.signedIn)).toHaveLength(1);
      expect(outcomes.filter((outcome) => outcome.unmatched)).toHaveLength(2);
    });
  });

  test('a disabled account is told so', async () => {
    const { id } = await server.addUser('zhao');
    await signOn('zhao');
    const admin = await server.signIn('admin');
    await admin.ok('PUT /sysUser/updateStatus', { id, status: 'disabled' });
    expect(await signOn('zhao')).toEqual({ error: 'disabled' });
  });

  describe('linking by password', () => {
    test('survives a wrong password, works once, and replaces the earlier link', async () => {
      await server.addUser('sun');
      const earlier = await sessionOf('sun');
      const { ticket } = (await signOn('s.sun')).unmatched;

      expect((await bind(ticket, 'sun', 'wrong')).errno).toBe(605);
      expect((await bind(ticket, 'sun')).data.loginName).toBe('sun');
      expect((await bind(ticket, 'sun')).errmsg).toContain('expired');

      expect((await signOn('s.sun')).signedIn.loginName).toBe('sun');
      expect(await signOn('sun')).toHaveProperty('unmatched');
      expect(await isAlive(earlier)).toBe(false);
    });

    test('is undone by a reset, since the password may have been stolen', async () => {
      const { id } = await server.addUser('robbed');
      await bind((await signOn('thief')).unmatched.ticket, 'robbed');
      expect((await signOn('thief')).signedIn.loginName).toBe('robbed');

      const { link } = await (await server.signIn('admin')).ok('POST /sysUser/resetLink', { id });
      const reset = { token: link.split('=')[1], password: 'a new password' };
      await server.visitor().ok('POST /sysUser/emailResetPassword', reset);
      expect(await signOn('thief')).toHaveProperty('unmatched');
    });

    test('must happen within 15 minutes', async () => {
      const { ticket } = (await signOn('late')).unmatched;
      server.advance(15 * MINUTE);
      expect((await bind(ticket, 'admin')).errmsg).toContain('expired');
    });
  });

  describe('logging out', () => {
    const report = async (logout_token: string) =>
      server.visitor().call('POST /sso/providerLogout', {
        form: String(new URLSearchParams({ logout_token })),
      });

    test("gives the provider's page only for a session that began there", async () => {
      const byPassword = await server.addUser('zhou');
      const { providerLogoutUrl } = await (await sessionOf('zhou')).ok('POST /sysUser/logout');
      expect(providerLogoutUrl).toContain(`${provider.issuer}/session/end?`);
      expect(new URL(providerLogoutUrl).searchParams.get('id_token_hint')).toMatch(/^ey/);
      expect(await byPassword.ok('POST /sysUser/logout')).toEqual({});
    });

    test("at the provider ends the session named, or all that subject's sign-ons", async () => {
      const byPassword = await server.addUser('wu');
      await server.addUser('zheng');
      const all = [
        await sessionOf('wu'),
        await sessionOf('wu'),
        await sessionOf('zheng'),
        byPassword,
      ];
      const alive = () => Promise.all(all.map(isAlive));
      const { rows } = (await server.db.execute(
        "select sso_session_id as sid from sessions where sso_subject = 'wu' order by id",
      )) as any;

      await report(await provider.sign({ events, sub: 'wu', sid: rows[0].sid }));
      expect(await alive()).toEqual([false, true, true, true]);
      await report(await provider.sign({ events, sub: 'wu' }));
      expect(await alive()).toEqual([false, false, true, true]);
    });

    test('is not believed from a token that was meant for another client', async () => {
      await server.addUser('feng');
      const session = await sessionOf('feng');
      const reply = await report(await provider.sign({ events, sub: 'feng', aud: 'other' }));
      expect([reply.errno, await isAlive(session)]).toEqual([-1, true]);
    });
  });
});
