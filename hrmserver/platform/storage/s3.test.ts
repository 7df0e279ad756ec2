import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ListMultipartUploadsCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { accountsOn, addMailbox } from '@/hrmserver/features/mail/testing/mail-fixtures';
import { Client, formOf } from '@/hrmserver/testing/client';
import { startTestServer, testSettings, type TestServer } from '@/hrmserver/testing/test-server';
import { modules } from '@/hrmserver/wiring';
import { MB } from '@/lib/common/file-size';
import type { S3Settings, ServerSettings } from '@/lib/common/server-process';
import { startFaultyLink, type FaultyLink } from '@/testing/faulty-link';
import { startMailServers } from '@/testing/mail-servers';
import { needs } from '@/testing/needs';
import { freePort } from '@/testing/network';
import { startS3Store, type S3Store } from '@/testing/s3-store';
import { filesIn, run, scratch } from '../backup/testing/companies';
import { MINUTE } from '../clock';
import { sweep } from '../outbox/deliver';
import { startServer } from '../start-server';
import { BlobStore } from './blob-store';
import { discardFiles, removeDiscarded } from './discard';
import { files } from './tables';

const temporary = scratch();
afterAll(temporary.clear);

const open = async (s3: S3Settings) =>
  BlobStore.open({ dataDir: await temporary.path('data'), s3 });

needs('postgres', 's3')('files in SeaweedFS', () => {
  let store: S3Store, link: FaultyLink, server: TestServer, admin: Client;

  beforeAll(async () => {
    store = await startS3Store();
    temporary.after(store.stop);
    link = await startFaultyLink(store.port);
    temporary.after(link.stop);
    server = await startTestServer({
      s3: { ...store.settings('company/'), url: `http://127.0.0.1:${link.port}` },
      uploadLimits: { ...testSettings('').uploadLimits, file: 30 * MB },
      logLevel: 'silent',
    });
    temporary.after(server.stop);
    admin = await server.signIn('admin');
  });

  const upload = (content: string | Buffer) =>
    admin.ok('POST /storage', formOf({ 'a.bin': content }));
  const bytesOf = async (reply: Promise<Response>) =>
    Buffer.from(await (await reply).arrayBuffer());
  async function objectsIn(Prefix: string) {
    const { Contents = [] } = await store.client.send(
      new ListObjectsV2Command({ Bucket: 'hrm', Prefix }),
    );
    return Contents.map(({ Key }) => Key!.slice(Prefix.length));
  }
  async function startNode(changes: Partial<ServerSettings>) {
    const settings = { ...server.settings, ...changes };
    const node = await startServer({
      settings,
      modules,
      now: server.services.clock.now,
      withJobs: false,
    });
    temporary.after(node.stop);
    return new Client(`http://127.0.0.1:${node.port}/hrmserver`, { token: admin.token });
  }

  test('what one node takes, in parts, another gives whole and by range', async () => {
    const other = await startNode({ dataDir: await temporary.path('data') });
    const content = randomBytes(17 * MB);
    const [large, empty] = [await upload(content), await upload('')];
    expect(link.sent().includes('partNumber=3')).toBe(true);
    expect((await bytesOf(other.fetch(large.url))).equals(content)).toBe(true);
    expect(await bytesOf(other.fetch(empty.url))).toHaveLength(0);

    const headers = { Range: `bytes=${8 * MB - 5}-${8 * MB + 4}` };
    expect(await bytesOf(other.fetch(large.url, { headers }))).toEqual(
      content.subarray(8 * MB - 5, 8 * MB + 5),
    );
    expect(await objectsIn('company/')).toHaveLength(2);
    expect(await readdir(server.settings.dataDir, { recursive: true })).toEqual(['incoming']);
  });

  test('a backup moves files from S3 to a folder, and from there to S3', async () => {
    const { url } = await upload('moved twice');
    const [first, second] = [await temporary.path('1.tar'), await temporary.path('2.tar')];
    const { dataKey } = server.settings;
    const onDisk = { ...(await temporary.place()), dataKey, s3: undefined };
    await run('backup', server.settings, first);
    await run('restore', onDisk, first);
    const names = await objectsIn('company/');
    expect(Object.keys(await filesIn(onDisk.dataDir)).sort()).toEqual(names);

    const s3 = store.settings('moved/');
    await expect(startNode({ ...onDisk, s3 })).rejects.toThrow('move them with hrm backup');
    const inS3 = { ...(await temporary.place()), s3 };
    await run('backup', onDisk, second);
    await run('restore', inS3, second);
    expect(await objectsIn('moved/')).toEqual(names);
    expect(await (await (await startNode(inS3)).fetch(url)).text()).toBe('moved twice');
  });

  test('while it is down, people are told so, and deleted files go later', async () => {
    const [kept, deleted] = [await upload('kept'), await upload('deleted')];
    const count = (await objectsIn('company/')).length;
    const errmsg = 'The file store cannot be reached; please try again later';
    await link.whileDown(async () => {
      expect(await admin.call('POST /storage', formOf({ 'a.txt': 'a' }))).toMatchObject({ errmsg });
      const reply = await admin.fetch(kept.url);
      expect([reply.status, (await reply.json()).errmsg]).toEqual([500, errmsg]);
      await discardFiles(server.db, eq(files.id, deleted.id));
      await removeDiscarded(server.services);
    });
    expect(await readdir(join(server.settings.dataDir, 'incoming'))).toEqual([]);
    expect(await (await admin.fetch(kept.url)).text()).toBe('kept');
    await removeDiscarded(server.services);
    expect(await objectsIn('company/')).toHaveLength(count - 1);
  });

  test('a download that is cut off fails, and does not end as if whole', async () => {
    const blob = await server.services.blobs.put(randomBytes(MB));
    const stalled = link.silenceAfter(200_000);
    const bytes = await server.services.blobs.read(blob);
    const reading = buffer(bytes);
    await stalled;
    link.drop();
    await expect(reading).rejects.toThrow('aborted');
  });

  test('a file that the store has lost is said to be', async () => {
    const { id, url } = await upload('lost');
    const [file] = await server.db.select().from(files).where(eq(files.id, id));
    await server.services.blobs.remove(file!.blob);
    expect((await (await admin.fetch(url)).json()).errmsg).toMatch('does not have this file');
  });

  needs('mail')('a mail with an attachment', () => {
    test('waits for the store, and then goes', async () => {
      const mail = await startMailServers();
      temporary.after(mail.stop);
      const { smtp } = accountsOn(mail);
      const { emailId } = await addMailbox(admin, {
        address: 'hr@corp.test',
        smtp,
        senderIds: [1],
      });
      const { url } = await admin.ok('POST /storage/mailFile', formOf({ 'cv.pdf': 'my life' }));
      const fields = { emailId, toPerson: 'bob@corp.test', subject: 'CV', attachments: url };
      const reply = await link.whileDown(() => admin.call('POST /sendData/saveSendData', fields));
      expect(JSON.stringify(reply)).toContain('The file store cannot be reached');

      server.advance(MINUTE);
      await sweep(server.services);
      const { attachments } = await mail.waitForMail(
        'bob@corp.test',
        ({ subject }) => subject === 'CV',
      );
      expect(String(attachments[0]!.content)).toBe('my life');
    });
  });

  test.each<[Partial<S3Settings>, RegExp]>([
    [{ bucket: 'other' }, /NoSuchBucket.*HRM_S3_BUCKET/],
    [{ accessKey: 'other' }, /HRM_S3_ACCESS_KEY/],
    [{ secretKey: 'hunter2' }, /^(?!.*hunter2).*HRM_S3_SECRET_KEY/],
  ])('%j stops the start, and is named', (change, message) =>
    expect(open({ ...store.settings(''), ...change })).rejects.toThrow(message),
  );

  test('a key that may only read is named, and its upload leaves no part', async () => {
    const blobs = await open({ ...store.settings('read-only/'), ...store.readerKeys });
    await expect(blobs.put(Buffer.alloc(9 * MB))).rejects.toThrow('must be allowed to');
    const { Uploads } = await store.client.send(new ListMultipartUploadsCommand({ Bucket: 'hrm' }));
    expect(Uploads ?? []).toEqual([]);
  });
});

