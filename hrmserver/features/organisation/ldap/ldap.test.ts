import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { auditEntries } from '@/hrmserver/platform/audit/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { LDAP_PRESETS } from '@/lib/contract/ldap';
import { startFaultyLink } from '@/testing/faulty-link';
import {
  LDAP_PASSWORD,
  PEOPLE,
  startLdapServer,
  SUFFIX,
  type LdapServer,
} from '@/testing/ldap-server';
import { needs } from '@/testing/needs';
import { peopleIn } from './entries';
import { ldapDirectory } from './tables';

test("an Active Directory entry gives its binary id, its units and its manager's login name", () => {
  const boss = 'CN=Li\\, Lei,OU=Sales,DC=corp,DC=test';
  const entries = [
    { dn: boss, objectGUID: Buffer.from([0xff, 0]), sAMAccountName: 'lilei', mail: [] },
    {
      dn: 'CN=Han,OU=\\E5\\8D\\8E\\E5\\8C\\97,OU=Sales,DC=corp,DC=test',
      manager: boss.toLowerCase(),
    },
  ];
  const settings = {
    ...LDAP_PRESETS['Active Directory'],
    baseDn: 'dc=corp, dc=test',
    topDepartment: '',
  };
  expect(peopleIn(entries, settings)).toMatchObject([
    { entryId: 'ff00', cells: { loginName: 'lilei', deptId: 'Sales' } },
    { entryId: '', cells: { deptId: 'Sales/华北', managerId: '(lilei)' } },
  ]);
});

