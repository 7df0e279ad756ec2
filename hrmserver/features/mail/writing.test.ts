import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import { users } from '@/hrmserver/platform/identity/tables';
import { clearOldUploads } from '@/hrmserver/platform/storage/module';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { MB } from '@/lib/common/file-size';
import { needs } from '@/testing/needs';
import { freePort } from '@/testing/network';
import { draftOf } from './testing/draft-fixtures';
import { addMailbox, importOne, PIXEL, rawMail, richMail } from './testing/mail-fixtures';

needs('postgres')('writing mail', () => {
  let server: TestServer, admin: Client, hr: Client, mate: Client, outsider: Client;
  let box: { emailId: number; tableName: string }, theirs: typeof box;
  const picture = Buffer.from(PIXEL, 'base64');

  beforeAll(async () => {
    server = await startTestServer();
    admin = await server.signIn('admin');
    hr = await server.addUser('hr');
    mate = await server.addUser('mate', ['admin']);
    outsider = await server.addUser('outsider');
    // Nothing listens there, so what is sent waits in the outbox.
    const smtp = { host: '127.0.0.1', port: await freePort(), security: 'none' };
    box = await addMailbox(admin, { address: 'team@corp.test', smtp, senderIds: [hr.id, mate.id] });
    theirs = await addMailbox(admin, { smtp, senderIds: [outsider.id] });
  });
  afterAll(() => server.stop());

  const send = (fields: object) => hr.ok('POST /sendData/saveSendData', { ...box, ...fields });
  const saveDraft = (key: string, content: object, version?: number) =>
    hr.call('POST /sendDraft/save', { ...box, key, version, content: draftOf(content) });

  test('a reply to all has everyone once, and not the mailbox itself', async () => {
    const headers = {
      To: 'Team@corp.test, ann@x.test, bob@corp.test',
      Cc: 'ANN@x.test, cy@x.test',
    };
    const { id } = await importOne(hr, box.tableName, rawMail(headers));
    expect(await hr.ok('GET /sendData/reply', { id, ...box })).toMatchObject({
      fromUserAddr: 'bob@corp.test',
      otherTo: 'ann@x.test',
      otherCc: 'cy@x.test',
    });
  });

  test("recent contacts come seven to a page, are searched, and are the mailbox's own", async () => {
    await send({ toPerson: Array.from({ length: 8 }, (_, n) => `c${n}@x.test`).join(';') });
    server.advance(1000);
    await send({ toPerson: 'C5@x.test', ccPerson: 'mate@corp.test' });
    const recent = (query = {}) =>
      hr.ok('GET /sendTopersonHistory/recentContractV2', { ...box, ...query });
    const first = await recent();
    expect(first).toMatchObject({ page: 1, pages: 2, total: 9 });
    expect(first.list.slice(0, 2)).toEqual([
      { toPersonAddr: 'c5@x.test' },
      { toPersonAddr: 'mate@corp.test', name: 'mate' },
    ]);
    expect((await recent({ pageStart: 2 })).list).toHaveLength(2);
    expect((await recent({ toPersonAddr: 'C7' })).list).toEqual([{ toPersonAddr: 'c7@x.test' }]);

    const known = async (client: Client) =>
      (await client.ok('GET /sendTopersonHistory/allUserEmail')).list;
    expect(await known(hr)).toContain('c7@x.test');
    expect(await known(outsider)).toEqual(['hr@corp.test', 'mate@corp.test', 'outsider@corp.test']);
  });

  test("a leaver's address is unusable, unless it was taken over or is said to work", async () => {
    for (const name of ['left', 'private', 'team']) {
      const { id } = await server.addUser(name);
      if (name === 'left') await addMailbox(admin, { address: 'left@corp.test', senderIds: [id] });
      await server.db.update(users).set({ status: 'disabled' }).where(eq(users.id, id));
    }
    const unusable = async () => (await hr.ok('GET /sysUser/findNoUseEmail')).list.sort();
    expect(await unusable()).toEqual(['left@corp.test', 'private@corp.test']);
    await hr.ok('POST /sysUser/clearNoUseEmail', { address: 'private@corp.test' });
    expect(await unusable()).toEqual(['left@corp.test']);
    expect((await hr.ok('GET /sysUser/findAllUserEmail')).list).not.toContain('left@corp.test');
    await expect(send({ toPerson: 'left@corp.test' })).rejects.toThrow('unusable');
  });

  test("only user 1 sets the template, whose pictures the mailbox's senders may use", async () => {
    const logo = await admin.ok('POST /file/upload', formOf({ 'logo.png': picture }));
    const form = { ...box, tmpContent: `<p onclick="x()">人事部</p><img src="${logo.url}">` };
    expect((await mate.call('POST /sendTemplate/saveTmp', form)).errno).toBe(506);
    const id = await admin.ok('POST /sendTemplate/saveTmp', form);
    expect(await admin.ok('POST /sendTemplate/saveTmp', { ...form, id })).toBe(id);

    const { tmpContent } = await hr.ok(`GET /sendTemplate/getTmp/${box.emailId}`);
    const [, url] = /^<p>人事部<\/p><img src="([^"]+)"/.exec(tmpContent)!;
    expect([(await hr.fetch(url!)).status, (await outsider.fetch(url!)).status]).toEqual([
      200, 403,
    ]);
    await send({ toPerson: 'a@x.test', content: tmpContent });

    await admin.ok('POST /sendInfo/saveSendInfo', { pid: box.emailId, senderName: '人事部' });
    expect((await hr.ok(`GET /sendInfo/getSender/${box.emailId}`)).senderName).toBe('人事部');
    const other = { pid: box.emailId, senderAddr: 'ceo@corp.test' };
    expect((await admin.call('POST /sendInfo/saveSendInfo', other)).errno).toBe(402);
  });

  test('a picture must be one, and within the limit', async () => {
    const upload = (name: string, bytes: string | Buffer) =>
      hr.speaking('zh').call('POST /file/upload', formOf({ [name]: bytes }));
    expect((await upload('a.png', '<svg/>')).errmsg).toContain('文件格式不正确');
    expect((await upload('a.html', picture)).errmsg).toContain('jpg/jpeg/png/gif/bmp');
    expect((await upload('a.png', Buffer.concat([picture, Buffer.alloc(MB)]))).errno).toBe(413);
    const { data } = await upload('照片.PNG', picture);
    expect(await hr.ok('POST /storage/editor', { storageId: data.id, uniqueId: 7 })).toMatchObject({
      url: data.url,
      uniqueId: '7',
    });
  });

  test("a draft is its writer's alone, and a save from an old version is refused", async () => {
    const file = await hr.ok('POST /storage/mailFile', formOf({ 'pay.txt': 'pay' }));
    const files = [{ name: file.name, url: file.url }];
    expect((await saveDraft('mine', { subject: '一' })).data).toEqual({ version: 1 });
    expect((await saveDraft('mine', { subject: '二', files }, 1)).data).toEqual({ version: 2 });
    expect((await saveDraft('mine', { subject: '三' }, 1)).errno).toBe(504);

    const named = { ...box, key: 'mine' };
    expect((await mate.ok('GET /sendDraft/list', box)).list).toEqual([]);
    expect((await mate.call('GET /sendDraft/get', named)).errno).toBe(404);
    expect((await mate.fetch(file.url)).status).toBe(403);
    await mate.ok('POST /sendDraft/delete', named);
    expect((await hr.ok('GET /sendDraft/get', named)).content).toMatchObject({
      subject: '二',
      files,
    });
  });

  test('someone without the mailbox gets nothing by forward, re-edit, draft or address', async () => {
    const original = await importOne(hr, box.tableName, richMail({ Subject: 'secret' }));
    const forward = await hr.ok('GET /sendData/forward', { id: original.id, ...box });
    const sent = await send({ ...forward, attachments: forward.attachment, toPerson: 'a@x.test' });
    const { attachments, content } = await hr.ok(`GET /sendData/${sent.id}`);
    const refusal = async (call: string, fields?: object) =>
      (await outsider.call(call, fields)).errno;

    for (const call of ['GET /sendData/forward', 'GET /sendData/reply']) {
      expect(await refusal(call, { ...theirs, id: original.id })).toBe(404);
      expect(await refusal(call, { ...theirs, id: original.id, tableName: box.tableName })).toBe(
        506,
      );
    }
    expect(await refusal(`GET /sendData/${sent.id}`)).toBe(506);

    const files = [attachments, forward.attachment].map((url) => ({ name: 'x', url }));
    const draft = { ...theirs, key: 'k', content: draftOf({ files, body: content }) };
    await outsider.ok('POST /sendDraft/save', draft);
    const letter = { ...theirs, toPerson: 'a@x.test' };
    for (const { url } of files) {
      expect((await outsider.fetch(url)).status).toBe(403);
      expect(await refusal('POST /sendData/saveSendData', { ...letter, attachments: url })).toBe(
        506,
      );
    }
    expect(await refusal('POST /sendData/saveSendData', { ...letter, content })).toBe(506);
    const answer = { ...letter, replyToId: original.id };
    expect(await refusal('POST /sendData/saveSendData', answer)).toBe(404);
  });

  test("a draft's files outlast other uploads, and go after it", async () => {
    const file = await hr.ok('POST /storage/mailFile', formOf({ 'a.txt': 'a' }));
    const shown = await hr.ok('POST /file/upload', formOf({ 'a.png': picture }));
    const files = [{ name: file.name, url: file.url }];
    await saveDraft('old', { files, body: `<img src="${shown.url}">` });
    async function aMonthLater() {
      server.advance(31 * DAY);
      await clearOldUploads.run(server.services);
      hr = await server.signIn('hr');
      return Promise.all([file, shown].map(async ({ url }) => (await hr.fetch(url)).status));
    }
    expect(await aMonthLater()).toEqual([200, 200]);
    await hr.ok('POST /sendDraft/delete', { key: 'old' });
    expect(await aMonthLater()).toEqual([404, 404]);
  });
});
