import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { Splitter, type MimeNode } from '@zone-eu/mailsplit';
import iconv from 'iconv-lite';

/** Chinese senders label all of GB18030 with the names of its older subsets. */
const OLD_LABEL = /(charset\s*=\s*"?|=\?)(?:gb_?2312(?:-80)?|x-gbk|gbk|cp936)(?=[\s"?;*]|$)/gi;
const META_CHARSET = /<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)/i;
const FALLBACK = 'gb18030';

type Piece = MimeNode | { type: 'data' | 'body'; value: Buffer };

/**
 * Mends what Chinese mail systems get wrong about character sets, before the parser sees it: raw
 * GBK in headers, bodies with no label, and labels that name too small a set.
 */
export async function repairCharsets(raw: Buffer): Promise<Buffer> {
  const splitter = new Splitter();
  splitter.end(raw);
  const parts: { node?: MimeNode; body: Buffer[]; after: Buffer[] }[] = [{ body: [], after: [] }];
  for await (const piece of splitter as AsyncIterable<Piece>) {
    if (piece.type === 'node') parts.push({ node: piece, body: [], after: [] });
    else parts.at(-1)?.[piece.type === 'body' ? 'body' : 'after'].push(piece.value);
  }

  const repaired: Buffer[] = [];
  for (const { node, body, after } of parts) {
    const content = Buffer.concat(body);
    // The parser would wait for ever for an enclosed message that never comes.
    if (node?.messageNode && node === parts.at(-1)?.node) node.setContentType('text/plain');
    if (node) repaired.push(await repairHeaders(node, content));
    repaired.push(content, Buffer.concat(after));
  }
  return Buffer.concat(repaired);
}

async function repairHeaders(node: MimeNode, body: Buffer): Promise<Buffer> {
  const declared = node.charset || '';
  const isUsable = iconv.encodingExists(declared) && !/ascii|utf|^gb/i.test(declared);
  // One character for each byte, so that nothing is decoded before its charset is known.
  const lines = node
    .getHeaders()
    .toString('latin1')
    .split(/(?<=\n)/);
  let headers = lines
    .map((line) => Buffer.from(line, 'latin1'))
    .map((line) =>
      iconv.decode(line, isMeantAsUtf8(line, declared) ? 'utf8' : isUsable ? declared : FALLBACK),
    )
    .join('');

  const charset = await guessUnlabelled(node, body);
  if (charset) headers = withCharset(headers, node.contentType || 'text/plain', charset);
  return Buffer.from(headers.replace(OLD_LABEL, `$1${FALLBACK}`));
}

/** Letters that few texts use: phonetic signs, accents alone, and the rarer alphabets. */
const RARE_LETTER = /[\u0180-\u02ff\u0460-\u05cf\u0700-\u07ff]/;

/** A few words of GBK can be valid UTF-8 by chance, as 应聘 is, which would then read ӦƸ. */
function isMeantAsUtf8(bytes: Buffer, declared = ''): boolean {
  if (!isUtf8(bytes)) return false;
  const couldBeGb2312 = bytes.every((byte) => byte < 0x80 || (byte > 0xa0 && byte < 0xe0));
  return !couldBeGb2312 || !(/^gb/i.test(declared) || RARE_LETTER.test(bytes.toString()));
}

async function guessUnlabelled(node: MimeNode, body: Buffer): Promise<string | undefined> {
  const isText = /^text\/(plain|html)$/.test(node.contentType || 'text/plain');
  if (!isText || node.disposition === 'attachment') return undefined;
  if (node.charset && !/ascii/i.test(node.charset)) return undefined;

  const decoder = node.getDecoder();
  decoder.end(body);
  const bytes = await buffer(decoder);
  if (isMeantAsUtf8(bytes)) return undefined;
  const named = META_CHARSET.exec(bytes.toString('latin1', 0, 4096))?.[1] ?? '';
  return iconv.encodingExists(named) && !/utf|ascii/i.test(named) ? named : FALLBACK;
}

function withCharset(headers: string, mediaType: string, charset: string): string {
  const contentType = /^content-type:.*(\r?\n[ \t].*)*/im;
  if (!contentType.test(headers))
    return `Content-Type: ${mediaType}; charset=${charset}\r\n${headers}`;
  return headers.replace(
    contentType,
    (header) => `${header.replace(/;\s*charset\s*=[^;]*|;\s*$/gi, '')}; charset=${charset}`,
  );
}
