/** Writers keep two nodes busy while a part that they need fails and comes back. */
import { randomBytes } from 'node:crypto';
import { readdirSync, statfsSync, symlinkSync } from 'node:fs';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { like } from 'drizzle-orm';
import { startMailServers, type MailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { eventually } from '@/testing/network';
import { startS3Store, type S3Store } from '@/testing/s3-store';
import { accountsOn, addMailbox } from './features/mail/testing/mail-fixtures';
import { HOUR } from './platform/clock';
import { sweep } from './platform/outbox/deliver';
import type { RunningServer } from './platform/start-server';
import { files } from './platform/storage/tables';
import { Client, formOf } from './testing/client';
import { startTestServer, type TestServer } from './testing/test-server';

const FULL = /^The file store (is|failed, and may be) full/;

needs(
  'postgres',
  'mail',
  's3',
)('two nodes under writes', () => {
  let store: S3Store, mail: MailServers, server: TestServer, other: RunningServer;
  let nodes: Client[];

  beforeAll(async () => {
    [store, mail] = await Promise.all([startS3Store(), startMailServers()]);
    server = await startTestServer({ s3: store.settings('company/'), logLevel: 'silent' });
    other = await server.startNode();
    const admin = await server.signIn('admin');
    nodes = [admin, new Client(`http://127.0.0.1:${other.port}/hrmserver`, { token: admin.token })];
  }, 120_000);
  afterAll(async () => {
    await other.stop();
    await server.stop();
    await Promise.all([store.stop(), mail.stop()]);
  });

  /** Two writers on each node. `more` waits for further results that are as wanted. */
  function keepWriting<T>(write: (node: Client, name: string) => Promise<T>) {
    const results: (T & { name: string })[] = [];
    let [count, isOver] = [0, false];
    const writers = [...nodes, ...nodes].map(async (node) => {
      while (!isOver) {
        const name = `write-${++count}`;
        results.push({ ...(await write(node, name)), name });
      }
    });
    return {
      more: (isWanted: (result: T) => boolean, from = results.length) =>
        eventually('more writes', () => results.slice(from).filter(isWanted).length >= 8),
      async stop() {
        isOver = true;
        await Promise.all(writers);
        return results;
      },
    };
  }

  test('mail that is taken while its server is stopped arrives later, once', async () => {
    const [admin] = nodes as [Client];
    const address = 'hr@corp.test';
    const { emailId, tableName } = await addMailbox(admin, { address, ...accountsOn(mail) });
    const load = keepWriting(async (node, subject) => {
      const sent = await node.ok('POST /sendData/saveSendData', {
        emailId,
        toPerson: address,
        subject,
      });
      return { id: sent.id, ...sent.recipients[0] };
    });
    const is = (wanted: string) => (result: any) => result.status === wanted;

    await load.more(is('sent'));
    await mail.whileStopped(() => load.more(is('pending')));
    await load.more(is('sent'));
    const taken = await load.stop();
    expect(taken.findLast(is('pending')).error).toContain(`${mail.smtpPort}`);

    server.advance(HOUR);
    await Promise.all([sweep(server.services), sweep(other.services)]);
    const statuses = new Map<string, string>();
    for (const { id, name } of taken)
      statuses.set(name, (await admin.ok(`GET /sendData/${id}`)).recipients[0].status);
    // A mail that was in the server's hands as it stopped is left to its writer, who is told so.
    const [sent, uncertain] = ['sent', 'uncertain'].map((wanted) =>
      [...statuses.keys()].filter((name) => statuses.get(name) === wanted),
    ) as [string[], string[]];
    expect(sent.length + uncertain.length).toBe(taken.length);
    expect(uncertain.length).toBeLessThanOrEqual(4);

    const received = await eventually('the inbox to catch up', async () => {
      const { list } = await admin.ok('POST /moduleTab/emailDataList', {
        tableName,
        pageSize: 200,
      });
      const subjects: string[] = list.map(({ subject }: any) => subject);
      return sent.every((name) => subjects.includes(name)) && subjects;
    });
    expect(new Set(received).size).toBe(received.length);
    // The inbox drops a repeat by its Message-ID, so count at the mail server too.
    expect(
      (await mail.inbox(address)).filter(({ subject }) => sent.includes(subject!)),
    ).toHaveLength(sent.length);
  });

  test('a full store refuses uploads with the cause, and keeps serving all that it took', async () => {
    const load = keepWriting(async (node, name) => {
      const content = randomBytes(5000).toString('hex');
      return {
        content,
        ...(await node.call('POST /storage', formOf({ [`${name}.txt`]: content }))),
      };
    });
    const first = await nodes[0]!.ok('POST /storage', formOf({ 'first.txt': 'first' }));

    await load.more(({ errno }) => errno === 0);
    await store.whileFull(async () => {
      await load.more(({ errno }) => errno !== 0);
      expect(await (await nodes[1]!.fetch(first.url)).text()).toBe('first');
    });
    await load.more(({ errno }) => errno === 0);
    const results = await load.stop();

    const taken = results.filter(({ errno }) => errno === 0);
    for (const { errno, errmsg } of results) if (errno !== 0) expect(errmsg).toMatch(FULL);
    for (const [at, { data, content }] of taken.entries())
      expect(await (await nodes[at % 2]!.fetch(data.url)).text()).toBe(content);
    expect(await server.db.$count(files, like(files.name, 'write-%.txt'))).toBe(taken.length);
    expect(readdirSync(`${server.settings.dataDir}/incoming`)).toEqual([]);
  });

  test("a node's own full disk is named too, and files never take the last of it", async () => {
    const { blobs } = server.services;
    const path = blobs.temporaryPath();
    // Every write to this device fails as on a full disk.
    symlinkSync('/dev/full', path);
    jest.spyOn(blobs, 'temporaryPath').mockReturnValueOnce(path);
    const upload = () => nodes[0]!.call('POST /storage', formOf({ 'a.txt': 'a' }));
    expect((await upload()).errmsg).toMatch(FULL);
    expect((await upload()).errno).toBe(0);

    const { bavail, bsize } = statfsSync(server.settings.dataDir);
    await expect(blobs.requireRoom(bavail * bsize - 10_000_000)).rejects.toThrow('is full');
  });
});
