import { readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import { Refusal } from '@/hrmserver/platform/refusal';
import { clearOldUploads } from '@/hrmserver/platform/storage/module';
import { moveFilesTo, setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import { files } from '@/hrmserver/platform/storage/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { chimes } from './chimes';
import { recordingsModule } from './module';
import { addRecording } from './testing/access-probes';

const sample = (name: string) =>
  readFileSync(`hrmserver/features/recordings/testing/audio/${name}`);

needs('postgres')('recordings', () => {
  let server: TestServer, mei: Client, lan: Client, admin: Client;
  beforeAll(async () => {
    server = await startTestServer();
    [mei, lan] = [await server.addUser('mei'), await server.addUser('lan')];
    admin = await server.signIn('admin');
  });
  afterAll(() => server.stop());

  const upload = (name: string, bytes: Buffer | string) =>
    mei.call('POST /recordFiles/recordFileUpLoad', formOf({ [name]: bytes }));
  const themes = async (client: Client, query = {}) =>
    (await client.ok('POST /recordFiles/queryList', query)).list.map(
      (row: any) => row.originalFileName,
    );
  const storedCount = async () =>
    (await readdir(join(server.settings.dataDir, 'files'), { recursive: true })).filter(
      (path) => path.length > 2,
    ).length;

  test.each([
    ['会议.mp3', sample('tone.mp3'), 'audio/mpeg'],
    ['会议.MP4', sample('tone.mp4'), 'audio/mp4'],
    ['会议.m4a', sample('tone.m4a'), 'audio/mp4'],
    ['会议.aac', sample('tone.aac'), 'audio/aac'],
    ['会议.wav', chimes(3), 'audio/wav'],
    ['misnamed.mp3', sample('tone.m4a'), 'audio/mp4'],
    ['android.m4a', sample('tone.3gp'), 'audio/mp4'],
    ['padded.mp3', Buffer.concat([Buffer.alloc(700), sample('tone.mp3')]), 'audio/mpeg'],
    ['split.mp3', sample('tone.mp3').subarray(300), 'audio/mpeg'],
    ['split.aac', sample('tone.aac').subarray(50), 'audio/aac'],
    ['unclosed.wav', chimes(3).fill(0, 4, 8).fill(0, 40, 44), 'audio/wav'],
    ['rf64.wav', chimes(3).fill('RF64', 0, 4).fill(255, 4, 8), 'audio/wav'],
  ])('%s is taken, and served as what it holds', async (name, bytes, type) => {
    const { data } = await upload(name, bytes);
    expect(data).toMatchObject({ uploadFileName: name, accStore: { url: data.mp3Storage.url } });
    const part = await mei.fetch(data.mp3Storage.url, { headers: { Range: 'bytes=100-199' } });
    expect([part.status, part.headers.get('content-type')]).toEqual([206, type]);
    expect(Buffer.from(await part.arrayBuffer())).toEqual(bytes.subarray(100, 200));
  });

  test.each([
    ['notes.txt', sample('tone.mp3'), 'Wrong file format'],
    ['page.mp3', '<html><script>1</script></html>', 'does not hold'],
    ['empty.wav', '', 'does not hold'],
    [
      'noise.mp3',
      Buffer.alloc(9000).fill(Buffer.from('fffb9064000000', 'hex'), 99),
      'does not hold',
    ],
    ['cut.m4a', sample('tone.m4a').subarray(0, 200), 'damaged'],
    ['silent.mp4', sample('silent.mp4'), 'no sound'],
    ['other.wav', sample('tone.flac'), 'does not hold'],
    ['long.wav', chimes(600), 'larger than 4 MB'],
  ])('%s is refused', async (name, bytes, cause) => {
    expect((await upload(name, bytes)).errmsg).toContain(cause);
  });

  test('a recording keeps every field, with the separators that each direction uses', async () => {
    const attached = await mei.ok('POST /storage', formOf({ '纪要.txt': '要点' }));
    const { id, recordSrc } = await addRecording(mei, {
      originalFileName: '预算会',
      recordTag: '预算; 周会；预算;',
      recordTime: '2026-02-01 14:30:00',
      recordContent: '00:01 开场',
      attachs: [attached],
    });
    const row = await lan.ok(`GET /recordFiles/${id}`);
    expect(row).toMatchObject({
      originalFileName: '预算会',
      fileName: '例会.wav',
      recordSrc,
      recordTag: '预算,周会',
      ifOpen: '1',
      recordTime: '2026-02-01 14:30:00',
      recordContent: '00:01 开场',
      extraFile: attached.url,
      attachs: [{ name: '纪要.txt' }],
      createBy: mei.id,
      userName: 'mei',
      seconds: 2,
    });
    expect(await (await lan.fetch(attached.url)).text()).toBe('要点');

    await mei.ok('POST /recordFiles/saveRecord', { ...row, recordContent: '改过' });
    expect(await mei.ok(`GET /recordFiles/${id}`)).toEqual({
      ...row,
      recordContent: '改过',
      version: 2,
    });
    expect(await mei.call('POST /recordFiles/saveRecord', row)).toMatchObject({ errno: 504 });
    expect(await admin.call(`POST /recordFiles/delete/${id}`)).toMatchObject({ errno: 506 });
  });

  test('a file that is deleted while a record takes it is refused, not kept without its bytes', async () => {
    const { id } = await mei.ok('POST /storage', formOf({ 'a.txt': 'a' }));
    const found = await server.db.select().from(files).where(eq(files.id, id));
    await mei.send('GET /common/download', { fileName: 'a.txt', delete: true });
    await clearOldUploads.run(server.services);
    for (const take of [setFilesOf, moveFilesTo]) {
      const owner = { kind: 'recording', id: 999 };
      await expect(
        server.db.transaction((tx) => take(tx, server.services, owner, found)),
      ).rejects.toBeInstanceOf(Refusal);
    }
  });

  test('the list is filtered and paged, newest first', async () => {
    const zhou = await server.addUser('zhou');
    for (let day = 10; day <= 21; day++) {
      const recordTag = day % 2 ? '单' : '单双';
      await addRecording(zhou, {
        originalFileName: `${day}日`,
        recordTag,
        recordTime: `2026-01-${day} 09:00:00`,
      });
    }
    expect(await themes(lan, { createBy: zhou.id })).toHaveLength(10);
    expect(await themes(lan, { createBy: zhou.id, page: 2 })).toEqual(['11日', '10日']);
    expect(await themes(lan, { recordTag: '单', limit: 2 })).toEqual(['21日', '19日']);
    expect(await themes(lan, { keyword: '单双 12' })).toEqual(['12日']);
    expect(await themes(lan, { keyword: '%' })).toEqual([]);
  });

  test('a private recording is hidden from everyone else, in every way that it can be reached', async () => {
    const attached = await mei.ok('POST /storage', formOf({ 'a.txt': 'a' }));
    const form = await addRecording(mei, {
      originalFileName: '面谈',
      recordTag: '机密',
      extraFile: attached.url,
    });
    const reach = async (client: Client) => [
      (await themes(client, { loginName: 'mei', createBy: mei.id })).includes('面谈'),
      (await client.ok('GET /recordFiles/getAllTageName')).includes('机密'),
      (await client.ok('GET /search', { keyword: '面谈' })).list.length > 0,
      (await client.call(`GET /recordFiles/${form.id}`)).errno === 0,
      (await client.fetch(form.recordSrc)).ok,
      (await client.send('GET /common/download/resource', { resource: attached.url })).ok,
      (await client.call(`GET /storage/getStorageEncryptUrl/${attached.id}`)).errno === 0,
    ];
    expect(await reach(lan)).not.toContain(false);
    await mei.ok('POST /recordFiles/saveRecord', { ...form, ifOpen: '0' });
    expect(await reach(mei)).not.toContain(false);
    expect([...(await reach(lan)), ...(await reach(admin))]).not.toContain(true);
    await expect(addRecording(lan, { extraFile: attached.url })).rejects.toThrow(/may not read/);
  });

  test('its audio must be a checked upload of its own', async () => {
    const unchecked = await mei.ok('POST /storage', formOf({ 'a.mp3': 'text' }));
    const [own, others] = [await addRecording(mei), await addRecording(lan)];
    const before = await themes(mei, { limit: 100 });
    for (const recordSrc of [
      unchecked.url,
      own.recordSrc,
      others.recordSrc,
      'https://other.test/a.mp3',
    ]) {
      const reply = await mei.call('POST /recordFiles/create', {
        originalFileName: 'x',
        recordSrc,
      });
      expect(reply.data.fields).toEqual({ recordSrc: expect.stringContaining('Must be audio') });
    }
    const { data } = await mei
      .speaking('zh')
      .call('POST /recordFiles/create', { originalFileName: ' ' });
    expect(data.fields).toEqual({ originalFileName: '不能为空', recordSrc: '不能为空' });
    expect(await themes(mei, { limit: 100 })).toEqual(before);
  });

  test('replaced and deleted files leave the disk at once', async () => {
    const before = await storedCount();
    const attached = await mei.ok('POST /storage', formOf({ 'a.txt': 'a' }));
    const form = await addRecording(mei, { extraFile: attached.url });
    const recordSrc = (await upload('新.mp3', sample('tone.mp3'))).data.mp3Storage.url;
    await mei.ok('POST /recordFiles/saveRecord', { ...form, recordSrc });
    expect([(await mei.fetch(form.recordSrc)).status, await storedCount()]).toEqual([
      404,
      before + 2,
    ]);
    await mei.ok(`POST /recordFiles/delete/${form.id}`);
    expect([(await mei.fetch(recordSrc)).status, await storedCount()]).toEqual([404, before]);
  });

  test("a leaver's public recordings pass on, and their private ones stay hidden", async () => {
    const leaver = await server.addUser('leaver');
    await addRecording(leaver, { originalFileName: '公开的' });
    await addRecording(leaver, { originalFileName: '私人的', ifOpen: '0' });
    const { handOver } = recordingsModule.hooks!;
    expect(await handOver!.describe(server.db, leaver.id)).toMatchObject([
      { en: expect.stringMatching(/: 1$/) },
    ]);
    await server.db.transaction((tx) =>
      handOver!.run(tx, server.services, { leaverId: leaver.id, successorId: admin.id }),
    );
    expect(await themes(admin, { createBy: admin.id })).toEqual(['公开的']);
    expect(await themes(admin, { createBy: leaver.id })).toEqual([]);
  });

  test('audio that no recording took is cleared, and the rest stays', async () => {
    const abandoned = (await upload('a.wav', chimes(1))).data.mp3Storage.url;
    const { recordSrc } = await addRecording(mei);
    server.advance(31 * DAY);
    await clearOldUploads.run(server.services);
    const later = await server.signIn('mei');
    expect([(await later.fetch(abandoned)).status, (await later.fetch(recordSrc)).status]).toEqual([
      404, 200,
    ]);
  });
});
