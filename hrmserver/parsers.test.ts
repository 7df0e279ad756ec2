/** Good input is damaged at random. Each reader must give a result or refuse in words, and never fail otherwise. */
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { damaged, FUZZING } from '@/testing/damage';
import { readYear } from './features/calendar/rules/read-year';
import { NOTICE_2026 } from './features/calendar/testing/notice';
import { splitMailFile } from './features/mail/parsing/mail-files';
import { parseMail } from './features/mail/parsing/parse-mail';
import { blocksOf } from './platform/pdf/blocks';
import { Refusal } from './platform/refusal';
import { readDay, readMonth } from './platform/sheets/cells';
import { decodeText } from './platform/sheets/decode';
import { readCsv } from './platform/sheets/read-csv';
import { readValidation } from './platform/sso/cas';
import { SignOnFailure } from './platform/sso/provider';

const MAIL = [
  'From: =?GBK?B?1cXI/Q==?= <a@outside.example>',
  'To: "Lin, Mei" <hr@corp.test>, group: b@corp.test;',
  'Date: Mon, 2 Mar 2026 09:00:00 +0800',
  'Subject: =?UTF-8?Q?=E4=BD=A0?=',
  'Content-Type: multipart/mixed; boundary=b',
  ...[
    '',
    '--b',
    'Content-Type: text/html; charset=gb2312',
    '',
    '<p style="color:red">x<img src="cid:1"></p>',
  ],
  ...[
    '--b',
    "Content-Disposition: attachment; filename*=utf-8''%E4%BD%A0.txt",
    'Content-Transfer-Encoding: base64',
  ],
  ...['', 'aGk=', '--b', 'Content-Type: message/rfc822', 'Content-Disposition: inline'],
  ...['', 'Subject: a', '', 'b', '--b--'],
].join('\r\n');

const YEAR = JSON.stringify({ year: 2026, papers: ['a'], days: readYear(NOTICE_2026, 2026).days });
const HTML =
  '<h1>a</h1><ol start="3"><li><b style="font-size:12px">b</b></li></ol><table><tr><td rowspan="2" colspan="2">c</td></tr></table>';
const CAS =
  '<cas:serviceResponse xmlns:cas="http://www.yale.edu/tp/cas"><cas:authenticationSuccess><cas:user>mei</cas:user></cas:authenticationSuccess></cas:serviceResponse>';

const READERS: [string, string, (bytes: Buffer) => unknown][] = [
  ['a mail', MAIL, parseMail],
  ['an mbox', `From a Mon Mar  2 09:00:00 2026\n${MAIL}\n\n`.repeat(2), splitMailFile],
  ['a holiday notice', NOTICE_2026, (bytes) => readYear(String(bytes), 2026)],
  ['a holiday file', YEAR, (bytes) => readYear(String(bytes), 2026)],
  [
    'a CSV',
    '工号,姓名\r\n007,"张, ""三"""\r\n8,李\r\n',
    (bytes) => readCsv(decodeText(bytes), (cells) => cells.length),
  ],
  ['a date', '2026年3月2日 09:00', (bytes) => [readDay(String(bytes)), readMonth(String(bytes))]],
  ["the editor's HTML", HTML, (bytes) => blocksOf(String(bytes))],
  ["a CAS server's answer", CAS, (bytes) => readValidation(String(bytes))],
];

test.each(READERS)(
  '%s that is damaged is read or refused',
  async (_, sample, read) => {
    expect(await read(Buffer.from(sample))).toBeDefined();
    await fc.assert(
      fc.asyncProperty(damaged(sample), async (bytes) => {
        try {
          await read(bytes);
        } catch (error) {
          if (!(error instanceof Refusal || error instanceof SignOnFailure)) throw error;
        }
      }),
      FUZZING,
    );
  },
  600_000,
);
