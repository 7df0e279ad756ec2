import iconv from 'iconv-lite';

const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);
const OUTLOOK_MSG = Buffer.from([0xd0, 0xcf, 0x11, 0xe0]);
const ZIP = Buffer.from('PK\x03\x04', 'latin1');

const HEADER_LINE = /^[!-9;-~]+[ \t]*:/;
const MAIL_HEADER =
  /^(from|to|subject|date|message-id|received|mime-version|content-type)[ \t]*:/im;

/** `From sender date`, as mail programs write it, and followed by a header. */
const SEPARATOR = /(?:^|\n)From [^\n]*(?:\d\d:\d\d[^\n]*|(?<=From -?)\r?)\n(?=>?[!-9;-~]+[ \t]*:)/g;

export type MailFile = { messages: Buffer[] } | { problem: 'empty' | 'outlook' | 'zip' | 'other' };

/** The messages of an .eml or mbox file, told apart by content and not by name. */
export function splitMailFile(file: Buffer): MailFile {
  if (startsWith(file, OUTLOOK_MSG)) return { problem: 'outlook' };
  if (startsWith(file, ZIP)) return { problem: 'zip' };
  // One character for each byte, so that 8-bit mail comes out as it went in.
  const text = withLineFeeds(undoEditor(file).toString('latin1')).replace(/^[ \t\r\n]+/, '');
  if (text === '') return { problem: 'empty' };

  const isMbox = /^From (?!\s*:)/.test(text);
  const messages = isMbox ? splitMbox(text) : [text];
  if (!messages[0] || !looksLikeMail(messages[0])) return { problem: 'other' };
  return { messages: messages.map((message) => Buffer.from(message, 'latin1')) };
}

function startsWith(file: Buffer, mark: Buffer): boolean {
  return file.subarray(0, mark.length).equals(mark);
}

/** Notepad and PowerShell add a byte-order mark, or save as UTF-16. */
function undoEditor(file: Buffer): Buffer {
  if (startsWith(file, UTF8_MARK)) return file.subarray(UTF8_MARK.length);
  const mark = file.length >= 2 ? file.readUInt16BE() : 0;
  return mark === 0xfffe || mark === 0xfeff ? Buffer.from(iconv.decode(file, 'utf16')) : file;
}

/** Old Mac mail programs end lines with a carriage return alone. */
function withLineFeeds(text: string): string {
  return text.includes('\n') ? text : text.replaceAll('\r', '\r\n');
}

function splitMbox(text: string): string[] {
  const afterFirstLine = text.slice(text.indexOf('\n') + 1);
  return afterFirstLine
    .split(SEPARATOR)
    .filter((message) => message.trim() !== '')
    .map((message) => message.replace(/^>(>*From )/gm, '$1'));
}

function looksLikeMail(message: string): boolean {
  const headers = message.slice(0, 256 * 1024).split(/\r?\n\r?\n/)[0] ?? '';
  return HEADER_LINE.test(headers) && MAIL_HEADER.test(headers);
}
