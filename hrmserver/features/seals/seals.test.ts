import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { degrees, PDFDocument, PDFName, PDFNumber } from '@cantoo/pdf-lib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import sharp from 'sharp';
import { samplePages, samplePdf } from '@/hrmserver/demo/sample-files';
import { DAY } from '@/hrmserver/platform/clock';
import { messages } from '@/hrmserver/platform/messages/tables';
import { files } from '@/hrmserver/platform/storage/tables';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { startTestServer, type TestServer } from '@/hrmserver/testing/test-server';
import { needs } from '@/testing/needs';
import { certificateFor, inkOn, signaturesOf, textOf } from '@/testing/poppler';
import { remindOfLoans, sealsHandOver } from './news';

/** A grey scan of a red block with a blue top-left corner, by which to tell that it is upright. */
const scan = () =>
  sharp(
    Buffer.from(`<svg width="700" height="600"><rect width="700" height="600" fill="#eee"/>
      <rect x="90" y="140" width="400" height="300" fill="red"/><rect x="90" y="140" width="100" height="75" fill="blue"/></svg>`),
  )
    .jpeg({ quality: 95 })
    .toBuffer();

const near = (values: Record<string, number>) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 0)]),
  );

needs('postgres', 'poppler')('seals', () => {
  let server: TestServer,
    admin: Client,
    boss: Client,
    keeper: Client,
    deputy: Client,
    mei: Client,
    lan: Client;
  let sealId: number;
  let count = 0;
  const LETTER = samplePdf('在职证明', '张喆');

  async function signInAll() {
    [admin, boss, keeper, deputy, mei, lan] = await Promise.all(
      ['admin', 'boss', 'keeper', 'deputy', 'mei', 'lan'].map((name) => server.signIn(name)),
    );
  }
  const sealForm = (more = {}) => ({
    name: `章${++count}`,
    kind: 'contract',
    keeperIds: [keeper.id, deputy.id],
    widthMm: 40,
    heightMm: 30,
    ...more,
  });
  const setPicture = async (id: number, file?: Buffer) =>
    admin.call(
      'POST /seal/picture',
      formOf({ '章.jpg': file ?? (await scan()) }, { id: String(id) }),
    );
  async function register(more = {}): Promise<number> {
    const { id } = await admin.ok('POST /seal/create', sealForm(more));
    await setPicture(id);
    return id;
  }
  beforeAll(async () => {
    server = await startTestServer();
    const managerId = (await server.addUser('boss')).id;
    for (const name of ['keeper', 'deputy', 'mei', 'lan'])
      await server.addUser(name, ['staff'], { managerId });
    await signInAll();
    sealId = await register();
  });
  afterAll(() => server.stop());

  const uploaded = async (pdf: Uint8Array, by = mei) =>
    (await by.ok('POST /storage', formOf({ '合同.pdf': Buffer.from(pdf) }))).url;
  const submit = (more: object, by = mei) =>
    by.call('POST /sealUse/submit', {
      type: 'pdf',
      sealId,
      title: '合同',
      spots: [{ page: 1, x: 0.5, y: 0.5 }],
      ...more,
    });
  async function act(by: Client, id: number, action = 'approve') {
    const { taskId } = await by.ok('GET /approval/get', { id });
    if (taskId) await by.ok('POST /approval/decide', { taskId, action, comment: '好' });
  }
  async function approved(more: object, by = mei): Promise<number> {
    const { errmsg, data } = await submit(more, by);
    expect(errmsg).toBe('OK');
    for (const approver of [boss, admin]) await act(approver, data.id);
    return data.id;
  }
  const carryOut = (id: number, by = keeper) => by.call('POST /sealUse/carryOut', { id });
  const read = (id: number) => keeper.ok('GET /sealUse/get', { id });
  const resultOf = async (id: number) =>
    Buffer.from(await (await mei.fetch((await read(id)).result.url)).arrayBuffer());
  async function stamped(pdf: Uint8Array, more = {}) {
    const id = await approved({ url: await uploaded(pdf), ...more });
    expect((await carryOut(id)).errmsg).toBe('OK');
    return { id, pdf: await resultOf(id) };
  }
  const check = (file: Buffer) => lan.ok('POST /sealUse/check', formOf({ 'a.pdf': file }));

  test('it is upright, of true size and where it was put, on turned, cropped and mixed pages', async () => {
    const document = await PDFDocument.create();
    for (const turn of [0, 90, 180, 270, -90]) {
      const page = document.addPage(turn === 180 ? [842, 1191] : [595, 842]);
      page.setRotation(degrees(turn));
      if (turn !== -90) page.setCropBox(30, 50, 500, 700);
      else page.setMediaBox(-100, 200, 420, 595);
    }
    const spots = [1, 2, 3, 4, 5].map((page) => ({ page, x: 0.8, y: 0.85 }));
    document.addPage();
    const { pdf } = await stamped(await document.save(), { spots });
    for (const { page } of spots) {
      const red = inkOn(pdf, page)!;
      const [left, top] = [0.8 * red.pageWidth - 20, 0.85 * red.pageHeight - 15];
      expect({ page, ...red }).toMatchObject(
        near({ page, left, top, right: left + 40, bottom: top + 30 }),
      );
      expect(inkOn(pdf, page, 'blue')).toMatchObject(
        near({ left, top, right: left + 10, bottom: top + 7.5 }),
      );
    }
    expect(inkOn(pdf, 6)).toBeUndefined();
  });

  test('a page in larger units has its size in points', async () => {
    const document = await PDFDocument.create();
    document.addPage([300, 400]).node.set(PDFName.of('UserUnit'), PDFNumber.of(2));
    const { pages } = await mei.ok('POST /sealUse/inspect', {
      url: await uploaded(await document.save()),
    });
    expect(pages).toEqual([{ width: 600, height: 800 }]);
  });

  test('a cross-page seal is shared out along the right edges, and the text stays', async () => {
    const pages = [['一', '张喆'], ['二'], ['三'], ['四']];
    const { pdf } = await stamped(samplePages(...pages), { spots: [], straddle: 0.5 });
    for (const page of [1, 2, 3, 4])
      expect(inkOn(pdf, page)).toMatchObject(near({ left: 200, right: 210, bottom: 163.5 }));
    expect([inkOn(pdf, 1, 'blue')?.top, inkOn(pdf, 3, 'blue')]).toEqual([
      expect.closeTo(133.5, 0),
      undefined,
    ]);
    expect(textOf(pdf)).toContain('张喆');
  });

  test('an encrypted, cut-short or other file is refused with the reason, as is a place that is not there', async () => {
    const locked = await PDFDocument.load(LETTER);
    locked.encrypt({ ownerPassword: 'secret' });
    const long = samplePages(...Array.from({ length: 501 }, () => ['页']));
    const tiny = await PDFDocument.create();
    tiny.addPage([100, 100]);
    const refusal = async (file: Uint8Array, more = {}) =>
      (await submit({ url: await uploaded(file), ...more })).errmsg;
    expect(await refusal(await locked.save())).toContain('encrypted');
    expect(await refusal(LETTER.subarray(0, LETTER.length - 300))).toContain('damaged');
    expect(
      await refusal(Buffer.from(String(LETTER).replace('/Contents 7', '/Contents 9'))),
    ).toContain('damaged');
    expect(await refusal(Buffer.from('PK not a PDF'))).toContain('not a PDF');
    expect(await refusal(long)).toContain('500 pages at most');
    expect(await refusal(await tiny.save())).toContain('smaller than the seal');
    expect(await refusal(LETTER, { spots: [{ page: 2, x: 0, y: 0 }] })).toContain('ends at page 1');
    expect(await refusal(LETTER, { straddle: 0.5 })).toContain('two pages or more');
    expect(await refusal(LETTER, { spots: [] })).toContain('Place the seal');
    expect((await submit({ url: await uploaded(LETTER, lan) })).errmsg).toContain('may not read');
  });

  test('what was approved is what is stamped: a change goes round again, and a changed file is refused', async () => {
    const { id } = (await submit({ url: await uploaded(LETTER) })).data;
    const moved = { id, url: (await read(id)).original.url, spots: [{ page: 1, x: 0, y: 0 }] };
    expect((await submit(moved)).errmsg).toContain('Only a returned request');
    expect((await carryOut(id)).errmsg).toContain('not been approved');
    await act(boss, id, 'return');
    await approved(moved);
    expect((await submit({ ...moved, spots: [{ page: 1, x: 1, y: 1 }] })).errno).not.toBe(0);
    await carryOut(id);
    expect(inkOn(await resultOf(id), 1)).toMatchObject(near({ right: 40, bottom: 30 }));

    const other = await approved({ url: await uploaded(LETTER) });
    const [{ blob }] = await server.db
      .select()
      .from(files)
      .where(sql`owner_kind = 'seal-original' and owner_id = ${other}`);
    await writeFile(
      join(server.settings.dataDir, 'files', blob.slice(0, 2), blob),
      samplePdf('欠条'),
    );
    expect((await carryOut(other)).errmsg).toContain('not the one that was approved');
    expect((await setPicture(sealId)).errmsg).toContain('picture and size stay');
    expect(
      (await admin.call('PUT /seal/update', sealForm({ id: sealId, version: 1, widthMm: 80 })))
        .errmsg,
    ).toContain('size stay');
  });

  test('it is stamped once however many keepers press, never by its applicant, and not once the seal is off', async () => {
    const id = await approved({ url: await uploaded(LETTER) });
    expect((await carryOut(id, lan)).errmsg).toContain('Only a keeper');
    const replies = await Promise.all(
      [keeper, deputy, keeper, deputy].map((by) => carryOut(id, by)),
    );
    expect(replies.map(({ errno }) => errno)).toEqual([0, 0, 0, 0]);
    expect(
      await server.db.$count(files, sql`owner_kind = 'seal-result' and owner_id = ${id}`),
    ).toBe(1);
    expect(
      createHash('sha256')
        .update(await resultOf(id))
        .digest('hex'),
    ).toBe((await read(id)).resultHash);
    expect((await lan.fetch((await read(id)).result.url)).status).toBe(403);

    const form = sealForm();
    const { id: other } = await admin.ok('POST /seal/create', form);
    const own = await approved({ type: 'paper', sealId: other }, keeper);
    expect((await carryOut(own)).errmsg).toContain('not for their own');
    await admin.ok('PUT /seal/update', { ...form, id: other, version: 1, keeperIds: [keeper.id] });
    expect((await submit({ type: 'paper', sealId: other }, keeper)).errmsg).toContain(
      'no other keeper',
    );
    await admin.ok('PUT /seal/update', { ...form, id: other, version: 2, isOn: false });
    expect((await carryOut(own, deputy)).errmsg).toContain('no longer in use');
  });

  test('no reply holds the clean picture, and each stamped file has an impression of its own', async () => {
    const [{ preview, ...rest }] = (await mei.ok('GET /seal/page')).list;
    const small = sharp(Buffer.from(preview.split(',')[1], 'base64'));
    expect((await small.metadata()).width).toBe(140);
    expect((await small.stats()).channels[3]!.mean).toBeLessThan(200);
    expect(JSON.stringify(rest).length).toBeLessThan(500);
    expect(await server.db.$count(files, eq(files.name, '章.jpg'))).toBe(0);
    const [one, two] = [await stamped(LETTER), await stamped(LETTER)];
    expect(one.pdf.equals(two.pdf)).toBe(false);
    const blank = await sharp({
      create: { width: 400, height: 400, channels: 3, background: '#f4f4f4' },
    })
      .jpeg()
      .toBuffer();
    expect((await setPicture(await register(), blank)).errmsg).toContain('No clear seal');
  });

  test('anyone can check a file against the register', async () => {
    const original = samplePdf('报价单');
    expect((await check(original)).verdict).toBe('unknown');
    const { id, pdf } = await stamped(original);
    expect(await check(pdf)).toMatchObject({
      verdict: 'stamped',
      use: { title: '合同', doneAt: '2026-03-02 09:00:00' },
    });
    expect(await check(original)).toEqual({
      verdict: 'original',
      hash: (await read(id)).originalHash,
    });
    expect((await check(Buffer.concat([pdf, Buffer.from(' ')]))).verdict).toBe('unknown');
    expect((await mei.call('POST /sealUse/void', { id, reason: '改价' })).errmsg).toContain(
      'Only a keeper',
    );
    await keeper.ok('POST /sealUse/void', { id, reason: '改价' });
    expect((await check(pdf)).verdict).toBe('void');
  });

  test('the log is for keepers and managers of seals', async () => {
    const total = async (who: Client, filter = {}) =>
      (await who.ok('GET /sealUse/page', { view: 'log', ...filter })).total;
    const { id } = await stamped(LETTER, { counterparty: '独一份公司' });
    const filter = { keyword: '独一份', state: 'stamped', sealId };
    expect([
      await total(keeper, filter),
      await total(admin, filter),
      await total(lan),
      await total(boss),
    ]).toEqual([1, 1, 0, 0]);
    expect((await lan.call('GET /sealUse/get', { id })).errmsg).toContain('Only those involved');
  });

  test('a seal is out to one person at a time, who is reminded until it is back', async () => {
    const seal = await register();
    const loan = { type: 'loan', sealId: seal, dueDate: '2026-03-03' };
    const ids = [await approved(loan), await approved(loan, lan)];
    const paper = await approved({ type: 'paper', sealId: seal, copies: 3 });
    const replies = await Promise.all(ids.map((id) => carryOut(id)));
    expect(replies.map(({ errmsg }) => errmsg).sort()).toEqual(['OK', 'That seal is out on loan']);
    expect((await carryOut(paper)).errmsg).toContain('out on loan');
    const [id, late] = replies[0]!.errno === 0 ? ids : ids.toReversed();

    server.advance(2 * DAY);
    await signInAll();
    for (let run = 0; run < 2; run++) await remindOfLoans.run(server.services);
    expect(await server.db.$count(messages, sql`key like ${`seal:${id}:overdue:%`}`)).toBe(3);
    expect((await read(id!)).isOverdue).toBe(true);
    await deputy.ok('POST /sealUse/takeBack', { id });
    expect([(await carryOut(late!)).errmsg, (await carryOut(paper)).errno]).toEqual([
      expect.stringContaining('has passed'),
      0,
    ]);
    expect(await read(paper)).toMatchObject({ state: 'stamped', copies: 3, keeperName: 'keeper' });
  });

  test('a keeper who leaves keeps nothing', async () => {
    const leaver = await server.addUser('leaver');
    const id = await register({ name: '人事章', keeperIds: [leaver.id, keeper.id] });
    expect((await sealsHandOver.describe(server.db, leaver.id))[0]!.en).toContain('人事章');
    await server.db.transaction((tx) =>
      sealsHandOver.run(tx, server.services, { leaverId: leaver.id, successorId: lan.id }),
    );
    const { list } = await admin.ok('GET /seal/page');
    expect(list.find((seal: any) => seal.id === id).keepers).toEqual([
      { id: keeper.id, name: 'keeper' },
    ]);
  });

  test('with a certificate the result is signed, validly, until that runs out', async () => {
    const name = '星河示例科技有限公司';
    const certificate = certificateFor(name, 'secret', { days: 30 });
    const set = (file: Buffer, password: string) =>
      admin.call('POST /sealCertificate/set', formOf({ 'a.p12': file }, { password }));
    // OpenSSL dates it by this machine's clock.
    server.advance(Date.now() + DAY - server.services.clock.now().getTime());
    await signInAll();
    expect((await set(certificate, 'wrong')).errmsg).toContain('password is wrong');
    expect((await set(certificateFor(name, 'a', { key: 'ed25519' }), 'a')).errmsg).toContain('RSA');
    for (let times = 0; times < 2; times++)
      expect((await set(certificate, 'secret')).errmsg).toBe('OK');
    expect((await admin.ok('GET /seal/settings')).certificates).toMatchObject([{ subject: name }]);

    const { id, pdf } = await stamped(LETTER);
    expect(signaturesOf(pdf)).toMatch(/Total document signed[^]*Signature is Valid/);
    expect(
      signaturesOf(Buffer.from(pdf.toString('latin1').replace('595', '596'), 'latin1')),
    ).toContain('Digest Mismatch');
    expect([(await read(id)).signedAs, textOf(pdf), inkOn(pdf, 1)]).toEqual([
      name,
      expect.stringContaining('张喆'),
      expect.anything(),
    ]);
    expect((await mei.ok('POST /sealUse/inspect', { url: await uploaded(pdf) })).isSigned).toBe(
      true,
    );
    expect(signaturesOf((await stamped(pdf)).pdf)).toMatch(
      /Total document signed[^]*Signature is Valid/,
    );

    const waiting = await approved({ url: await uploaded(LETTER) });
    server.advance(30 * DAY);
    await signInAll();
    expect((await carryOut(waiting)).errmsg).toContain('has expired');
  });
});
