import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import sharp from 'sharp';
import { DAY, HOUR } from '@/hrmserver/platform/clock';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { remindHandlers } from './announce';
import { WRITES_A_DAY } from './anonymity';
import { clearStaged } from './attachments';
import { suggestionsModule } from './module';

needs('postgres')('the suggestion box', () => {
  let server: TestServer, admin: Client, mei: Client, lan: Client, ann: Client, bob: Client;
  const signInAll = async () => {
    [admin, mei, lan, ann, bob] = (await Promise.all(
      ['admin', 'mei', 'lan', 'ann', 'bob'].map((name) => server.signIn(name)),
    )) as [Client, Client, Client, Client, Client];
  };
  beforeAll(async () => {
    server = await startTestServer();
    for (const name of ['mei', 'lan', 'ann', 'bob']) await server.addUser(name);
    await signInAll();
  });
  afterAll(() => server.stop());

  /** Ann and Bob handle it. */
  const addBox = async (fields = {}): Promise<number> =>
    (
      await admin.ok('POST /suggestionBox/create', {
        name: '总箱',
        handlerIds: [ann.id, bob.id],
        ...fields,
      })
    ).id;
  const form = (boxId: number, fields = {}) => ({
    boxId,
    title: '食堂',
    content: '太咸',
    ...fields,
  });
  const write = (boxId: number, fields = {}) =>
    mei.ok('POST /suggestion/create', form(boxId, fields));
  const stage = (name: string, bytes: Buffer | string) =>
    mei.ok('POST /suggestion/upload', formOf({ [name]: bytes }));
  const listed = async (client: Client, boxId: number, view: string, more = {}) =>
    (await client.ok('GET /suggestion/page', { boxId, view, ...more })).list.map(
      ({ id }: any) => id,
    );
  const toldOf = async (client: Client, boxId: number) => {
    const { rows } = await server.db.execute<any>(
      sql`select title, content from messages where user_id = ${client.id} and link like ${`%Box/${boxId}?%`} order by id`,
    );
    return rows.map(({ title, content }) => `${title.en}: ${content.en}`);
  };

  /** Every row of every table. */
  async function everything() {
    const tables = await server.db.execute<any>(
      sql`select tablename from pg_tables where schemaname = 'public'`,
    );
    const all = new Set<string>();
    for (const { tablename } of tables.rows) {
      const { rows } = await server.db.execute<any>(
        sql`select to_jsonb(t) as row from ${sql.identifier(tablename)} t`,
      );
      for (const { row } of rows) all.add(JSON.stringify({ table: tablename, ...row }));
    }
    return all;
  }

  test('a named suggestion goes from new to closed, and each side is told', async () => {
    const boxId = await addBox({ replyDays: 3 });
    const attachmentIds = [(await stage('菜单.txt', '盐')).id];
    const { id, receipt } = await write(boxId, { attachmentIds });
    expect(receipt).toBeUndefined();
    const read = (client: Client) => client.ok('GET /suggestion/get', { id });
    const first = await read(ann);
    expect(first).toMatchObject({
      authorName: 'mei',
      status: 'new',
      dueDate: '2026-03-05',
      actions: ['handle'],
    });
    for (const outsider of [lan, admin]) {
      expect(await outsider.call('GET /suggestion/get', { id })).toMatchObject({ errno: 506 });
      expect((await outsider.fetch(first.attachments[0].url)).status).toBe(403);
    }
    expect(await (await mei.fetch(first.attachments[0].url)).text()).toBe('盐');
    expect(
      (await mei.call('POST /suggestion/create', form(boxId, { attachmentIds }))).errmsg,
    ).toContain('no longer');
    expect((await ann.call('POST /suggestion/moderate', { id, isPublic: true })).errmsg).toContain(
      'did not ask',
    );

    await ann.ok('POST /suggestion/handle', { id, outcome: 'note', content: '问问厨师' });
    expect((await ann.call('POST /suggestion/handle', { id, outcome: 'declined' })).errno).toBe(
      402,
    );
    await bob.ok('POST /suggestion/handle', { id, outcome: 'answered', content: '已转告' });
    expect(await read(mei)).toMatchObject({
      status: 'answered',
      replies: [{ userName: 'bob', content: '已转告' }],
    });
    expect((await read(mei)).dueDate).toBeUndefined();
    await mei.ok('POST /suggestion/reply', { id, content: '还是咸' });
    expect(await read(bob)).toMatchObject({
      status: 'inProgress',
      dueDate: '2026-03-05',
      replies: [{ kind: 'note' }, { kind: 'handler' }, { kind: 'author' }],
    });
    await bob.ok('POST /suggestion/handle', { id, outcome: 'closed' });
    expect((await mei.call('POST /suggestion/reply', { id, content: '等等' })).errmsg).toContain(
      'closed',
    );
    expect(await toldOf(ann, boxId)).toEqual([
      'A new suggestion: 食堂',
      'A suggestion was added to: 食堂',
    ]);
    expect(await toldOf(mei, boxId)).toHaveLength(2);
    expect([await listed(mei, boxId, 'mine'), await listed(lan, boxId, 'mine')]).toEqual([
      [id],
      [],
    ]);
  });

  test('a public one shows once it is published, without notes, and takes one vote each', async () => {
    const boxId = await addBox();
    const [{ id }, { id: newer }] = [
      await write(boxId, { isPublic: true }),
      await write(boxId, { isPublic: true }),
    ];
    expect(await listed(lan, boxId, 'public')).toEqual([]);
    expect(await lan.call('POST /suggestion/vote', { id, isFor: true })).toMatchObject({
      errno: 506,
    });
    for (const one of [id, newer])
      await ann.ok('POST /suggestion/moderate', { id: one, isPublic: true });
    await ann.ok('POST /suggestion/handle', { id, outcome: 'note', content: '内部' });
    await mei.ok('POST /suggestion/reply', { id, content: '未经审核' });
    await ann.ok('POST /suggestion/handle', { id, outcome: 'adopted', content: '好' });

    await Promise.all(
      [lan, lan, lan, bob, admin].map((one) =>
        one.ok('POST /suggestion/vote', { id, isFor: true }),
      ),
    );
    await admin.ok('POST /suggestion/vote', { id, isFor: false });
    expect(await lan.ok('GET /suggestion/get', { id })).toMatchObject({
      votes: 2,
      hasVoted: true,
      replies: [{ content: '好' }],
      actions: ['vote'],
    });
    expect(await listed(lan, boxId, 'public')).toEqual([newer, id]);
    expect(await listed(lan, boxId, 'public', { by: 'votes' })).toEqual([id, newer]);
    await ann.ok('POST /suggestion/moderate', { id, isPublic: false });
    expect(await listed(lan, boxId, 'public')).toEqual([newer]);
  });

  test('a handler whom it is about can neither see, count nor handle it', async () => {
    const boxId = await addBox();
    const { id } = await write(boxId, {
      aboutIds: [ann.id],
      attachmentIds: [(await stage('a.txt', 'a')).id],
    });
    const waiting = async (client: Client) =>
      (await client.ok('GET /suggestionBox/list')).list.find((box: any) => box.id === boxId)
        .waitingCount;
    expect([await waiting(ann), await waiting(bob), await waiting(mei)]).toEqual([0, 1, undefined]);
    expect([await listed(ann, boxId, 'handle'), await toldOf(ann, boxId)]).toEqual([[], []]);
    const { aboutNames, attachments } = await bob.ok('GET /suggestion/get', { id });
    expect(aboutNames).toEqual(['ann']);
    expect((await ann.fetch(attachments[0].url)).status).toBe(403);
    expect((await ann.call('GET /suggestion/get', { id })).errno).toBe(506);
    expect((await ann.call('POST /suggestion/handle', { id, outcome: 'closed' })).errno).toBe(506);

    const refusal = async (fields: object) =>
      (await mei.call('POST /suggestion/create', form(boxId, fields))).errmsg;
    expect(await refusal({ aboutIds: [ann.id, bob.id] })).toContain('every handler');
    expect(await refusal({ aboutIds: [lan.id], isPublic: true })).toContain('cannot be public');
  });

  test('an anonymous one leaves no row that holds its author, the time, or what the photo knew', async () => {
    const boxId = await addBox();
    const photo = await sharp({ create: { width: 4, height: 2, channels: 3, background: 'red' } })
      .withExif({ IFD0: { Artist: 'Mei Lin' } })
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    expect(photo.includes('Mei Lin')).toBe(true);
    const home = 'http://portal.test/hrm/web/index';
    await mei.ok('POST /sysOperLog', { clickUrl: home });
    const before = await everything();

    const clickUrl = `http://portal.test/hrm/web/welfare/suggestionBox/${boxId}`;
    await mei.ok('POST /sysOperLog', { clickUrl });
    const staged = await stage('mei的手机.jpg', photo);
    const takenOff = await stage('mei的投诉.docx', 'by mei');
    const { id, receipt } = await write(boxId, {
      isAnonymous: true,
      attachmentIds: [staged.id],
      droppedIds: [takenOff.id],
    });
    await mei.ok('POST /suggestion/reply', { id, receipt, content: '补充' });
    const thread = await mei.ok('POST /suggestion/follow', {
      receipt: ` ${receipt.toLowerCase().replaceAll('-', ' ')} `,
    });

    const added = [...(await everything())].filter((row) => !before.has(row));
    expect(added.map((row) => JSON.parse(row).table).sort()).toEqual([
      'files',
      'suggestion_replies',
      'suggestions',
    ]);
    for (const text of added) {
      const row = JSON.parse(text);
      expect(row.author_id ?? row.user_id ?? row.uploaded_by ?? null).toBeNull();
      expect(new Date(row.created_at)).toEqual(server.services.clock.startOf('2026-03-02'));
      expect(text).not.toMatch(new RegExp(`mei|${receipt}`));
    }
    const file = added.map((row) => JSON.parse(row)).find(({ table }) => table === 'files');
    const { mtime } = await stat(
      join(server.settings.dataDir, 'files', file.blob.slice(0, 2), file.blob),
    );
    expect(mtime.getTime()).toBe(Date.parse(file.created_at));
    const next = await lan.ok('POST /storage', formOf({ 'next.txt': 'a' }));
    expect(Math.abs(next.id - file.id)).toBeGreaterThan(1000);
    expect(thread).toMatchObject({
      createDate: '2026-03-02',
      replies: [{ createDate: '2026-03-02' }],
      attachments: [{ name: '1.jpg' }],
    });
    const kept = Buffer.from(
      await (await server.visitor().fetch(thread.attachments[0].url)).arrayBuffer(),
    );
    expect(kept.includes('Mei Lin')).toBe(false);
    expect(await sharp(kept).metadata()).toMatchObject({ width: 2, height: 4 });
    expect((await server.visitor().fetch(staged.url)).status).toBe(403);

    expect((await ann.ok('GET /suggestion/get', { id })).authorName).toBeUndefined();
    expect(await listed(mei, boxId, 'mine')).toEqual([]);
    expect((await mei.call('GET /suggestion/get', { id })).errno).toBe(506);
    expect((await mei.call('POST /suggestion/follow', { receipt: 'AAAA-AAAA' })).errno).toBe(402);
    const other = await write(boxId, { isAnonymous: true });
    expect(
      (await mei.call('POST /suggestion/reply', { id, receipt: other.receipt, content: 'x' }))
        .errno,
    ).toBe(506);

    // A blank source would mark those who had just been to the box.
    await mei.ok('POST /sysOperLog', { clickUrl: `${home}/next`, sourceUrl: clickUrl });
    expect((await server.db.execute(sql`select source_url from visits order by id`)).rows).toEqual([
      { source_url: '' },
      { source_url: home },
    ]);
  });

  test('an anonymous one takes no document, and nothing is lost by trying', async () => {
    const boxId = await addBox();
    const attachmentIds = [
      (await stage('a.png', '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')).id,
    ];
    const reply = await mei.call(
      'POST /suggestion/create',
      form(boxId, { isAnonymous: true, attachmentIds }),
    );
    expect(reply.errmsg).toContain('“a.png” is not a usable picture');
    await write(boxId, { attachmentIds });
  });

  test("a box's own rules hold, and a leaver's place in it is not inherited", async () => {
    const leaver = await server.addUser('leaver');
    const box = { name: '署名箱', handlerIds: [leaver.id], allowsAnonymous: false };
    const id = await addBox(box);
    const refusal = async (fields = {}) =>
      (await mei.call('POST /suggestion/create', form(id, fields))).errmsg;
    expect(await refusal({ isAnonymous: true })).toContain('no anonymous');
    await write(id);
    expect((await admin.call('DELETE /suggestionBox/delete', { id })).errmsg).toContain(
      'turn it off',
    );
    await admin.ok('DELETE /suggestionBox/delete', { id: await addBox() });

    const { handOver } = suggestionsModule.hooks!;
    expect((await handOver!.describe(server.db, leaver.id))[0]!.en).toContain(
      '1 will need a new handler',
    );
    await server.db.transaction((tx) =>
      handOver!.run(tx, server.services, { leaverId: leaver.id, successorId: lan.id }),
    );
    expect(await refusal()).toContain('no handler');
    await admin.ok('PUT /suggestionBox/update', { ...box, id, handlerIds: [lan.id], status: '1' });
    expect(await refusal()).toContain('no new suggestions');
    expect(await listed(lan, id, 'handle')).toHaveLength(1);
  });

  test('handlers hear once a day of what is anonymous or overdue', async () => {
    const [named, anonymous] = [await addBox({ replyDays: 1 }), await addBox()];
    await write(named);
    await write(anonymous, { isAnonymous: true, aboutIds: [bob.id] });
    expect(await toldOf(ann, anonymous)).toEqual([]);
    for (const step of [DAY, HOUR, DAY]) {
      server.advance(step);
      await remindHandlers.run(server.services);
    }
    expect(await toldOf(ann, anonymous)).toEqual(
      Array(2).fill('Suggestions await your answer: 1 waiting, 0 overdue'),
    );
    expect((await toldOf(ann, named)).slice(1)).toEqual([
      'Suggestions await your answer: 1 waiting, 1 overdue',
    ]);
    expect(await toldOf(bob, anonymous)).toEqual([]);
  });

  test('a file that was never sent is gone after a day', async () => {
    await signInAll();
    const { url, id } = await stage('mei的草稿.docx', 'by mei');
    const isKept = async () => [...(await everything())].some((row) => row.includes(id));
    await clearStaged.run(server.services);
    expect(await (await server.visitor().fetch(url)).text()).toBe('by mei');
    server.advance(2 * DAY);
    await clearStaged.run(server.services);
    expect(await isKept()).toBe(false);
  });

  test('a person writes only so much in a day', async () => {
    await signInAll();
    const tries = Array.from({ length: WRITES_A_DAY + 1 }, () =>
      lan.call('POST /suggestion/create', form(999)),
    );
    expect((await Promise.all(tries)).filter(({ errno }) => errno === 429)).toHaveLength(1);
    await write(await addBox());
  });
});
