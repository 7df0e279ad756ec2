import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { formOf } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { modules } from '@/hrmserver/wiring';
import { startCasServer } from '@/testing/cas-server';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { freePort } from '@/testing/network';
import { startOidcProvider } from '@/testing/oidc-provider';
import { mailboxes } from '../../features/mail/tables';
import { scratch } from '../backup/testing/companies';
import { storeSystemSender } from '../mailer/system-sender';
import { examine } from './examine';
import { examineSignOn } from './surroundings';

needs(
  'postgres',
  'mail',
  'cas',
)('hrm doctor', () => {
  const temporary = scratch();
  let server: TestServer, mail: MailServers;
  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
  });
  afterAll(() => Promise.all([server.stop(), mail.stop(), temporary.clear()]));

  const linesFor = async (changes = {}) =>
    (await examine({ ...server.settings, ...changes }, modules)).map(
      ({ verdict, subject, note }) => `${verdict} ${subject}: ${note}`,
    );
  const failures = async (changes = {}) =>
    (await linesFor(changes)).filter((line) => line.startsWith('FAIL'));

  test('founds nothing where there is no company yet', async () => {
    const place = await temporary.place();
    expect(await linesFor(place)).toContain('ok Company: None yet; the first start founds it.');
    expect((await linesFor({ ...place, databaseUrl: undefined }))[0]).toContain(
      'warn Database: There is none in',
    );
    expect(existsSync(place.dataDir)).toBe(false);
  });

  test('names a database that is away, and a wrong key', async () => {
    const databaseUrl = `postgres://hrm:hidden@127.0.0.1:${await freePort()}/hrm`;
    expect(await failures({ databaseUrl })).toEqual([
      expect.stringMatching(/^(?!.*hidden).*Cannot reach.*DATABASE_URL/),
    ]);
    expect(await failures({ dataKey: 'x'.repeat(32) })).toEqual([
      expect.stringContaining('HRM_DATA_KEY is not the key'),
    ]);
  });

  test('signs in to each mail account, and looks for the stored files', async () => {
    const account = (port: number, password = mail.password) => ({
      ...{ host: '127.0.0.1', port, security: 'none' as const, user: 'hr@corp.test' },
      encryptedPassword: server.services.cipher.encrypt(password),
    });
    expect(await linesFor()).toContainEqual(
      expect.stringMatching(/^warn System mail: There is no sender/),
    );
    await storeSystemSender(server.db, {
      name: 'HRM',
      address: 'hr@corp.test',
      smtp: account(mail.smtpPort),
    });
    await (await server.signIn('admin')).ok('POST /storage', formOf({ 'a.txt': 'kept' }));
    expect(await failures()).toEqual([]);

    const accounts = { imap: account(mail.imapPort), smtp: account(await freePort()) };
    await server.db
      .insert(mailboxes)
      .values({ key: 'hr', name: 'HR', address: 'hr@corp.test', ...accounts });
    await rm(join(server.settings.dataDir, 'files'), { recursive: true });
    expect(await linesFor()).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^FAIL Stored files: .* lacks 1 of the newest 1/),
        'ok System mail: Signed in',
        'ok Mailboxes: Signed in to 1 of 2 accounts',
        expect.stringMatching(/^FAIL hr@corp.test \(SMTP\): .*Change it under Mailboxes/),
      ]),
    );
  });

  test('tells a sign-on provider from a wrong address', async () => {
    const [oidc, cas] = await Promise.all([
      startOidcProvider('http://portal.test'),
      startCasServer('http://portal.test', []),
    ]);
    temporary.after(() => Promise.all([oidc.stop(), cas.stop()]));
    const verdicts = (suffix: string) =>
      Promise.all(
        [
          { oidc: { issuer: oidc.issuer + suffix, clientId: 'hrm' } },
          { cas: { url: cas.url + suffix, version: '3' } },
        ].map(async (settings) => (await examineSignOn(settings as never)).verdict),
      );
    expect([await verdicts(''), await verdicts('/wrong')]).toEqual([
      ['ok', 'ok'],
      ['FAIL', 'FAIL'],
    ]);
  });
});
