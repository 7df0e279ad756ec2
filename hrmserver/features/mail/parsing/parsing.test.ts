import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { rawMail, richMail } from '../testing/mail-fixtures';
import { splitMailFile } from './mail-files';
import { parseMail } from './parse-mail';

const inGb = (text: string) => iconv.encode(text, 'gb18030');
const htmlOf = async (html: string) =>
  (await parseMail(Buffer.from(rawMail({ 'Content-Type': 'text/html; charset=utf-8' }, html))))
    .html;

describe('Chinese mail', () => {
  test('raw GBK in the subject and sender', async () => {
    const headers = {
      Subject: '发信方已撤回邮件：测试',
      From: '王堃 <w@x.test>',
      'Content-Type': '',
    };
    expect(await parseMail(inGb(rawMail(headers)))).toMatchObject({
      subject: '发信方已撤回邮件：测试',
      from: { name: '王堃', address: 'w@x.test' },
    });
  });

  test('GBK that happens to be valid UTF-8, and UTF-8 that could be GBK', async () => {
    const subjectOf = async (raw: Buffer) => (await parseMail(raw)).subject;
    expect(await subjectOf(inGb(rawMail({ Subject: '应聘', 'Content-Type': '' })))).toBe('应聘');
    for (const Subject of ['José', 'где дом', 'Ștefan']) {
      expect(await subjectOf(Buffer.from(rawMail({ Subject })))).toBe(Subject);
    }
  });

  test('raw GBK in a file name', async () => {
    const raw = richMail().replace(/filename\*=.*/, 'filename="简历.pdf"');
    expect((await parseMail(inGb(raw))).parts.map(({ name }) => name)).toContain('简历.pdf');
  });

  test.each(['', 'text/plain', 'text/plain; charset=us-ascii', 'text/plain; charset="gb2312"'])(
    'a GB18030 body labelled "%s"',
    async (type) => {
      const mail = await parseMail(inGb(rawMail({ 'Content-Type': type }, '朱镕 王堃 𠮷')));
      expect(mail.text.trim()).toBe('朱镕 王堃 𠮷');
    },
  );

  test('an encoded word labelled gb2312 with a character beyond it', async () => {
    const Subject = `=?GB2312?B?${inGb('𠮷祥').toString('base64')}?=`;
    expect((await parseMail(Buffer.from(rawMail({ Subject })))).subject).toBe('𠮷祥');
  });

  test('an encoded word that is cut in the middle of a character', async () => {
    const bytes = inGb('面试通知');
    const word = (part: Buffer) => `=?gb2312?B?${part.toString('base64')}?=`;
    const Subject = `${word(bytes.subarray(0, 3))}\r\n ${word(bytes.subarray(3))}`;
    expect((await parseMail(Buffer.from(rawMail({ Subject })))).subject).toBe('面试通知');
  });

  test('a Big5 subject', async () => {
    const Subject = `=?big5?B?${iconv.encode('應徵履歷', 'big5').toString('base64')}?=`;
    expect((await parseMail(Buffer.from(rawMail({ Subject })))).subject).toBe('應徵履歷');
  });

  test.each([
    ['name*0="=?UTF-8?B?5byg5LiJ55qE"; name*1="566A5Y6GLnBkZg==?="', '张三的简历.pdf'],
    [`name="=?gb18030?B?${inGb('王堃𠮷.pdf').toString('base64')}?="`, '王堃𠮷.pdf'],
    ['charset=UTF-16LE; name="G01.rdp"', 'G01.rdp'],
  ])('a file with %s', async (parameters, name) => {
    const raw = rawMail({ 'Content-Type': `application/octet-stream; ${parameters}` });
    expect((await parseMail(Buffer.from(raw))).parts).toMatchObject([{ name }]);
  });

  test('GBK HTML whose charset is only in its meta tag', async () => {
    const html =
      '<meta http-equiv="Content-Type" content="text/html; charset=gb2312"><p>朱镕 𠮷</p>';
    const raw = inGb(rawMail({ 'Content-Type': 'text/html' }, html));
    expect((await parseMail(raw)).text).toBe('朱镕 𠮷');
  });

  test('HTML whose charset is only in its meta tag', async () => {
    const html = iconv.encode('<meta charset="big5"><p>圖形碼</p>', 'big5').toString('base64');
    const headers = { 'Content-Type': 'text/html', 'Content-Transfer-Encoding': 'base64' };
    expect((await parseMail(Buffer.from(rawMail(headers, html)))).text).toBe('圖形碼');
  });
});

