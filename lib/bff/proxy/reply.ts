import type { Readable } from 'node:stream';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import type { Credentials } from '../credentials';
import { LENGTH_HEADER } from '../private-headers';
import { serverUrl, type UpstreamReply } from '../upstream';
import { maskStream, maskText } from './token-mask';

const PASSED_HEADERS = [
  'accept-ranges',
  'allow',
  'content-disposition',
  'content-language',
  'content-range',
  'content-type',
  'download-filename',
  'etag',
  'last-modified',
  'retry-after',
];

/** An uploaded page or SVG that is opened gets an origin of its own, and runs no script. */
const INERT_POLICY = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** These cannot run a script, and browsers' own viewers for them refuse to work in a sandbox. */
const PLAYED_BY_THE_BROWSER = /^(application\/pdf|(audio|video)\/[\w.-]+)\s*(;[^,]*)?$/i;

const MIN_COMPRESSED_BYTES = 1400;

const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** Whatever the server says, what one person may see is never for a shared cache. */
function cacheControl({ status, headers }: UpstreamReply): string {
  const given = headers['cache-control'] ?? '';
  const isPrivate = /\bprivate\b/.test(given) && !/\b(public|s-maxage)\b/.test(given);
  const caching = isPrivate ? given : 'no-store';

  // Next would compress the rest too, which takes away a file's length and falsifies its ranges.
  const isWorthCompressing =
    status === 200 &&
    headers['content-type']?.startsWith('application/json') &&
    !headers['content-disposition'] &&
    Number(headers['content-length'] ?? Infinity) > MIN_COMPRESSED_BYTES;
  return isWorthCompressing ? caching : `${caching}, no-transform`;
}

/** A redirect within the server must come back through the portal. */
function throughPortal(location: string, path: string): string {
  const server = serverUrl();
  if (!URL.canParse(location, server + path)) return location;
  const { href } = new URL(location, server + path);
  return href.startsWith(`${server}/`) ? PORTAL_API_PREFIX + href.slice(server.length) : location;
}

function replyHeaders(
  reply: UpstreamReply,
  path: string,
  secrets: Credentials | undefined,
): Headers {
  const headers = new Headers({
    'cache-control': cacheControl(reply),
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'SAMEORIGIN',
  });
  for (const name of PASSED_HEADERS) {
    const value = reply.headers[name];
    if (typeof value === 'string') headers.set(name, maskText(value, secrets));
  }
  const { location, 'content-length': length, 'content-type': type = '' } = reply.headers;
  if (location) headers.set('location', throughPortal(maskText(location, secrets), path));
  if (length) headers.set(LENGTH_HEADER, length);
  if (!PLAYED_BY_THE_BROWSER.test(type)) headers.set('content-security-policy', INERT_POLICY);
  return headers;
}

/** Reads from the server only as fast as the browser does. */
function streamOf(body: Readable, secrets: Credentials | undefined): ReadableStream<Uint8Array> {
  const chunks = maskStream(body, secrets);
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void body.destroy(),
  });
}

export function relayReply(reply: UpstreamReply, path: string, secrets?: Credentials): Response {
  const init = { status: reply.status, headers: replyHeaders(reply, path, secrets) };
  if (!STATUSES_WITHOUT_BODY.includes(reply.status)) {
    return new Response(streamOf(reply.body, secrets), init);
  }
  reply.body.on('error', () => {}).resume();
  return new Response(null, init);
}
