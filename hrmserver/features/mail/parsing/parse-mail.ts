import { simpleParser, type AddressObject, type Attachment, type ParsedMail } from 'mailparser';
import { extension } from 'mime-types';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { cleanFileName } from '@/hrmserver/platform/storage/file-names';
import { fileUrl, mediaTypeOf } from '@/hrmserver/platform/storage/files';
import { MB } from '@/lib/common/file-size';
import type { Correspondent } from '../tables';
import { textAsHtml, visibleText } from './html-text';
import { repairCharsets } from './repair-charsets';
import { sanitise } from './sanitise';
import { withinTime } from './time-limit';

export interface MailPart {
  /** Chosen here, because the HTML already points at it. */
  key: string;
  name: string;
  mediaType: string;
  purpose: 'attachment' | 'inline';
  bytes: Buffer;
}

export interface ReadMail {
  messageId: string;
  ancestors: string[];
  from: Correspondent;
  replyTo: Correspondent[];
  to: Correspondent[];
  cc: Correspondent[];
  subject: string;
  date?: Date;
  /** Sanitised. */
  html: string;
  text: string;
  parts: MailPart[];
}

/** Above the 50 MB that the large providers accept. */
export const LARGEST_MAIL = 70 * MB;
const LONGEST_BODY = 5 * MB;
const LONGEST_HEADER = 2000;
const MOST_ANCESTORS = 50;
const MOST_CORRESPONDENTS = 1000;

/** A table as long as the longest body needs half of this. Badly nested tags need far more. */
const CLEANING_LIMIT_MS = 6000;

const PARSER_OPTIONS = {
  keepCidLinks: true,
  skipHtmlToText: true,
  skipTextLinks: true,
  checksumAlgo: false,
} as const;

/** Mail programs also place PDFs and TIFFs in the text, where no browser would show them. */
const NOT_A_WEB_PICTURE = /^(?!image\/(png|jpeg|gif|webp|bmp|avif)$|application\/octet-stream$)/;

const UNREADABLE =
  '这封邮件无法显示，原件见附件。\nThis message cannot be shown; the original is attached.';

/** Never fails: a message that cannot be read keeps what headers it can, and itself as a file. */
export async function parseMail(raw: Buffer): Promise<ReadMail> {
  try {
    const mail = await simpleParser(await repairCharsets(raw), PARSER_OPTIONS);
    return { ...readHeaders(mail), ...withinTime(CLEANING_LIMIT_MS, () => readBody(mail)) };
  } catch {
    const original = { name: 'original.eml', mediaType: 'message/rfc822', bytes: raw };
    const parts = [{ ...original, key: randomKey(), purpose: 'attachment' as const }];
    return { ...(await withNotice(raw, UNREADABLE)), parts };
  }
}

/** The headers of a message, with this notice in place of its body. */
export async function withNotice(raw: Buffer, notice: string): Promise<ReadMail> {
  const start = raw.subarray(0, 256 * 1024);
  const headerBlock = start.subarray(0, /\r?\n\r?\n|$/.exec(start.toString('latin1'))?.index);
  const mail = await repairCharsets(headerBlock)
    .then((headers) => simpleParser(headers, PARSER_OPTIONS))
    .catch(() => undefined);
  return { ...readHeaders(mail), html: textAsHtml(notice), text: notice, parts: [] };
}

function readHeaders(mail?: ParsedMail): Omit<ReadMail, 'html' | 'text' | 'parts'> {
  const before = messageIdsIn([mail?.references ?? [], mail?.inReplyTo ?? []].flat().join(' '));
  const year = mail?.date?.getUTCFullYear() ?? NaN;
  return {
    messageId: messageIdsIn(mail?.messageId ?? '')[0] ?? '',
    ancestors: [...new Set(before)].slice(-MOST_ANCESTORS),
    from: correspondents(mail?.from)[0] ?? { name: '', address: '' },
    replyTo: correspondents(mail?.replyTo),
    to: correspondents(mail?.to),
    cc: correspondents(mail?.cc),
    subject: oneLine(mail?.subject),
    date: year > 1970 && year < 9999 ? mail?.date : undefined,
  };
}

function messageIdsIn(header: string): string[] {
  return header.match(/<[!-;=?-~]{1,900}>/g) ?? [];
}

function correspondents(header: AddressObject | AddressObject[] | undefined): Correspondent[] {
  return [header ?? []]
    .flat()
    .flatMap(({ value }) => value.flatMap((entry) => entry.group ?? entry))
    .slice(0, MOST_CORRESPONDENTS)
    .map(({ name, address }) => ({ name: oneLine(name), address: oneLine(address) }))
    .filter(({ name, address }) => name || address);
}

function oneLine(text = ''): string {
  return storable(text.slice(0, LONGEST_HEADER).replace(/\p{Cc}+/gu, ' ')).trim();
}

export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '');
}

function readBody(mail: ParsedMail): Pick<ReadMail, 'html' | 'text' | 'parts'> {
  const source = mail.html || textAsHtml(mail.text ?? '');
  // Pictures written into the HTML cost little to pass through, however large.
  if (source.replace(/base64,[\w+/=]*/g, '').length > LONGEST_BODY) throw new Error('Too long');

  const parts = mail.attachments.map(partOf);
  const html = sanitise(storable(source), {
    keepStyleSheets: true,
    resolvePicture(address) {
      const part = parts[mail.attachments.findIndex((found) => isAt(found, address))];
      if (!part || NOT_A_WEB_PICTURE.test(part.mediaType)) return undefined;
      part.purpose = 'inline';
      return fileUrl(part);
    },
  });
  return { html: storable(html), text: storable(visibleText(html)), parts };
}

function isAt({ cid }: Attachment, address: string): boolean {
  if (!cid || !/^cid:/i.test(address)) return false;
  const wanted = address.slice('cid:'.length).toLowerCase();
  return [cid, encodeURIComponent(storable(cid))].some((form) => form.toLowerCase() === wanted);
}

function partOf({ filename, contentType, content }: Attachment, at: number): MailPart {
  const name = cleanFileName(filename ?? `attachment-${at + 1}.${extension(contentType) || 'bin'}`);
  const isTelling =
    /^[\w.+-]+\/[\w.+-]+$/.test(contentType) && !contentType.endsWith('/octet-stream');
  const mediaType = isTelling
    ? contentType.replace(/^image\/p?jpe?g$/, 'image/jpeg')
    : mediaTypeOf(name);
  return { key: randomKey(), name, mediaType, purpose: 'attachment', bytes: content };
}