describe('HTML', () => {
  test.each([
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '<a href=" JaVa\tScript:alert(1)">a</a>',
    '<svg><style><img src=x onerror=alert(1)></style></svg>',
    '<style>@import url(https://x.test/alert); p { color: red }</style>',
    '<iframe srcdoc="<script>alert(1)</script>"></iframe>',
    '<form action="https://x.test/alert"><input name=password></form>',
    '<meta http-equiv=refresh content="0;url=https://x.test/alert"><base href="https://x.test/alert">',
    '<object data="https://x.test/alert"></object><link rel=stylesheet href="https://x.test/alert">',
    '<img src="data:image/svg+xml;base64,alert"><img src="/hrm/web/hrmserver/storage/file/alert/a">',
  ])('loses what could act: %s', async (html) => {
    const clean = await htmlOf(`<p>kept</p>${html}`);
    expect(clean).toContain('<p>kept</p>');
    expect(clean).not.toMatch(/alert|<(script|svg|iframe|form|input|meta|base|object|link)/);
  });

  test('keeps layout, and opens links apart from the console', async () => {
    const table =
      '<table><tr><td bgcolor="#333" style="padding:10px" colspan="2">合计</td></tr></table>';
    expect(await htmlOf(table)).toContain(table);
    expect(await htmlOf('<style><!-- p > b { margin: 0 } --></style>')).toContain(
      'p > b { margin: 0 }',
    );
    expect(await htmlOf('<a href="https://x.test/" target="_top">a</a>')).toContain(
      'target="_blank" href="https://x.test/" rel="noopener noreferrer"',
    );
  });

  test('plain text stays text, with its addresses as links', async () => {
    const { html } = await parseMail(
      Buffer.from(rawMail({}, '<b>a</b> 见 https://x.test/a?b=1&c=2。')),
    );
    expect(html).toContain('&lt;b&gt;a&lt;/b&gt;');
    expect(html).toContain('href="https://x.test/a?b=1&amp;c=2"');
  });

  test('a PDF that is placed like a picture stays among the attachments', async () => {
    const raw = richMail().replace('Content-Type: image/png', 'Content-Type: application/pdf');
    const { parts } = await parseMail(Buffer.from(raw));
    expect(parts.map(({ purpose }) => purpose)).toEqual(['attachment', 'attachment']);
  });

  test('deep nesting keeps its text', async () => {
    expect(await htmlOf(`${'<div>'.repeat(20_000)}deep`)).toContain('deep');
  });
});

describe('a message that cannot be read', () => {
  test('keeps its subject, and itself as an attachment', async () => {
    const body = `${'--b\r\n\r\npart\r\n'.repeat(1500)}--b--`;
    const raw = Buffer.from(rawMail({ 'Content-Type': 'multipart/mixed; boundary=b' }, body));
    const mail = await parseMail(raw);
    expect(mail).toMatchObject({
      subject: 'Hello',
      text: expect.stringContaining('cannot be shown'),
    });
    expect(mail.parts[0]?.bytes.equals(raw)).toBe(true);
  });

  test('one that ends in an empty enclosed message is still read', async () => {
    const enclosed = 'Content-Type: message/rfc822\r\nContent-Disposition: inline';
    const body = `--b\r\n\r\nSee below\r\n--b\r\n${enclosed}\r\n\r\n--b--\r\n`;
    const raw = Buffer.from(rawMail({ 'Content-Type': 'multipart/mixed; boundary=b' }, body));
    expect((await parseMail(raw)).text).toContain('See below');
    expect((await parseMail(Buffer.from(`Subject: Hello\r\n${enclosed}`))).subject).toBe('Hello');
  });

  test('one is kept as a file whose HTML would take too long to clean', async () => {
    const endless = '<b>'.repeat(800_000) + '</i>'.repeat(600_000);
    expect(await htmlOf(endless)).toContain('cannot be shown');
  });

  test('any damage to a message still gives something that can be stored', async () => {
    const whole = Buffer.from(richMail());
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 30 });
    const isStorable = async (changes: [number, number][], end: number) => {
      const raw = Buffer.from(whole);
      for (const [at, byte] of changes) raw[at] = byte;
      const { parts, ...mail } = await parseMail(raw.subarray(0, end));
      const stored = JSON.stringify([mail, parts.map(({ name, mediaType }) => [name, mediaType])]);
      expect(stored).not.toMatch(/\\u0000|\\ud[89a-f]/);
    };
    await fc.assert(fc.asyncProperty(damage, fc.nat(whole.length * 2), isStorable), {
      seed: 1,
      numRuns: 200,
    });
  });
});

describe('mail files', () => {
  const read = (file: string | Buffer) => {
    const result = splitMailFile(Buffer.from(file));
    return 'problem' in result
      ? result.problem
      : result.messages.map((raw) => raw.toString().trimEnd());
  };
  const one = rawMail({ Subject: '你好' }).trimEnd();

  test.each([
    ['as sent', one],
    ['with a byte-order mark', `\uFEFF${one}`],
    ['as UTF-16', iconv.encode(one, 'utf16')],
    ['with carriage returns alone', one.replaceAll('\n', '')],
    ['after blank lines', `\r\n\r\n${one}`],
    ['with an envelope line', `From bob@corp.test Sun Mar  1 10:00:00 2026\r\n${one}`],
  ])('an .eml %s', (_, file) => {
    expect(read(file)).toEqual([one]);
  });

  test('an mbox gives back the messages that went in, whatever their bodies say', () => {
    const line = fc.constantFrom('From here on', '>From there', 'From: me', '', 'at 10:30', '你好');
    const message = fc
      .array(line)
      .map((lines) => rawMail({}, `${lines.join('\r\n')}\r\nend`).trimEnd());
    const roundTrip = (messages: string[], envelope: string) => {
      const escaped = messages.map((text) => text.replace(/^(>*From )/gm, '>$1'));
      expect(read(escaped.map((text) => `${envelope}\r\n${text}\r\n\r\n`).join(''))).toEqual(
        messages,
      );
    };
    const envelope = fc.constantFrom(
      'From - Sun Mar 01 10:00:00 2026',
      'From -',
      'From ',
      'From a@b Sun Mar  1 10:00 2026',
    );
    fc.assert(fc.property(fc.array(message, { minLength: 1 }), envelope, roundTrip), { seed: 1 });
  });

  test.each([
    ['', 'empty'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'outlook'],
    ['PK\x03\x04', 'zip'],
    ['%PDF-1.7\nSubject: x', 'other'],
    ['name: value\nother: thing', 'other'],
  ])('anything else is named for what it is (%#)', (file, problem) => {
    expect(read(file)).toBe(problem);
  });
});