describe('a store that', () => {
  const settingsAt = (port: number): S3Settings => ({
    url: `http://127.0.0.1:${port}`,
    bucket: 'hrm',
    prefix: '',
    region: 'us-east-1',
    accessKey: 'id',
    secretKey: 'secret',
    addressing: 'path',
    timeoutSeconds: 1,
  });

  async function standIn(answer: RequestListener, { lists = true } = {}) {
    const server = createServer((request, response) => {
      if (!lists || !request.url!.includes('list-type')) {
        return void request.resume().on('end', () => answer(request, response));
      }
      response.end('<ListBucketResult><Name>hrm</Name></ListBucketResult>');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    temporary.after(() => server.close().closeAllConnections());
    return open(settingsAt((server.address() as AddressInfo).port));
  }

  test('is not there stops the start', async () => {
    await expect(open(settingsAt(await freePort()))).rejects.toThrow(/ECONNREFUSED.*HRM_S3_URL/);
  });

  test.each([200, 404])('is only a web server, which answers %d, stops the start', (status) =>
    expect(
      standIn((_, response) => response.writeHead(status).end('<html><p>Welcome</html>'), {
        lists: false,
      }),
    ).rejects.toThrow('HRM_S3_URL'),
  );

  test('stays silent is given up', async () => {
    const blobs = await standIn(() => undefined);
    await expect(blobs.read('a')).rejects.toThrow('it does not answer');
  });

  test('ignores a range gives no wrong bytes', async () => {
    const blobs = await standIn((_, response) => response.end('0123456789'));
    await expect(blobs.read('a', { start: 2, end: 4 })).rejects.toThrow('ignores Range');
  });

  // SeaweedFS gives the last of these when it is full, but only after 20 s of trying.
  test.each([
    [507, 'XMinioStorageFull', 'is full'],
    [403, 'QuotaExceeded', 'is full'],
    [500, 'InternalError', 'may be full'],
  ])('answers %d %s %s, and its unfinished upload is withdrawn', async (status, code, words) => {
    const methods: string[] = [];
    const blobs = await standIn(({ method }, response) => {
      methods.push(method!);
      if (method === 'PUT') response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
      else response.end('<Result><UploadId>1</UploadId></Result>');
    });
    await expect(blobs.put(Buffer.alloc(9 * MB))).rejects.toMatchObject({
      message: expect.stringContaining(words),
      text: { en: expect.stringContaining(words) },
    });
    expect(methods).toContain('DELETE');
  });
});
