/** Input that is made to swell is refused by a server with little memory, which goes on answering. */
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import writeExcelFile from 'write-excel-file/node';
import { MB } from '@/lib/common/file-size';
import { needs } from '@/testing/needs';
import { addMailbox } from './features/mail/testing/mail-fixtures';
import { startCappedServer } from './testing/capped-server';
import { formOf } from './testing/client';

const [HEAP_MB, RESIDENT_MB] = [256, 600];

const JSON_TYPE = 'application/json';
const FORM_TYPE = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data; boundary=cut';
const FILE_HEAD = '--cut\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n';

/** The call that takes the largest body, 40 MB. */
const SEND = '/sendData/saveSendData';

const SHEET = 'xl/worksheets/sheet1.xml';
const STRINGS = 'xl/sharedStrings.xml';
const sheetOf = (rows: string, after = '') =>
  `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`;
const rowsOf = (count: number, cell: string) =>
  Array.from(
    { length: count },
    (_, at) => `<row r="${at + 1}"><c r="A${at + 1}" ${cell}</c></row>`,
  ).join('');
const LONG_STRING = `<sst><si><t>${'字'.repeat(30_000)}</t></si></sst>`;

async function workbookWith(changed: Record<string, string | Uint8Array>) {
  const parts = unzipSync(await writeExcelFile([['Name']]).toBuffer());
  for (const [name, part] of Object.entries(changed))
    parts[name] = typeof part === 'string' ? strToU8(part) : part;
  return Buffer.from(zipSync(parts, { level: 1 }));
}

needs('postgres')('a server with 256 MB of heap', () => {
  let server: Awaited<ReturnType<typeof startCappedServer>>;
  beforeAll(async () => {
    server = await startCappedServer(HEAP_MB);
  }, 180_000);
  afterAll(() => server.stop());
  afterEach(async () => {
    expect(await server.admin.ok('GET /sysUser')).toMatchObject({ loginName: 'admin' });
    if (process.platform === 'linux') expect(server.peakMegabytes()).toBeLessThan(RESIDENT_MB);
  });

  const open = (path: string, headers: object) =>
    request(server.url + path, {
      method: 'POST',
      agent: false,
      headers: {
        'HRM-TOKEN': server.admin.token,
        'Accept-Language': 'en',
        Connection: 'keep-alive',
        ...headers,
      },
    });
  const post = async (path: string, type: string, body: string) =>
    (
      await server.admin.fetch(path, { method: 'POST', body, headers: { 'Content-Type': type } })
    ).json();
  const tooLarge = (cause: string) => ({ errno: 413, errmsg: expect.stringContaining(cause) });

  const BODIES = [
    ['/sysUser/login', JSON_TYPE, 'larger than 1 MB'],
    [SEND, JSON_TYPE, 'larger than 40 MB'],
    ['/storage', MULTIPART, 'larger than 4 MB'],
  ];

  test.each(BODIES)(
    '%s refuses a declared 10 GB before any of it comes',
    async (path, type, cause) => {
      const sent = open(path, { 'Content-Type': type, 'Content-Length': 10_240 * MB });
      sent.flushHeaders();
      const [response] = await once(sent, 'response');
      expect(await json(response)).toMatchObject(tooLarge(cause));
      sent.destroy();
    },
  );

  test.each(BODIES)('%s refuses chunks that never end', async (path, type, cause) => {
    const sent = open(path, { 'Content-Type': type });
    const chunk = Buffer.alloc(MB, 'a');
    const sendMore = () => sent.write(chunk);
    sent.on('drain', sendMore).write(FILE_HEAD);
    sendMore();
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    sent.off('drain', sendMore).on('error', () => undefined);
    expect(await json(response)).toMatchObject(tooLarge(cause));
    sent.destroy();
  });

  test.each([
    [
      'nested lists',
      JSON_TYPE,
      () => `{"a":${'['.repeat(19 * MB)}${']'.repeat(19 * MB)}}`,
      'levels',
    ],
    [
      'nested objects',
      JSON_TYPE,
      () => `${'{"a":'.repeat(6 * MB)}1${'}'.repeat(6 * MB)}`,
      'levels',
    ],
    ['empty objects', JSON_TYPE, () => `{"a":[${'{},'.repeat(13 * MB)}{}]}`, 'values'],
    ['form fields', FORM_TYPE, () => 'a=1&'.repeat(9 * MB), 'values'],
  ])('a body within its size that is all %s is refused', async (_, type, make, cause) => {
    expect(await post(SEND, type, make())).toMatchObject(tooLarge(cause));
  });

  test('as many wrong values as a body may hold are refused', async () => {
    const reply = await post('/sysMessage/read', JSON_TYPE, `{"ids":[${'true,'.repeat(99_000)}0]}`);
    expect(reply).toMatchObject({
      errno: 402,
      errmsg: expect.stringContaining('at most 1000 items'),
    });
  });

  test.each([
    ['a sheet of 210 MB', () => ({ [SHEET]: Buffer.alloc(210 * MB, ' ') }), 'unpacks to over'],
    [
      'shared strings of 210 MB',
      () => ({ [STRINGS]: Buffer.alloc(210 * MB, ' ') }),
      'unpacks to over',
    ],
    [
      'one long shared string in every row',
      () => ({ [STRINGS]: LONG_STRING, [SHEET]: sheetOf(rowsOf(10_000, 't="s"><v>0</v>')) }),
      'characters',
    ],
    [
      'a long cell merged over every row',
      () => ({
        [STRINGS]: LONG_STRING,
        [SHEET]: sheetOf(
          '<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="10000"><c r="A10000"><v>1</v></c></row>',
          '<mergeCells><mergeCell ref="A1:A10000"/></mergeCells>',
        ),
      }),
      'characters',
    ],
    [
      'a cell in the far corner',
      () => ({ [SHEET]: sheetOf('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>') }),
      'columns',
    ],
  ])('a workbook with %s is refused', async (_, parts, cause) => {
    const form = formOf({ 'a.xlsx': await workbookWith(parts()) });
    expect(await server.admin.call('POST /sysUser/import', form)).toMatchObject(tooLarge(cause));
  });

  const level = (at: number) =>
    `Content-Type: multipart/mixed; boundary=b${at}x\r\n\r\n--b${at}x\r\n`;

  test.each([
    ['parts', () => Array.from({ length: 50_000 }, (_, at) => level(at)).join('')],
    [
      'messages',
      () => 'Content-Type: message/rfc822\r\nContent-Disposition: inline\r\n\r\n'.repeat(50_000),
    ],
    ['tags', () => `Content-Type: text/html\r\n\r\n${'<div>'.repeat(1_100_000)}`],
  ])('a mail of nested %s is kept as a file, unopened', async (subject, make) => {
    const { admin } = server;
    const { tableName } = await addMailbox(admin);
    const raw = `From: a@corp.test\r\nSubject: ${subject}\r\n${make()}\r\ntext`;
    await admin.ok('POST /moduleTab/importEml', formOf({ 'a.eml': raw }, { tableName }));
    const [{ id }] = (await admin.ok('POST /moduleTab/emailDataList', { tableName })).list;
    const shown = await admin.ok('POST /moduleTab/emailInfoDetail', { tableName, id });
    expect(JSON.stringify(shown).slice(0, 5000)).toMatch(/cannot be shown[^]*original\.eml/);
  });
});
