import { expect, test } from '@jest/globals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { readSheets } from './read-sheets';
import { serviceAddress } from './service-address';

const textsOf = ({ rows }: any) => rows.map((row: any[]) => row.map((cell) => cell?.text));

test('a workbook gives the text of each sheet, cut at 1,000 rows', async () => {
  const day = { value: new Date('2026-03-02T00:00:00Z'), format: 'yyyy-mm-dd' };
  const book = writeExcelFile([
    { sheet: '汇总', data: [['007', 0.1 + 0.2, day, null, '<b>']] },
    { sheet: '明细', data: Array.from({ length: 1001 }, (_, row) => [row]) },
  ]);
  const [first, second] = readSheets(await book.toBuffer()) as any[];
  expect([first.name, first.isCutShort]).toEqual(['汇总', false]);
  expect(textsOf(first)).toEqual([['007', '0.3', '2026-03-02', '', '<b>']]);
  expect([second.rows.length, second.isCutShort]).toEqual([1000, true]);
});

test.each([
  [0.155, '0.0%', '15.5%'],
  [-1234.5, '"¥"#,##0.00;[Red]-"¥"#,##0.00', '-¥1,234.50'],
  [1.5, '[h]:mm', '36:00'],
  [7, '0000', '0007'],
  [46083, '[$-F800]dddd, mmmm dd, yyyy', '2026年3月2日'],
  [123456789012, 'General', '123456789012'],
  [3, '[no such colour]0.0', '3'],
])('%s in the format %s shows as %s', async (value, format, text) => {
  const [sheet] = readSheets(await writeExcelFile([[{ value, format }]]).toBuffer()) as any[];
  expect(textsOf(sheet)).toEqual([[text]]);
});

test('merged cells, errors, built-in formats and hidden sheets are as Excel shows them', async () => {
  const parts = unzipSync(await writeExcelFile([[1]]).toBuffer());
  const cells = `<x:row><x:c t="inlineStr"><x:is><x:r><x:t>甲 &amp;</x:t></x:r><x:r><x:t> 乙</x:t></x:r></x:is></x:c></x:row>
    <x:row r="3"><x:c t="e"><x:f>1/0</x:f><x:v>#DIV/0!</x:v></x:c><x:c s="1"><x:v>44621</x:v></x:c></x:row>`;
  const changed = {
    'xl/workbook.xml': `<workbook><workbookPr date1904="1"/><sheets><sheet name="藏" state="hidden" r:id="rId1"/><sheet name="表" r:id="rId1"/></sheets></workbook>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf/><xf numFmtId="58"/></cellXfs></styleSheet>',
    'xl/worksheets/sheet1.xml': `<x:worksheet><x:sheetData>${cells}</x:sheetData><x:mergeCell ref="A1:XFD2"/></x:worksheet>`,
  };
  for (const [path, xml] of Object.entries(changed)) parts[path] = strToU8(xml);
  expect(readSheets(zipSync(parts))).toEqual([
    {
      name: '表',
      isCutShort: false,
      rows: [
        [{ text: '甲 & 乙', rowSpan: 2, colSpan: 2 }, null],
        [null, null],
        [{ text: '#DIV/0!' }, { text: '3月2日', isNumber: true }],
      ],
    },
  ]);
});

test('a file that cannot be read says why', () => {
  expect(readSheets(Buffer.from('a,b'))).toBe('broken');
  expect(readSheets(zipSync({ 'a.txt': new Uint8Array(1) }))).toBe('broken');
  expect(readSheets(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).toBe('locked');
  const part = new Uint8Array(1);
  const swollen = zipSync(Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [at, part])));
  expect(readSheets(swollen)).toBe('tooComplex');
});

test('kkFileView is given the address in Base64, percent-encoded', () => {
  expect(serviceAddress('http://kk.test:8012/', 'http://127.0.0.1:8080/file/test.txt')).toBe(
    'http://kk.test:8012/onlinePreview?url=aHR0cDovLzEyNy4wLjAuMTo4MDgwL2ZpbGUvdGVzdC50eHQ%3D',
  );
  const { searchParams } = new URL(
    serviceAddress('http://kk.test', 'http://hr.test/报告.ppt', 'k.ppt'),
  );
  expect(decodeURI(atob(searchParams.get('url')!))).toBe(
    'http://hr.test/报告.ppt?fullfilename=k.ppt',
  );
});
