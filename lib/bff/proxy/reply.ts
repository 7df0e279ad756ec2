import type { Readable } from 'node:stream';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import type { Credentials } from '../credentials';
import { ENCODING_HEADER, LENGTH_HEADER } from '../private-headers';
import { serverUrl, type UpstreamReply } from '../upstream';
import { gzipOf, isWorthCompressing, takesGzip } from './compression';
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

const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** Whatever the server says, what one person may see is never for a shared cache. */
function cacheControl(reply: UpstreamReply): string {
  const given = reply.headers['cache-control'] ?? '';
  const isPrivate = /\bprivate\b/.test(given) && !/\b(public|s-maxage)\b/.test(given);
  const caching = isPrivate ? given : 'no-store';
  return isWorthCompressing(reply) ? caching : `${caching}, no-transform`;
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
function streamOf(
  source: AsyncIterable<Buffer>,
  ...behind: Readable[]
): ReadableStream<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => behind.forEach((stream) => stream.destroy()),
  });
}

export async function relayReply(
  request: Request,
  reply: UpstreamReply,
  path: string,
  secrets?: Credentials,
): Promise<Response> {
  const { status, body } = reply;
  const headers = replyHeaders(reply, path, secrets);
  if (STATUSES_WITHOUT_BODY.includes(status)) {
    body.on('error', () => {}).resume();
    return new Response(null, { status, headers });
  }

  const masked = maskStream(body, secrets);
  const mayCompress = isWorthCompressing(reply);
  if (mayCompress) headers.set('vary', 'accept-encoding');
  if (!mayCompress || !takesGzip(request))
    return new Response(streamOf(masked, body), { status, headers });

  const gzip = await gzipOf(reply, masked);
  headers.set(ENCODING_HEADER, 'gzip');
  headers.append('cache-control', 'no-transform');
  if (Buffer.isBuffer(gzip)) {
    headers.set(LENGTH_HEADER, String(gzip.length));
    return new Response(gzip, { status, headers });
  }
  headers.delete(LENGTH_HEADER);
  return new Response(streamOf(gzip, gzip, body), { status, headers });
}
