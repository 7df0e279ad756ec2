import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { DAY, HOUR } from '@/hrmserver/platform/clock';
import type { Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { startFaultyLink, type FaultyLink } from '@/testing/faulty-link';
import { startImapServer, type ImapServer } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { purgeDeletedMail } from '../deleting/purge';
import { mailboxSyncs } from '../tables';
import { addMailbox, imapOn, rawMail } from '../testing/mail-fixtures';

needs('postgres', 'mail')('sync when things go wrong', () => {
  let server: TestServer, admin: Client, imap: ImapServer, noIdle: ImapServer;
  const links: FaultyLink[] = [];
  beforeAll(async () => {
    [server, imap, noIdle] = await Promise.all([
      startTestServer({ mailPollSeconds: 1, sessionIdleMinutes: 1e6 }),
      startImapServer({ tls: true }),
      startImapServer({ withoutIdle: true }),
    ]);
    admin = await server.signIn('admin');
  });
  afterAll(async () => {
    await server.stop();
    await Promise.all([imap, noIdle, ...links].map((part) => part.stop()));
  });

  async function linkTo(target: ImapServer) {
    links.push(await startFaultyLink(target.imapPort));
    return links.at(-1)!;
  }

  async function watch(account: object) {
    const box = await addMailbox(admin, { imap: account });
    const list = () => admin.ok('POST /moduleTab/emailDataList', { ...box, pageSize: 1000 });
    const subjects = async (): Promise<string[]> =>
      (await list()).list.map((row: any) => row.subject);
    const state = async () =>
      (await admin.ok('GET /emailInfo/userEmailList')).find(({ id }: any) => id === box.emailId);
    return {
      ...box,
      list,
      subjects,
      state,
      arrival: (subject: string) =>
        eventually(subject, async () => (await subjects()).includes(subject)),
      synced: () =>
        eventually(
          'the sync',
          async () => (await admin.ok(`GET /emailInfo/${box.emailId}`)).syncStatus === 'ok',
        ),
    };
  }

  const numbered = (count: number, body = 'Hello') =>
    Array.from({ length: count }, (_, at) => rawMail({ Subject: `No. ${at + 1}.` }, body));

  test('a first sync shows its progress, newest first, and outlasts silence in mid-fetch', async () => {
    await imap.fill('hr@corp.test', numbered(120, 'x'.repeat(2000)));
    const link = await linkTo(imap);
    const stalled = link.silenceAfter(150_000);
    const box = await watch(imapOn(imap, 'hr@corp.test', { port: link.port }));
    await stalled;
    expect((await box.state()).syncProgress).toEqual({ done: 50, total: 120 });
    expect(await box.subjects()).toEqual(expect.arrayContaining(['No. 120.', 'No. 71.']));
    expect((await box.list()).total).toBe(50);

    await box.synced();
    expect(new Set(await box.subjects()).size).toBe(120);
    expect((await box.list()).total).toBe(120);
    expect(await box.state()).not.toHaveProperty('syncProgress');
  });

  test('mail arrives once after a connection drops, and after one goes silent in IDLE', async () => {
    const link = await linkTo(imap);
    const box = await watch(imapOn(imap, 'bob@corp.test', { port: link.port }));
    for (const fault of ['drop', 'silence'] as const) {
      await eventually('IDLE', () => link.sent().endsWith('IDLE\r\n'));
      const before = link.connections();
      link[fault]();
      await imap.deliver('bob@corp.test', rawMail({ Subject: fault }));
      await box.arrival(fault);
      expect(link.connections()).toBeGreaterThan(before);
    }
    expect(await box.subjects()).toEqual(['silence', 'drop']);
    await box.synced();
  });

  test('a server without IDLE is polled, and is told who is calling, as NetEase demands', async () => {
    const link = await linkTo(noIdle);
    const box = await watch(imapOn(noIdle, 'hr@corp.test', { port: link.port }));
    await box.synced();
    await noIdle.deliver('hr@corp.test', rawMail({ Subject: 'Polled' }));
    await box.arrival('Polled');
    expect(link.sent()).toMatch(/ ID \([^]*EXAMINE/);
    expect(link.sent()).not.toMatch(/ (IDLE|STORE|EXPUNGE)\b/);
  });

  test('a message that the server cannot read holds up no other, and comes once it can', async () => {
    await imap.fill('system@corp.test', numbered(5));
    const mend = await imap.damage('system@corp.test', 'No. 3.');
    const box = await watch(imapOn(imap, 'system@corp.test'));
    await box.synced();
    expect((await box.subjects()).sort()).toEqual(['No. 1.', 'No. 2.', 'No. 4.', 'No. 5.']);
    expect((await box.state()).postponed).toBe(1);

    await mend();
    server.advance(HOUR);
    await box.arrival('No. 3.');
    await eventually('the note to go', async () => !(await box.state()).postponed);
  });

  test('deleted mail stays deleted under a new UIDVALIDITY, before and after its purge', async () => {
    await noIdle.fill('bob@corp.test', numbered(3));
    const box = await watch(imapOn(noIdle, 'bob@corp.test'));
    await box.synced();
    const remove = async (subject: string) => {
      const { id } = (await box.list()).list.find((row: any) => row.subject === subject);
      await admin.ok('POST /moduleTab/deleteEmailData', { id, tableName: box.tableName });
    };
    await remove('No. 1.');
    server.advance(30 * DAY);
    admin = await server.signIn('admin');
    await remove('No. 2.');
    await purgeDeletedMail.run(server.services);

    await server.restart(() => noIdle.setUidValidity('bob@corp.test', 777));
    await eventually('the inbox to be read again', async () => {
      const [sync] = await server.db
        .select()
        .from(mailboxSyncs)
        .where(eq(mailboxSyncs.mailboxId, box.emailId));
      return sync!.source.includes('"777"') && sync!.lowUid === 1;
    });
    expect(await box.subjects()).toEqual(['No. 3.']);
  });

  test.each(['tls', 'starttls'])(
    'with %s, a certificate that nobody vouches for stops the sync',
    async (security) => {
      const port = security === 'tls' ? imap.tls!.port : imap.imapPort;
      const box = await watch(imapOn(imap, 'hr@corp.test', { port, security }));
      const reason = await eventually('the failure', async () => (await box.state()).syncError);
      expect(reason).toContain('certificate is not trusted');
      expect((await box.list()).total).toBe(0);
    },
  );
});
