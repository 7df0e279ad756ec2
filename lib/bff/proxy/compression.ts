/** Next compresses only what comes through its router, which calls do not. */
import { pipeline, type Readable } from 'node:stream';
import { createGzip, gzipSync } from 'node:zlib';
import { CALL_TARGET_HEADER } from '../private-headers';
import { Refusal } from '../replies';
import type { UpstreamReply } from '../upstream';

const MIN_COMPRESSED_BYTES = 1400;

/** Up to this, compressing takes about a millisecond, and less work than handing it to a thread. */
const MAX_WHOLE_BYTES = 128 * 1024;

/** The quickest level already takes most of the bytes out of JSON. */
const OPTIONS = { level: 1 };

/** A weight of 0 refuses it. */
const GZIP_OFFER = /^gzip(;q=(1|0\.0*[1-9])[\d.]*)?$/i;

const lengthOf = ({ headers }: UpstreamReply): number =>
  Number(headers['content-length'] ?? Infinity);

/** Compressing anything else would take away a file's length and falsify its ranges. */
export function isWorthCompressing(reply: UpstreamReply): boolean {
  const { status, headers } = reply;
  return (
    status === 200 &&
    Boolean(headers['content-type']?.startsWith('application/json')) &&
    !headers['content-disposition'] &&
    lengthOf(reply) > MIN_COMPRESSED_BYTES
  );
}

export function takesGzip({ method, headers }: Request): boolean {
  // Only our Node server puts back the header that says so.
  if (!headers.has(CALL_TARGET_HEADER)) return false;
  const offers = (headers.get('accept-encoding') ?? '').split(',');
  return method !== 'HEAD' && offers.some((offer) => GZIP_OFFER.test(offer.replaceAll(' ', '')));
}

/** The `chunks` of this reply: whole if it is of a usual size, and otherwise as a stream. */
export async function gzipOf(
  reply: UpstreamReply,
  chunks: AsyncIterable<Buffer>,
): Promise<Buffer<ArrayBuffer> | Readable> {
  // A failure reaches whoever reads from the stream.
  if (lengthOf(reply) > MAX_WHOLE_BYTES) return pipeline(chunks, createGzip(OPTIONS), () => {});
  const parts: Buffer[] = [];
  try {
    for await (const part of chunks) parts.push(part);
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal('unreachable', { cause });
  }
  return gzipSync(Buffer.concat(parts), OPTIONS);
}
