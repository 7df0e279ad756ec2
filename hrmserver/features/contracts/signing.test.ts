import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { DAY } from '@/hrmserver/platform/clock';
import { formOf } from '@/hrmserver/testing/client';
import { catchSystemMail } from '@/hrmserver/testing/system-mail';
import { needs } from '@/testing/needs';
import { certificateFor, inkOn, signaturesOf, textOf } from '@/testing/poppler';
import { contracts } from './tables';
import { startCompany, type Company } from './testing/company';
import { approve, draft } from './testing/steps';

const STROKES = [
  [
    [10, 10],
    [200, 60],
    [20, 70],
  ],
  [
    [120, 5],
    [125, 80],
  ],
];
const hashOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
const bare = (pdf: Buffer) => textOf(pdf).replace(/\s/g, '');

needs('postgres', 'poppler')('signing and sealing a contract', () => {
  let company: Company, mail: Awaited<ReturnType<typeof catchSystemMail>>;
  beforeAll(async () => {
    company = await startCompany();
    mail = await catchSystemMail(company.as.admin);
    // A certificate is valid from the real today.
    await company.setTime(`${new Date().getFullYear() + 2}-01-01`);
    await company.as.admin.ok(
      'POST /sealCertificate/set',
      formOf({ 'a.p12': certificateFor('示例科技', '') }),
    );
    await company.setTime('2026-03-02 09:00:00');
  });
  afterAll(async () => {
    await company.server.stop();
    await mail.stop();
  });

  const open = (name: string, fields: object) =>
    company.server.visitor('203.0.113.7').call(`POST /open/contract/${name}`, fields);
  const tokenMailedTo = async (email: string, subject = 'Please sign') =>
    /\/open\/sign\/([\w-]+)/.exec(await mail.next(email, subject))![1]!;
  async function keyFor(email: string, token: string) {
    await open('code', { token });
    const code = /code is (\d{6})/.exec(await mail.next(email, 'Your code'))![1];
    return (await open('confirm', { token, code })).data.key;
  }
  async function waiting(changes = {}) {
    const person = await company.hire();
    const id = await company.labour(person.id, changes);
    const requestId = await company.approved(id);
    const token = await tokenMailedTo(person.email);
    const key = await keyFor(person.email, token);
    return { person, id, requestId, token, key, ...(await open('read', { key })).data };
  }
  const seal = (id: number, by = company.as.keeper) => by.call('POST /contract/seal', { id });

  test('张喆 signs by link, the seal follows, and both sides get a file that Poppler accepts', async () => {
    const { as, server, read, bytesAt } = company;
    const { person, id, key, hash, file } = await waiting({
      probationMonths: 6,
      probationWage: '16000',
    });
    const frozen = await bytesAt(server.visitor(), file.url);
    expect(hashOf(frozen)).toBe(hash);
    expect((await seal(id)).errno).toBe(506);

    const signs = await Promise.all(
      [1, 2].map(() => open('sign', { key, hash, strokes: STROKES })),
    );
    expect(signs.map(({ errmsg }) => errmsg)).toEqual(['OK', 'OK']);
    const signed = await bytesAt(as.hr, (await read(id)).document.url);
    expect((await as.keeper.ok('GET /sealUse/page', { view: 'waiting' })).list).toMatchObject([
      { title: '劳动合同 HT-000001', areaPath: `/contract/details/${id}` },
    ]);
    expect((await seal(id, as.hr)).errno).toBe(506);
    expect((await Promise.all([seal(id), seal(id)])).map(({ errmsg }) => errmsg)).toEqual([
      'OK',
      'OK',
    ]);

    const detail = await read(id, person);
    expect(detail).toMatchObject({ status: 'active', stages: [{}, {}] });
    expect(detail.events.map(({ kind }: any) => kind)).toEqual(
      'submitted approved sent confirmed signed sealed'.split(' '),
    );
    const pdf = await bytesAt(person, detail.document.url);
    if (process.env.KEEP_PDF) await writeFile(process.env.KEEP_PDF, pdf);
    for (const said of [
      ...[
        '张喆',
        '11010519491231002X',
        '20,000.00元（人民币贰万元整）',
        '6个月，自2026年3月1日起至2026年8月31日止',
      ],
      ...['第2页，共2页', '签署记录', '203.0.113.7', person.email, hashOf(frozen), hashOf(signed)],
    ])
      expect(bare(pdf)).toContain(said);
    expect(signaturesOf(pdf)).toContain('Signature is Valid');
    expect(pdf.length).toBeLessThan(500_000);

    const [{ places }] = (await server.db
      .select()
      .from(contracts)
      .where(sql`id = ${id}`)) as any;
    const mm = (name: string) => {
      const { page, left, top, width, height } = places.find((one: any) => one.name === name);
      const [x, y, across, down] = [left, top, width, height].map(
        (points) => (points * 25.4) / 72,
      ) as any;
      return { page, x, y, across, down };
    };
    const [stamp, pen] = [mm('seal'), mm('signature')];
    const red = inkOn(pdf, stamp.page)!;
    expect(red.left).toBeCloseTo(stamp.x + stamp.across / 2 - 20, 0);
    expect(
      Math.min(
        Math.abs(red.top - (stamp.y + stamp.down / 2 - 20)),
        Math.abs(red.bottom - (stamp.y + stamp.down / 2 + 20)),
      ),
    ).toBeLessThan(1);
    expect(red.right).toBeCloseTo(210, 0);
    expect(inkOn(frozen, pen.page, 'blue')).toBeUndefined();
    expect(inkOn(pdf, pen.page, 'blue')!.top).toBeGreaterThan(pen.y - 1);
    expect(inkOn(pdf, pen.page, 'blue')!.top).toBeLessThan(pen.y + pen.down / 2);

    const theirs = await keyFor(person.email, await tokenMailedTo(person.email, 'Sealed'));
    const copy = (await open('read', { key: theirs })).data;
    expect(hashOf(await bytesAt(server.visitor(), copy.file.url))).toBe(detail.sealedHash);
    const check = () => as.boss.ok('POST /sealUse/check', formOf({ 'a.pdf': pdf }));
    expect((await check()).verdict).toBe('stamped');
    await as.hr.ok('POST /contract/void', { id, reason: '签错了' });
    expect((await check()).verdict).toBe('void');
    expect((await open('read', { key: theirs })).errno).toBe(506);
  }, 60_000);

  test('its wage reaches only the person and those who may see wages', async () => {
    const { as, read, server } = company;
    const { person, id, requestId, key, hash } = await waiting({ wage: '31415.92' });
    await open('sign', { key, hash, strokes: STROKES });
    const { url } = (await read(id)).document;
    for (const reader of [as.boss, as.clerk, as.keeper, as.admin]) {
      expect(await read(id, reader)).toMatchObject({
        terms: { wage: '' },
        mayRead: false,
        stages: [],
      });
      expect((await reader.fetch(url)).status).toBe(403);
    }
    expect((await read(id, person)).terms.wage).toBe('31415.92');
    const stranger = await company.hire('李四');
    expect((await stranger.call('GET /contract/get', { id })).errno).toBe(506);
    expect((await stranger.call('POST /contract/ownLink', { id })).errno).toBe(506);
    expect((await as.keeper.call('POST /sealUse/carryOut', { id: requestId })).errmsg).toContain(
      'own page',
    );
    const { rows } = await server.db.execute(
      sql`select table_name from information_schema.tables where table_schema = 'public'`,
    );
    for (const { table_name: table } of rows as any[]) {
      const found = await server.db.execute(
        sql`select from ${sql.identifier(table)} one where one::text ~ '31,?415\\.92'`,
      );
      expect({ table, rows: found.rows }).toEqual({ table, rows: [] });
    }
  });

  test('editing the staff record does not redirect the link to a wage', async () => {
    const { as, server } = company;
    const person = await company.hire();
    const id = await company.labour(person.id);
    const { requestId } = (await company.submit(id)).data;
    await server.db
      .update(staffRecords)
      .set({ personalEmail: 'elsewhere@home.test' })
      .where(eq(staffRecords.userId, person.id));
    await approve(as.boss, requestId);
    const token = await tokenMailedTo(person.email);

    expect((await as.clerk.call('POST /contract/resend', { id })).errmsg).toContain('is new');
    expect((await open('link', { token })).errno).toBe(0);
    await as.hr.ok('POST /contract/resend', { id });
    await tokenMailedTo('elsewhere@home.test');
    expect((await as.clerk.call('POST /contract/resend', { id })).errmsg).toBe('OK');
  });

  test('someone who cannot see wages mails one only to an address that is already in use', async () => {
    const { as, read } = company;
    const person = await company.hire();
    const parentId = await company.imported(person, ['2026-01-01', '2026-12-31']);
    const id = await draft(as.clerk, { parentId });
    expect((await read(id, as.clerk)).asking.warnings).toEqual([expect.stringContaining('is new')]);
    const sendAsClerk = async () => {
      await approve(as.boss, (await company.submit(id, as.clerk)).data.requestId);
      return (await read(id)).events.at(-1).kind;
    };
    expect(await sendAsClerk()).toBe('approved');
    expect((await read(id, person)).actions).toEqual(['sign']);

    await as.hr.ok('POST /contract/resend', { id });
    await as.clerk.ok('POST /contract/recall', { id, reason: '再改改' });
    expect(await sendAsClerk()).toBe('sent');
  });

  test("a link alone shows nothing, and a signature must be of this file and the signer's own", async () => {
    const { person, id, token, key, hash } = await waiting();
    expect((await open('link', { token })).data).toEqual({
      kind: 'labour',
      address: expect.stringContaining('***'),
    });
    expect((await open('read', { key: token })).errno).toBe(506);
    expect((await open('sign', { key, hash: '0'.repeat(64), strokes: STROKES })).errmsg).toContain(
      'present state',
    );
    expect((await open('sign', { key, hash, strokes: [[[5, 5]]] })).errmsg).toContain(
      'whole signature',
    );
    expect((await open('sign', { key, hash, typedName: '李四' })).errmsg).toContain('own name');

    const own = await person.ok('POST /contract/ownLink', { id });
    expect(
      (await open('sign', { key: await keyFor(person.email, own.token), hash, typedName: '张 喆' }))
        .errmsg,
    ).toBe('OK');
    expect((await company.read(id)).events.at(-1)).toMatchObject({
      kind: 'typed',
      actorName: '张喆',
    });
  });

  test('declining, taking back and sending again end the link, and the number stays', async () => {
    const { as, read, server } = company;
    const { person, id, token, key, file, number } = await waiting();
    await open('decline', { key, reason: '岗位写错了' });
    expect(await read(id)).toMatchObject({ status: 'draft', number, frozenHash: '' });
    expect((await open('link', { token })).errmsg).toContain('withdrawn');
    expect((await server.visitor().fetch(file.url)).status).toBe(403);
    expect((await person.ok('GET /contract/mine')).total).toBe(0);

    await company.approved(id);
    const second = await tokenMailedTo(person.email);
    await as.hr.ok('POST /contract/resend', { id });
    const third = await tokenMailedTo(person.email);
    expect((await open('link', { token: second })).errno).not.toBe(0);
    server.advance(14 * DAY);
    expect((await open('link', { token: third })).errno).not.toBe(0);
    server.advance(-14 * DAY);
    expect((await open('link', { token: third })).errno).toBe(0);
    await as.hr.ok('POST /contract/recall', { id, reason: '再改改' });
    expect((await open('link', { token: third })).errno).not.toBe(0);
    expect(await read(id)).toMatchObject({ status: 'draft', number });
  });

  test('anyone can ask for their own certificate, which states the record and not their form', async () => {
    const { as, read, bytesAt } = company;
    const person = await company.hire();
    const id = await draft(
      person,
      { kind: 'employment' },
      { note: '办理签证 <b>', postName: '总经理' },
    );
    const { requestId } = await person.ok('POST /contract/submit', { id });
    await approve(as.clerk, requestId);
    expect((await seal(id)).errmsg).toBe('OK');
    const pdf = await bytesAt(as.clerk, (await read(id, person)).document.url);
    expect(bare(pdf)).toMatch(/编号：ZM-2026-0001.*担任工程师。本证明仅用于办理签证<b>，/);
    expect(inkOn(pdf, 1)!.right - inkOn(pdf, 1)!.left).toBeCloseTo(40, 0);
    expect((await person.call('GET /contract/form', { kind: 'labour' })).errno).toBe(506);
    const offered = async (by = person) =>
      (await by.ok('GET /approvalKind/open')).list.map(({ name }: any) => name);
    expect(await offered()).not.toContain('New contract');
    expect(await offered(as.hr)).toContain('New contract');
  });
});