needs('postgres', 'ldap')('syncing from LDAP', () => {
  const RESEARCH = `ou=研发中心,${PEOPLE}`;
  let server: TestServer, ldap: LdapServer, admin: Client, settings: any;
  beforeAll(async () => {
    [server, ldap] = await Promise.all([startTestServer(), startLdapServer()]);
    admin = await server.signIn('admin');
    await server.addUser('local');
    await server.addUser('both');
    await ldap.addUnit(RESEARCH);
    const manager = await ldap.addPerson('boss', { cn: '王示例', title: '总监' });
    await ldap.addPerson(
      'dev',
      { cn: '李示例', mail: 'dev@corp.test', mobile: '+86 138 0013 8000', manager },
      RESEARCH,
    );
    await ldap.addPerson('odd', { mobile: '12345' });
    await ldap.addPerson('both', { cn: '赵示例' });
    await ldap.addPerson('admin', { mail: 'thief@corp.test' });
    settings = {
      ...LDAP_PRESETS.OpenLDAP,
      url: ldap.tlsUrl,
      caCertificate: ldap.certificate,
      bindDn: `cn=reader,${SUFFIX}`,
      password: LDAP_PASSWORD,
      baseDn: PEOPLE,
      topDepartment: '公司',
    };
  });
  afterAll(() => Promise.all([server.stop(), ldap.stop()]));

  const use = (changes = {}) => admin.ok('PUT /ldap/settings', { ...settings, ...changes });
  const tryWith = (changes = {}) => admin.call('POST /ldap/test', { ...settings, ...changes });
  const sync = (fields = {}) => admin.call('POST /sysUser/synUser', fields);
  const preview = async () => (await sync({ dryRun: true })).data;
  const previewAndSync = async () =>
    (await sync({ previewKey: (await preview()).previewKey })).data;
  const disabled = async () =>
    (await server.db.select().from(users).where(eq(users.status, 'disabled'))).map(
      (one) => one.loginName,
    );
  const staff = async (keyword: string) => (await admin.ok('GET /staff/page', { keyword })).list[0];

  test('the test names what is wrong, and checks the certificate on both kinds of TLS', async () => {
    expect((await sync()).errmsg).toMatch('No LDAP directory');
    for (const url of [ldap.tlsUrl, ldap.url]) {
      expect((await tryWith({ url })).data.people).toBe(5);
      expect((await tryWith({ url, caCertificate: '' })).errmsg).toMatch('not trusted');
    }
    for (const [field, value] of [
      ['password', 'wrong'],
      ['baseDn', `ou=none,${SUFFIX}`],
      ['filter', '(('],
    ]) {
      expect((await tryWith({ [field!]: value })).data.fields).toHaveProperty(field!);
    }
  });

  test('the password is encrypted, is never sent back, and goes to no new address', async () => {
    await use();
    const kept = [
      await admin.ok('GET /ldap/settings'),
      await server.db.select().from(ldapDirectory),
      await server.db.select().from(auditEntries),
    ];
    expect(JSON.stringify(kept)).not.toContain(LDAP_PASSWORD);
    expect((await tryWith({ password: '' })).errno).toBe(0);
    expect((await tryWith({ password: '', url: ldap.url })).data.fields).toHaveProperty('password');
  });

  test('a preview stores nothing, and a sync brings people, departments and managers', async () => {
    const shown = await preview();
    expect(shown).toMatchObject({ added: 3, changed: 1, disabled: 0 });
    expect(shown.warnings).toEqual([
      expect.stringMatching('first account'),
      expect.stringMatching('Mobile of odd'),
    ]);
    expect(await staff('dev')).toBeUndefined();
    await previewAndSync();
    expect(await staff('dev')).toMatchObject({
      name: '李示例',
      mobile: '13800138000',
      deptName: '研发中心',
      managerName: '王示例',
    });
    expect(await staff('boss')).toMatchObject({ deptName: '公司', postName: '总监' });
    expect((await staff('admin')).email).not.toMatch('thief');
    expect(await preview()).toMatchObject({ added: 0, changed: 0, unchanged: 4 });
  });

  test('a renamed entry keeps its account, and a preview that is out of date is refused', async () => {
    const [{ id }, { previewKey }] = [await staff('dev'), await preview()];
    await ldap.root.modifyDN(`uid=dev,${RESEARCH}`, 'uid=coder');
    expect((await sync({ previewKey })).errmsg).toMatch('preview again');
    await sync();
    expect(await staff('coder')).toMatchObject({ id, loginName: 'coder' });
  });

  test('an empty, refused, cut or broken reply disables nobody', async () => {
    await use({ filter: '(uid=nobody)' });
    expect((await previewAndSync()).warnings[0]).toMatch('nobody is disabled');
    await use({ password: 'wrong' });
    expect((await sync()).errmsg).toMatch('refused');
    await use({ bindDn: `cn=limited,${SUFFIX}` });
    expect((await sync()).errmsg).toMatch('cut its reply short');

    const link = await startFaultyLink(ldap.port);
    await use({ url: `ldap://127.0.0.1:${link.port}`, startTls: false });
    const [reply] = await Promise.all([sync(), link.silenceAfter(400).then(link.drop)]);
    await link.stop();
    expect(reply.errmsg).toMatch('could not be read');
    expect(await disabled()).toEqual([]);
  });

  test('only accounts that a sync made are disabled, many only after a preview, and they come back', async () => {
    await use({ filter: '(uid=boss)' });
    expect((await sync()).data).toMatchObject({
      disabled: 0,
      warnings: [expect.stringMatching('needs a preview')],
    });
    await previewAndSync();
    expect((await disabled()).sort()).toEqual(['coder', 'odd']);
    await use();
    expect((await sync()).data.enabled).toBe(2);
    expect(await disabled()).toEqual([]);
  });

  test("a newcomer with a leaver's login name does not get the leaver's account", async () => {
    await ldap.root.del(`uid=odd,${PEOPLE}`);
    await sync();
    await ldap.addPerson('odd', { cn: '新来的' });
    expect((await sync()).data.warnings.join()).toMatch("another entry's account");
    expect(await disabled()).toEqual(['odd']);
  });

  test('more people than the server gives at once are read page by page', async () => {
    await Promise.all(
      Array.from({ length: 90 }, async (_, group) => {
        for (let at = 0; at < 7; at++) await ldap.addPerson(`many${group}-${at}`);
      }),
    );
    expect((await sync()).data.added).toBe(630);
  });
});
