import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { fromBufferPromise } from 'yauzl';
import { DAY } from '@/hrmserver/platform/clock';
import { departments } from '@/hrmserver/platform/directory/tables';
import { attachFiles, copyOf } from '@/hrmserver/platform/storage/files';
import { files } from '@/hrmserver/platform/storage/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { MB } from '@/lib/common/file-size';
import { needs } from '@/testing/needs';
import { departmentHeads } from '../organisation/public';
import { clearDisk } from './bin';

needs('postgres')('the disk', () => {
  let server: TestServer;
  let count = 0;
  beforeAll(async () => {
    server = await startTestServer({ sessionIdleMinutes: 1_000_000 });
  });
  afterAll(() => server.stop());

  // Whatever a test did, the counters and the stored lines of ancestors must still be true.
  afterEach(async () => {
    const { rows }: any = await server.db.execute(sql`
      select 'usage' fault, id from disk_spaces s where used_bytes <> (
        select coalesce(sum(f.size), 0) from disk_items i
        join disk_versions v on v.item_id = i.id join files f on f.id = v.file_id
        where i.space_id = s.id)
      union all
      select 'line', i.id from disk_items i join disk_items p on p.id = i.parent_id
      where i.ancestors <> p.ancestors || p.id or i.space_id <> p.space_id
        or (p.bin_id is not null and i.bin_id is null)`);
    expect(rows).toEqual([]);
  });

  async function person(roles = ['staff'], deptId?: number) {
    const login = `user${++count}`;
    const client = await server.addUser(login, roles, { deptId });
    return Object.assign(client, { login, top: (await client.ok('GET /disk/folder')).folder.id });
  }
  const addDept = async (name: string, parentId?: number) =>
    (await server.db.insert(departments).values({ name, parentId }).returning())[0]!.id;
  const send = (
    who: Client,
    folderId: any,
    name: string,
    content: string | Buffer = name,
    more = {},
  ) => who.call('POST /disk/upload', formOf({ [name]: content }, { folderId, ...more }));
  async function put(...given: Parameters<typeof send>) {
    const reply = await send(...given);
    expect(reply).toMatchObject({ errno: 0 });
    return reply.data;
  }
  const mkdir = async (who: Client, folderId: number, path: string) =>
    (await who.ok('POST /disk/path', { folderId, path })).id;
  const names = async (who: Client, route: string, fields = {}) =>
    (await who.ok(route, fields)).list.map(({ name }: any) => name);
  const ls = (who: Client, id: number) => names(who, 'GET /disk/folder', { id });
  const item = (who: Client, id: number) => who.ok('GET /disk/item', { id });
  const read = async (who: Client, id: number) =>
    (await who.fetch((await item(who, id)).url)).text();
  const errno = async (who: Client, route: string, fields: object) =>
    (await who.call(route, fields)).errno;
  const share = (who: Client, id: number, to: Client, right: string) =>
    who.ok('POST /disk/share', { id, userIds: [to.id], right });
  const spaceOf = async (who: Client, kind: string) =>
    (await who.ok('GET /disk/spaces')).list.find((space: any) => space.kind === kind);
  const isOnDisk = (content: string) =>
    readdirSync(server.settings.dataDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .some((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8') === content);

  async function unzipped(response: Response) {
    const zip = await fromBufferPromise(Buffer.from(await response.arrayBuffer()));
    const found: Record<string, string> = {};
    for await (const entry of zip.eachEntry()) {
      expect(entry.generalPurposeBitFlag & 0x800).toBe(0x800);
      found[entry.fileName] = Buffer.concat(
        await (await zip.openReadStreamPromise(entry)).toArray(),
      ).toString();
    }
    return found;
  }

  async function setQuota(megabytes: string) {
    const admin = await server.signIn('admin');
    const [row] = (await admin.ok('GET /sysConf/list', { configKey: 'disk.quotaMb.personal' }))
      .list;
    return admin.call('PUT /sysConf', { ...row, configValue: megabytes });
  }

  test('Chinese names survive upload, renaming, download and zip; pages are only ever saved', async () => {
    const ann = await person();
    const { id } = await put(ann, ann.top, 'x', '正文', {
      name: '合同 "终稿" 100%.txt',
      path: '法务/2026 年',
    });
    await put(ann, ann.top, 'cafe\u0301.txt', '', { path: '法务' });
    await put(ann, ann.top, 'C:..txt', 'odd', { path: '法务/../..' });
    const folder = await mkdir(ann, ann.top, '法务');
    await mkdir(ann, folder, '空');

    const zip = await ann.fetch(`/disk/zip?ids=${folder}`);
    expect(zip.headers.get('content-disposition')).toContain(encodeURIComponent('法务.zip'));
    expect(await unzipped(zip)).toEqual({
      '法务/': '',
      '法务/2026 年/': '',
      '法务/2026 年/合同 _终稿_ 100%.txt': '正文',
      '法务/café.txt': '',
      '法务/file/': '',
      '法务/file/file/': '',
      '法务/file/file/C_..txt': 'odd',
      '法务/空/': '',
    });

    for (const name of ['页面.html', '图.svg']) {
      await ann.ok('POST /disk/rename', { id, name });
      const { url } = await ann.ok('POST /disk/link', { id, days: 1 });
      for (const path of [
        (await item(ann, id)).url,
        `/storage/disk/${id}`,
        `${url.slice(url.indexOf('/open/'))}/${id}`,
      ]) {
        const { headers } = await ann.fetch(path);
        expect(headers.get('content-type')).toBe('application/octet-stream');
        expect(headers.get('content-disposition')).toMatch(
          new RegExp(`^attachment.*${encodeURIComponent(name)}`),
        );
      }
    }
    expect(await errno(ann, 'POST /disk/rename', { id, name: 'a/b' })).toBe(402);
    expect(await errno(ann, 'POST /disk/folder', { folderId: folder, name: 'CAFé.txt' })).toBe(402);
  });

  test('a name that is taken makes a copy or a version, even at once; twenty versions are kept', async () => {
    const ann = await person();
    const copies = await Promise.all(
      [1, 2, 3].map(() => put(ann, ann.top, '报告.txt', 'first draft')),
    );
    expect(await ls(ann, ann.top)).toEqual(['报告 (2).txt', '报告 (3).txt', '报告.txt']);
    const { id } = copies.find(({ name }) => name === '报告.txt');
    const check = {
      folderId: ann.top,
      names: ['报告.TXT', '别的'],
      totalBytes: 1,
      largestBytes: 1,
    };
    expect(await ann.ok('POST /disk/checkUpload', check)).toEqual({ taken: ['报告.TXT'] });

    await put(ann, ann.top, '报告.TXT', 'second draft', { whenTaken: 'version' });
    expect(await read(ann, id)).toBe('second draft');
    await ann.ok('POST /disk/versions/restore', { id, version: 1 });
    expect(await read(ann, id)).toBe('first draft');
    expect(await errno(ann, 'POST /disk/versions/delete', { id, version: 3 })).toBe(404);
    await ann.ok('POST /disk/versions/delete', { id, version: 1 });
    expect(await read(ann, id)).toBe('first draft');

    await Promise.all(
      Array.from({ length: 19 }, (_, at) =>
        ann.ok('POST /disk/versions', formOf({ other: `draft ${at}` }, { id })),
      ),
    );
    const { list } = await ann.ok('GET /disk/versions', { id });
    expect(list.map(({ version }: any) => version)).toEqual(
      Array.from({ length: 20 }, (_, at) => 22 - at),
    );
    expect(isOnDisk('second draft')).toBe(false);
  });

  test('each right allows what it says, is inherited, and ends with a move or the share', async () => {
    const [ann, bob, admin] = [await person(), await person(), await server.signIn('admin')];
    const folder = await mkdir(ann, ann.top, '机密/项目');
    const inner = await mkdir(ann, folder, '附件');
    await put(ann, inner, '预算表.txt', 'old figures');
    const { id } = await put(ann, inner, '预算表.txt', 'figures', { whenTaken: 'version' });
    const archive = await put(ann, inner, '源码.7z');
    const [newest, earlier] = (await ann.ok('GET /disk/versions', { id })).list;
    const fetched = async (who: Client, path: string) => (await who.fetch(path)).status === 200;
    const may = async (who: Client) =>
      Object.entries({
        list: (await errno(who, 'GET /disk/folder', { id: inner })) === 0,
        search: (await names(who, 'GET /disk/search', { keyword: '预算' })).length > 0,
        find: (await who.ok('GET /search', { keyword: '预算表' })).list.length > 0,
        preview: await fetched(who, `/storage/disk/${id}`),
        download: await fetched(who, newest.url),
        zip: await fetched(who, `/disk/zip?ids=${inner}`),
        earlier: await fetched(who, earlier.url),
        upload: (await send(who, inner, 'new.txt')).errno === 0,
        share: (await errno(who, 'GET /disk/sharing', { id })) === 0,
      }).flatMap(([name, isAllowed]) => (isAllowed ? name : []));

    expect(await may(bob)).toEqual([]);
    expect(await may(admin)).toEqual([]);
    const allowed = [];
    for (const [right, ...more] of [
      ['view', 'list', 'search', 'find', 'preview'],
      ['download', 'download', 'zip'],
      ['edit', 'earlier', 'upload'],
      ['manage', 'share'],
    ]) {
      await share(ann, folder, bob, right!);
      allowed.push(...more);
      expect(await may(bob)).toEqual(allowed);
    }
    expect((await bob.ok('GET /sysMessage/page')).list).toMatchObject([
      { title: `${ann.login} shared “项目” with you`, link: `/disk/list?folder=${folder}` },
    ]);
    expect(await names(bob, 'GET /disk/shared')).toEqual(['项目']);
    for (const route of ['GET /disk/folder', 'GET /disk/shared', 'GET /disk/sharing']) {
      expect(JSON.stringify(await bob.ok(route, { id: folder }))).not.toContain('机密');
    }
    expect(await errno(bob, 'POST /disk/delete', { ids: [folder] })).toBe(506);

    const { url } = await bob.ok('POST /disk/link', { id, days: 1 });
    const linked = `${url.slice(url.indexOf('/open/'))}/${id}`;
    expect(await fetched(server.visitor(), linked)).toBe(true);
    await share(ann, folder, bob, 'edit');
    expect(await fetched(server.visitor(), linked)).toBe(false);
    expect(await errno(bob, 'POST /disk/move', { ids: [id], folderId: bob.top })).toBe(506);
    await share(ann, folder, bob, 'view');
    expect(await item(bob, archive.id)).not.toHaveProperty('url');
    expect(await fetched(bob, `/storage/disk/${archive.id}`)).toBe(false);

    await ann.ok('POST /disk/move', { ids: [inner], folderId: ann.top });
    expect(await may(bob)).toEqual([]);
    await ann.ok('POST /disk/move', { ids: [inner], folderId: folder });
    expect(await may(bob)).toContain('preview');
    const [{ id: shareId }] = (await ann.ok('GET /disk/sharing', { id: folder })).shares;
    await ann.ok('POST /disk/unshare', { id: folder, shareId });
    expect(await may(bob)).toEqual([]);
  });

  test("a department's space is its own people's, the company's is everyone's to read", async () => {
    const dept = await addDept('研发');
    const team = await addDept('平台', dept);
    const [head, member, below, hr] = [
      await person(),
      await person(['staff'], dept),
      await person(['staff'], team),
      await person(['hr']),
    ];
    expect(await spaceOf(member, 'department')).toMatchObject({ name: '研发', right: 'manage' });
    await server.db.insert(departmentHeads).values({ deptId: dept, userId: head.id });
    expect(await spaceOf(member, 'department')).toMatchObject({ right: 'edit' });
    const space = await spaceOf(head, 'department');
    expect(space.right).toBe('manage');

    const { id } = await put(member, space.id, '方案.txt');
    for (const who of [below, hr]) expect(await errno(who, 'GET /disk/item', { id })).toBe(506);
    await head.ok('POST /disk/share', { id, deptIds: [dept], right: 'download' });
    expect(await read(below, id)).toBe('方案.txt');
    expect((await below.ok('GET /sysMessage/page')).list).toHaveLength(1);
    await member.ok('POST /disk/delete', { ids: [id] });
    expect(await names(below, 'GET /disk/bin')).toEqual([]);
    expect(await errno(member, 'POST /disk/purge', { ids: [id] })).toBe(506);
    await head.ok('POST /disk/purge', { ids: [id] });

    const stranded = await put(below, (await spaceOf(below, 'department')).id, '旧方案.txt');
    await server.db.execute(sql`update users set dept_id = ${dept} where id = ${below.id}`);
    await (await server.signIn('admin')).ok('DELETE /sysDept/delete', { id: team });
    expect((await hr.ok('GET /disk/spaces')).list.at(-1)).toMatchObject({
      name: '平台',
      isOwnerless: true,
    });
    expect(await read(hr, stranded.id)).toBe('旧方案.txt');

    const company = await spaceOf(member, 'company');
    expect((await send(member, company.id, '假通知.txt')).errno).toBe(506);
    expect(isOnDisk('假通知.txt')).toBe(false);
    expect(await read(member, (await put(hr, company.id, '手册.txt')).id)).toBe('手册.txt');
  });

  test('no folder ends up inside itself, even when two moves race, nor too deep', async () => {
    const ann = await person();
    for (let round = 0; round < 5; round++) {
      const [a, b] = [
        await mkdir(ann, ann.top, `a${round}`),
        await mkdir(ann, ann.top, `b${round}`),
      ];
      const move = (id: number, folderId: number) =>
        errno(ann, 'POST /disk/move', { ids: [id], folderId });
      expect(await move(a, a)).toBe(-1);
      expect((await Promise.all([move(a, b), move(b, a)])).sort()).toEqual([-1, 0]);
    }
    const deep = await mkdir(ann, ann.top, 'd/'.repeat(19));
    const two = await mkdir(ann, ann.top, 'two');
    const one = await mkdir(ann, two, 'one');
    expect((await ann.call('POST /disk/move', { ids: [two], folderId: deep })).errmsg).toMatch(
      /20 levels/,
    );
    await ann.ok('POST /disk/move', { ids: [one], folderId: deep });
    expect(await errno(ann, 'POST /disk/folder', { folderId: one, name: 'more' })).toBe(-1);

    await put(ann, two, 'same.txt');
    const { id } = await put(ann, ann.top, 'same.txt');
    expect(await ann.ok('POST /disk/move', { ids: [id], folderId: two })).toEqual({
      renamed: ['same (2).txt'],
    });
  });

  test('a full folder and too large a zip are refused', async () => {
    const ann = await person();
    const outer = await mkdir(ann, ann.top, 'outer');
    const full = await mkdir(ann, outer, 'full');
    await server.db.execute(sql`
      insert into disk_items (space_id, parent_id, ancestors, is_folder, name, sort_key, changed_at)
      select space_id, id, ancestors || id, true, n, n, changed_at
      from disk_items, generate_series(1, 10000) n where id = ${full}`);
    expect((await send(ann, full, 'one more')).errmsg).toMatch(/at most 10000 items/);
    await ann.ok('GET /disk/checkZip', { ids: full });
    expect((await ann.fetch(`/disk/zip?ids=${outer}`)).status).toBe(413);
  });

  test('the quota is configuration, and holds against uploads and moves that race', async () => {
    const ann = await person(['hr']);
    expect((await setQuota('lots')).errno).toBe(402);
    expect((await setQuota('1')).errno).toBe(0);
    const third = (letter: string) => letter.repeat(0.3125 * MB);
    const outside = await put(ann, (await spaceOf(ann, 'company')).id, 'outside', third('o'));
    const replies = await Promise.all([
      ...[...'abcde'].map((letter) => send(ann, ann.top, letter, third(letter))),
      ann.call('POST /disk/move', { ids: [outside.id], folderId: ann.top }),
    ]);
    expect(replies.map((reply) => reply.errno).sort()).toEqual([0, 0, 0, 413, 413, 413]);
    expect([...'abcde'].map((letter) => isOnDisk(third(letter)))).toEqual(
      replies.slice(0, 5).map((reply) => reply.errno === 0),
    );

    const check = { folderId: ann.top, names: [], totalBytes: MB / 2, largestBytes: 1 };
    const ids = (await ann.ok('GET /disk/folder')).list.map(({ id }: any) => id);
    await ann.ok('POST /disk/delete', { ids });
    expect((await ann.call('POST /disk/checkUpload', check)).errmsg).toMatch(
      /needs 512 KB, and 64 KB is free/,
    );
    await ann.ok('POST /disk/purge', { ids });
    await ann.ok('POST /disk/checkUpload', check);
    expect(
      (await ann.call('POST /disk/checkUpload', { ...check, largestBytes: 5 * MB })).errmsg,
    ).toMatch(/larger than 4 MB/);
    await setQuota('100');
  });

  test('restoring copes with a parent that is deleted, destroyed or moved away, and with a taken name', async () => {
    const ann = await person(['hr']);
    const outer = await mkdir(ann, ann.top, 'outer');
    const bin = (...ids: number[]) => ann.ok('POST /disk/delete', { ids });
    const restore = async (...ids: number[]) => (await ann.ok('POST /disk/restore', { ids })).list;
    const binned = async (folder: string) => {
      const folderId = await mkdir(ann, outer, folder);
      const { id } = await put(ann, folderId, 'note.txt', `in ${folder}`);
      await bin(id);
      return [folderId, id];
    };

    const [a, inA] = await binned('a');
    await bin(a);
    expect(await names(ann, 'GET /disk/search', { keyword: 'note' })).toEqual([]);
    expect(await restore(inA, a)).toMatchObject([{ name: 'a' }, { place: { name: 'a' } }]);
    const { url } = await item(ann, inA);
    await bin(inA);
    expect((await ann.fetch(url)).status).toBe(403);
    await bin(a);
    expect(await restore(inA)).toEqual([{ name: 'note.txt', place: { id: outer, name: 'outer' } }]);

    const [b, inB] = await binned('b');
    await bin(b);
    await ann.ok('POST /disk/purge', { ids: [b] });
    expect(await restore(inB)).toMatchObject([{ name: 'note (2).txt' }]);
    expect(await read(ann, inB)).toBe('in b');

    const [c, inC] = await binned('c');
    await ann.ok('POST /disk/move', { ids: [c], folderId: (await spaceOf(ann, 'company')).id });
    expect(await restore(inC)).toMatchObject([{ place: { id: outer } }]);
    expect(await errno(ann, 'POST /disk/purge', { ids: [inC] })).toBe(-1);
  });

  test("a leaver's files go to the successor, or without one to those who manage the company's", async () => {
    const [ann, bob, cat, dan, hr] = [
      await person(),
      await person(),
      await person(),
      await person(),
      await person(['hr']),
    ];
    const { id } = await put(ann, ann.top, '客户.txt', 'clients', { path: '销售' });
    const old = await put(ann, ann.top, '旧.txt', 'old', { path: '销售' });
    await ann.ok('POST /disk/delete', { ids: [old.id] });
    await share(ann, id, cat, 'download');
    const { url } = await ann.ok('POST /disk/link', { id, days: 30 });
    expect((await hr.ok('GET /staff/leave/preview', { id: ann.id })).list.join()).toMatch(
      /own disk \(2\).*links/,
    );

    await hr.ok('POST /staff/leave', { id: ann.id, leaveDate: '2026-03-01', successorId: bob.id });
    expect(await ls(bob, bob.top)).toEqual([ann.login]);
    expect(await item(bob, id)).toMatchObject({ right: 'manage', place: { name: '销售' } });
    expect(await names(bob, 'GET /disk/bin')).toEqual([]);
    expect(await read(cat, id)).toBe('clients');
    expect(await errno(server.visitor(), `GET ${url.slice(url.indexOf('/open/'))}`, {})).toBe(404);

    const left = await put(dan, dan.top, '遗留.txt');
    await hr.ok('POST /staff/leave', { id: dan.id, leaveDate: '2026-03-01' });
    expect((await hr.ok('GET /disk/spaces')).list.at(-1)).toMatchObject({
      name: dan.login,
      isOwnerless: true,
    });
    expect(await read(hr, left.id)).toBe('遗留.txt');
    expect(await errno(bob, 'GET /disk/item', { id: left.id })).toBe(506);
  });

  test('a link opens its own folder and no more, until it is revoked, binned or expires', async () => {
    const [ann, guest] = [await person(), server.visitor()];
    const folder = await mkdir(ann, ann.top, '私人/对外');
    const inside = await put(ann, folder, '报价.txt', '0123456789', { path: '附件' });
    const outside = await put(ann, ann.top, '底价.txt', 'secret', { path: '私人' });
    const link = async () => {
      const { id, url } = await ann.ok('POST /disk/link', { id: folder, days: 1 });
      return { id, path: url.replace('http://portal.test/hrm/web', '') };
    };
    const [first, second] = [await link(), await link()];
    const status = async ({ path }: any, id = inside.id, who = guest) =>
      (await who.fetch(`${path}/${id}`)).status;

    expect(await guest.ok(`GET ${first.path}`)).toMatchObject({
      trail: [{ name: '对外' }],
      list: [{ name: '附件' }],
      sharedBy: ann.login,
    });
    const part = await guest.fetch(`${first.path}/${inside.id}`, {
      headers: { Range: 'bytes=2-4' },
    });
    expect(await part.text()).toBe('234');
    expect(await unzipped(await guest.fetch(`${first.path}/${folder}?download=1`))).toMatchObject({
      '对外/附件/报价.txt': '0123456789',
    });
    expect([
      await status(first, outside.id),
      await status(first, outside.id, ann),
      await status(first, ann.top),
    ]).toEqual([404, 404, 404]);
    expect((await ann.ok('GET /disk/sharing', { id: folder })).links).toMatchObject([
      { downloads: 1 },
      { downloads: 0 },
    ]);
    const inherited = (await ann.ok('GET /disk/sharing', { id: inside.id })).links[0];
    expect([inherited.inheritedFrom, inherited.url]).toEqual(['对外', undefined]);

    await ann.ok('POST /disk/link/revoke', { id: folder, linkId: first.id });
    expect([await status(first), await status(second)]).toEqual([404, 200]);
    await ann.ok('POST /disk/delete', { ids: [folder] });
    expect(await status(second)).toBe(404);
    await ann.ok('POST /disk/restore', { ids: [folder] });
    server.advance(DAY - 1);
    expect(await status(second)).toBe(200);
    server.advance(1);
    expect(await status(second)).toBe(404);
  });

  test('after 30 days in the bin the bytes leave the data folder, unless another record has them', async () => {
    const ann = await person();
    const folder = await mkdir(ann, ann.top, 'doomed');
    await put(ann, folder, 'a.txt', 'doomed 1');
    await put(ann, folder, 'a.txt', 'doomed 2', { whenTaken: 'version' });
    await put(ann, folder, 'attached.txt', 'also attached');
    const [file] = await server.db
      .select()
      .from(files)
      .where(sql`name = 'attached.txt'`);
    await server.db.transaction((tx) =>
      attachFiles(tx, server.services, { kind: 'other', id: 1 }, [copyOf(file!, 'attachment')]),
    );
    await ann.ok('POST /disk/delete', { ids: [folder] });
    const kept = () => ['doomed 1', 'doomed 2', 'also attached'].map(isOnDisk);

    server.advance(30 * DAY - 1);
    await clearDisk.run(server.services);
    expect(kept()).toEqual([true, true, true]);
    server.advance(1);
    await clearDisk.run(server.services);
    expect(kept()).toEqual([false, false, true]);
    expect(await names(await server.signIn(ann.login), 'GET /disk/bin')).toEqual([]);
  });
});
