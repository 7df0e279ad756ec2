import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY } from '@/hrmserver/platform/clock';
import { keyInUrl } from '@/hrmserver/platform/storage/files';
import { files } from '@/hrmserver/platform/storage/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { addMailbox, importOne, rawMail, richMail } from '../testing/mail-fixtures';
import { purgeDeletedMail } from './purge';

needs('postgres')('deleting mail', () => {
  let server: TestServer, admin: Client, tableName: string, ids: number[];
  const letters = {
    a: richMail({ Subject: '工资条' }),
    b: rawMail({ Subject: 'B' }),
    c: rawMail({ Subject: 'C' }),
  };
  beforeAll(async () => {
    server = await startTestServer();
  });
  beforeEach(async () => {
    admin = await server.signIn('admin');
    ({ tableName } = await addMailbox(admin));
    ({ ids } = await admin.ok('POST /moduleTab/importEml', formOf(letters, { tableName })));
  });
  afterAll(() => server.stop());

  const ok = (name: string, fields = {}) =>
    admin.ok(`POST /moduleTab/${name}`, { tableName, ...fields });
  const errno = async (name: string, fields = {}, client = admin) =>
    (await client.call(`POST /moduleTab/${name}`, { tableName, ...fields })).errno;
  const counts = async () => [(await ok('emailDataList')).total, await ok('emailUnRead')];
  const wait = async (days: number) => {
    server.advance(days * DAY);
    admin = await server.signIn('admin');
  };

  test('a deleted message is out of reach until it is restored, as it was', async () => {
    const [id] = ids;
    const { attachment } = await ok('emailInfoDetail', { id });
    await ok('deleteEmailDataBatch', { ids: `${id},${ids[1]}` });
    expect(await counts()).toEqual([1, 1]);
    expect((await ok('emailDataList', { fullSearch: '工资' })).list).toEqual([]);
    expect((await admin.ok('GET /search', { keyword: '工资条' })).list).toEqual([]);
    expect(await errno('emailInfoDetail', { id })).toBe(404);
    expect((await admin.fetch(attachment)).status).toBe(403);
    expect((await ok('deletedEmailList', { fullSearch: '工资' })).list).toMatchObject([
      { id, deleteTime: '2026-03-02 09:00:00', purgeTime: '2026-04-01 09:00:00' },
    ]);

    await ok('restoreEmailData', { ids: [id, ids[1]] });
    expect(await counts()).toEqual([3, 2]);
    expect((await admin.fetch(attachment)).status).toBe(200);
  });

  test('another administrator may not, even as a member', async () => {
    const second = await server.addUser('second', ['admin']);
    const own = await addMailbox(admin, { senderIds: [second.id] });
    const { id } = await importOne(second, own.tableName, rawMail());
    for (const name of [
      'deleteEmailData',
      'deleteEmailDataBatch',
      'restoreEmailData',
      'deletedEmailList',
    ]) {
      expect(await errno(name, { ...own, id, ids: id }, second)).toBe(506);
    }
  });

  test("a batch with another mailbox's message, or with no id, deletes nothing", async () => {
    const other = await importOne(admin, (await addMailbox(admin)).tableName, rawMail());
    expect(await errno('deleteEmailDataBatch', { ids: `${ids[0]},${other.id}` })).toBe(404);
    for (const given of ['', ',', `${ids[0]},x`]) {
      const { data } = await admin.call('POST /moduleTab/deleteEmailDataBatch', {
        tableName,
        ids: given,
      });
      expect(Object.keys(data.fields)).toEqual([expect.stringMatching(/^ids/)]);
    }
    expect(await counts()).toEqual([3, 3]);
  });

  test('after 30 days a message and its bytes are gone, and deleting twice adds no days', async () => {
    const { attachment } = await ok('emailInfoDetail', { id: ids[0] });
    const { blob } = (await server.db.select().from(files)).find(
      ({ key }) => key === keyInUrl(attachment),
    )!;
    await ok('deleteEmailData', { id: ids[0] });
    await wait(29);
    await ok('deleteEmailDataBatch', { ids: ids.slice(0, 2).join() });
    await purgeDeletedMail.run(server.services);
    expect((await ok('deletedEmailList')).total).toBe(2);

    await wait(1);
    expect(await errno('restoreEmailData', { ids: ids[0] })).toBe(404);
    await purgeDeletedMail.run(server.services);
    expect((await ok('deletedEmailList')).list).toMatchObject([{ subject: 'B' }]);
    await expect(server.services.blobs.read(blob)).rejects.toThrow('ENOENT');
    expect(await counts()).toEqual([1, 1]);
  });

  test('importing a deleted message brings it back', async () => {
    await ok('deleteEmailData', { id: ids[1] });
    const again = await admin.ok('POST /moduleTab/importEml', formOf(letters, { tableName }));
    expect(again).toEqual({ ids, added: 1 });
    expect(await counts()).toEqual([3, 3]);
  });

  test('the counts stay exact when marks, deletions and imports cross', async () => {
    await Promise.all(
      Array.from({ length: 24 }, (_, at) =>
        [
          () => ok('markEmailRead', { ids, isRead: at % 8 === 0 ? 1 : 0 }),
          () => ok('deleteEmailData', { id: ids[at % 3] }),
          () => ok('restoreEmailData', { ids: ids[(at + 1) % 3] }),
          () => importOne(admin, tableName, rawMail({ Subject: `New ${at % 8}` })),
        ][at % 4]!(),
      ),
    );
    const { list } = await ok('emailDataList');
    expect(await counts()).toEqual([list.length, list.filter((row: any) => !row.isRead).length]);
  });
});
