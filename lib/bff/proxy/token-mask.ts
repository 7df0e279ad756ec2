/** A server may echo the token, in a log record or an error page. It is starred out in passing. */
import type { Credentials } from '../credentials';

/** A shorter token would turn up in files by chance, and masking it would damage them. */
const MIN_TOKEN_LENGTH = 8;

/** The token as it is, and as an address or the common JSON writers would spell it. */
function spellingsOf(token: string | undefined): string[] {
  if (!token || token.length < MIN_TOKEN_LENGTH) return [];
  const json = JSON.stringify(token).slice(1, -1);
  const escaped = [json, json.replaceAll('/', '\\/'), json.replaceAll('=', '\\u003d')];
  return [...new Set([token, encodeURIComponent(token), ...escaped])];
}

function spellings(secrets: Credentials | undefined): string[] {
  return [secrets?.token, secrets?.providerToken].flatMap(spellingsOf);
}

export function maskText(text: string, secrets: Credentials | undefined): string {
  return spellings(secrets).reduce(
    (masked, spelling) => masked.replaceAll(spelling, '*'.repeat(spelling.length)),
    text,
  );
}

function maskInPlace(bytes: Buffer, needle: Buffer): void {
  for (let at = bytes.indexOf(needle); at >= 0; at = bytes.indexOf(needle, at + needle.length)) {
    bytes.fill('*', at, at + needle.length);
  }
}

/** How many bytes at the end could be the beginning of the needle. */
function unfinishedLength(bytes: Buffer, needle: Buffer): number {
  for (let length = Math.min(needle.length - 1, bytes.length); length > 0; length--) {
    const start = bytes.length - length;
    if (bytes[start] === needle[0] && needle.compare(bytes, start, bytes.length, 0, length) === 0) {
      return length;
    }
  }
  return 0;
}

/** Keeps the length, so that Content-Length and ranges stay true. */
export async function* maskStream(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  secrets: Credentials | undefined,
): AsyncGenerator<Buffer> {
  const needles = spellings(secrets).map((spelling) => Buffer.from(spelling));
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = held.length ? Buffer.concat([held, chunk]) : chunk;
    for (const needle of needles) maskInPlace(bytes, needle);
    const end = bytes.length - Math.max(0, ...needles.map((n) => unfinishedLength(bytes, n)));
    held = bytes.subarray(end);
    if (end > 0) yield bytes.subarray(0, end);
  }
  if (held.length) yield held;
}
