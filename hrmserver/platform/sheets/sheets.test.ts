import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import writeExcelFile from 'write-excel-file/node';
import { isRounded, readDay } from './cells';
import { readSheet } from './read-sheet';
import { writeXlsx } from './write-xlsx';

const COLUMNS = [
  { key: 'name', title: { zh: '姓名', en: 'Name' }, required: true },
  { key: 'value', title: { zh: '工号', en: 'Staff number' } },
];
const folder = mkdtempSync(`${tmpdir()}/hrm-sheets-`);
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Uint8Array) {
  writeFileSync(`${folder}/file`, content);
  return readSheet({ path: `${folder}/file`, size: content.length }, COLUMNS);
}
const cellsOf = async (content: string | Uint8Array) =>
  (await read(content)).rows.map(({ cells }) => cells);
const written = (rows: string[][]) =>
  buffer(
    writeXlsx([
      {
        name: 'a/b',
        columns: ['姓名', '工号'].map((title) => ({ title, width: 9 })),
        batches: [rows],
      },
    ]),
  );

describe('a CSV', () => {
  const CSV = '姓名,工号\r\n张喆,00123\r\n';
  test.each([
    ['GBK', iconv.encode(CSV, 'gbk')],
    ['UTF-8 with a mark', `\ufeff${CSV}`],
    ['UTF-16', iconv.encode(CSV.replaceAll(',', '\t'), 'utf-16')],
    ['UTF-16 without a mark', iconv.encode(CSV, 'utf-16be')],
    ...[';', '|', '，'].map((separator) => [separator, CSV.replaceAll(',', separator)]),
    ['a title and blank rows', 'sep=;\n员工名册, 2026, 总部\n\n姓名;工号\n;\n\n张喆;00123\n\n'],
    ['other headings', ' STAFF_NUMBER ,"* 姓　名（必填）"\r"=""00123""", 张喆 '],
    ['repeated headings', `${CSV}姓名,工号\n`],
  ])('is read with %s', async (_, content) => {
    expect(await cellsOf(content!)).toEqual([{ name: '张喆', value: '00123' }]);
  });

  test('keeps Western accents, quoted separators and the row numbers that Excel shows', async () => {
    const { rows } = await read(iconv.encode('name\n"Müller,\nJosé"\n\nZoë\n', 'windows-1252'));
    expect(rows).toEqual([
      { number: 2, cells: { name: 'Müller,\nJosé' } },
      { number: 4, cells: { name: 'Zoë' } },
    ]);
  });

  test('spells out an exponent only when no digit is lost', async () => {
    const cells = await cellsOf('姓名,工号\n甲,1.3800138000E+10\n乙,1.38001E+10');
    expect(cells.map(({ value }) => value)).toEqual(['13800138000', '1.38001E+10']);
  });

  test('reports stray cells, formula errors and columns that it leaves out', async () => {
    const { errors, warnings } = await read('姓名,工号,爱好\n甲,1,棋,多余\n乙,#N/A\n');
    expect(errors).toMatchObject([
      { row: 2, column: 'D' },
      { row: 3, column: '工号' },
    ]);
    expect(warnings).toContainEqual(expect.objectContaining({ column: '爱好' }));
  });
});

describe('a workbook', () => {
  test('gives dates, padded and long numbers, and merged cells as they are shown', async () => {
    const values = [
      { value: new Date('2020-09-14'), format: 'yyyy/m/d' },
      { value: 123, format: '00000' },
      11.111,
      0.1 + 0.2,
      13800138000,
      110101199003071000,
    ];
    const rows = values.map((value, at) => [at === 0 ? { value: '甲', rowSpan: 6 } : null, value]);
    const sheets = [
      { sheet: '说明', data: [['请勿修改']] },
      { sheet: '名册', data: [['名册'], [], ['姓名', '工号'], ...rows] },
    ];
    const cells = await cellsOf(await writeExcelFile(sheets as any).toBuffer());
    const texts = ['2020-09-14', '00123', '11.111', '0.3', '13800138000', '1.10101199003071E+17'];
    expect(cells).toEqual(texts.map((value) => ({ name: '甲', value })));
    expect(texts.filter(isRounded)).toEqual(texts.slice(-1));
  });

  test('that we write comes back the same, and holds only text', async () => {
    const random = fc.sample(fc.string({ unit: 'grapheme-ascii', minLength: 1 }), {
      seed: 1,
      numRuns: 450,
    });
    const texts = [
      '00123',
      '110101199003071233',
      '=1+1',
      '<&>',
      '_x0041_',
      'a\u0001b',
      '𠮷',
      ...random.map((text) => `[${text}]`),
    ];
    const file = await written(texts.map((text) => ['甲', text]));
    expect((await cellsOf(file)).map(({ value }) => value)).toEqual(texts);
    const sheet = Buffer.from(unzipSync(file)['xl/worksheets/sheet1.xml']!).toString();
    expect(sheet).not.toMatch(/<f>|<v>/);
  });

  test('that unpacks to too much is refused, whether or not it admits its size', async () => {
    const bomb = Buffer.from(zipSync({ 'xl/sharedStrings.xml': new Uint8Array(5_000_000) }));
    const sizeAt = bomb.lastIndexOf('PK\x01\x02') + 24;
    bomb.writeUInt32LE(300_000_000, sizeAt);
    await expect(read(bomb)).rejects.toThrow('unpacks to over 200 MB');
    bomb.writeUInt32LE(100, sizeAt);
    await expect(read(bomb)).rejects.toThrow('damaged');
  });
});

test.each([
  ['old .xls', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['old .xls', '<html><table><tr><td>姓名'],
  ['No column is headed “Name”', '工号\n1\n'],
  ['No column is headed “Name”', ''],
  ['no rows', '姓名\n\n'],
  ['the same thing', '姓名,Name\n甲,A\n'],
  ['Row 3 has a quote', '姓名\n甲\n"乙\n丙\n'],
  ['at most 50000 rows', `姓名\n${'甲\n'.repeat(50_001)}`],
  ['more than 200 columns', `姓名${',a'.repeat(200)}`],
])('a file is refused with "%s"', async (message, content) => {
  await expect(read(content)).rejects.toThrow(message);
});

describe('a day', () => {
  test.each([
    '44088',
    '2020/9/14',
    '2020年9月14日',
    '2020.09.14',
    '20200914',
    '2020-09-14 0:00:00',
    '9/14/2020',
    '14-Sep-2020',
    '２０２０－９－１４',
  ])('is read from %s', (text) => expect(readDay(text)).toEqual({ value: '2020-09-14' }));

  test.each(['2020', '2020/9', '2021-02-29', '1/2/2020', '9/14/20', '下周'])(
    'is not guessed from %s',
    (text) => expect(readDay(text)).toHaveProperty('fault'),
  );

  test('is the same from its serial number and from its words', () => {
    const check = (serial: number) => {
      const day = new Date((serial - 25_569) * 86_400_000).toJSON().slice(0, 10);
      const [year, month, date] = day.split('-').map(Number);
      for (const text of [String(serial), `${year}年${month}月${date}日`])
        expect(readDay(text)).toEqual({ value: day });
    };
    fc.assert(fc.property(fc.integer({ min: 10_000, max: 99_999 }), check), { seed: 1 });
  });
});
