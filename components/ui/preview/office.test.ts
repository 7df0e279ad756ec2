import { expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { readSheets } from './read-sheets';
import { serviceAddress } from './service-address';

test('a workbook gives the text of each sheet, cut at 1,000 rows', async () => {
  const day = { value: new Date('2026-03-02T00:00:00Z'), format: 'yyyy-mm-dd' };
  const book = writeExcelFile([
    { sheet: '汇总', data: [['007', 0.1 + 0.2, day, null, '<b>']] },
    { sheet: '明细', data: Array.from({ length: 1001 }, (_, row) => [row]) },
  ]);
  const [first, second] = (await readSheets(await book.toBuffer())) as any[];
  expect(first).toEqual({
    name: '汇总',
    rows: [['007', '0.3', '2026-03-02', '', '<b>']],
    isCutShort: false,
  });
  expect([second.rows.length, second.isCutShort]).toEqual([1000, true]);
});

test('a file that cannot be read says why', async () => {
  expect(await readSheets(Buffer.from('a,b'))).toBe('broken');
  expect(await readSheets(zipSync({ 'a.txt': new Uint8Array(1) }))).toBe('broken');
  expect(await readSheets(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).toBe('locked');
  const part = new Uint8Array(1);
  const swollen = zipSync(Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [at, part])));
  expect(await readSheets(swollen)).toBe('tooComplex');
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
