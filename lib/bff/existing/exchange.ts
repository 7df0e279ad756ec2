import { Readable } from 'node:stream';
import { MB } from '@/lib/common/file-size';
import { Refusal } from '../replies';
import { portalSettings } from '../settings';
import { sendUpstream, type UpstreamReply, type UpstreamRequest } from '../upstream';
import { bodyIn, dialectOf, queryIn, replyFrom, type Dialect } from './dialects';
import { mapCall, mappingOf } from './map-call';
import { outwards, replyForBrowser, requestForServer } from './translate-json';

/** Enough for a mail whose pictures are written into its text. */
const MAX_JSON_BYTES = 64 * MB;

const isJson = (type: unknown): boolean =>
  /^application\/json\s*(;\s*charset="?utf-?8"?)?$/i.test(String(type));

async function readWhole(body: Readable, tooLarge: Refusal): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    size += (chunk as Buffer).length;
    if (size > MAX_JSON_BYTES) throw tooLarge;
    chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks).toString();
}

function withOwnAddresses(search: string): string {
  return search.replace(/=[^&]*remote[^&]*/g, (pair) => {
    const value = new URLSearchParams(`v${pair}`).get('v') ?? '';
    return `=${encodeURIComponent(outwards(value))}`;
  });
}

async function translateRequest(
  request: UpstreamRequest,
  dialect?: Dialect,
): Promise<UpstreamRequest> {
  const [path = '', ...rest] = request.path.split('?');
  const mapping = mappingOf(request.method, path);
  if (!mapping && !dialect && portalSettings().existing?.filePrefixes.length === 0) return request;

  const { body } = request;
  const {
    'content-length': _length,
    'transfer-encoding': _framing,
    'content-type': type,
    ...headers
  } = request.headers;
  const search = queryIn(dialect, withOwnAddresses(rest.join('?')));
  const own = { method: request.method, path: search ? `${path}?${search}` : path };
  if (!mapping && !(body && isJson(type))) return { ...request, ...own };

  const text = body instanceof Readable ? await readWhole(body, new Refusal('tooLarge')) : body;
  const given = text ? bodyIn(dialect, requestForServer(text)) : undefined;
  const { json, ...route } = mapping ? mapCall(mapping, search, given) : { ...own, json: given };
  const framing = json && {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(json),
  };
  return { ...request, ...route, body: json, headers: { ...headers, ...framing } };
}

async function translateReply(reply: UpstreamReply, dialect?: Dialect): Promise<UpstreamReply> {
  const { status, headers } = reply;
  if (status !== 200 || !isJson(headers['content-type']) || headers['content-disposition'])
    return reply;
  const text = await readWhole(reply.body, new Refusal('badReply')).catch((cause: unknown) => {
    reply.body.destroy();
    throw cause instanceof Refusal ? cause : new Refusal('unreachable', { cause });
  });
  const bytes = Buffer.from(replyFrom(dialect, replyForBrowser(text)));
  return {
    status,
    headers: { ...headers, 'content-length': String(bytes.length) },
    body: Readable.from([bytes]),
  };
}

/** Makes a call. For an existing server, its paths, names, files and long ids are translated. */
export async function exchange(request: UpstreamRequest): Promise<UpstreamReply> {
  if (!portalSettings().existing) return sendUpstream(request);
  const dialect = dialectOf(request.path.split('?')[0] ?? '');
  const reply = await sendUpstream(await translateRequest(request, dialect));
  return request.method === 'HEAD' ? reply : translateReply(reply, dialect);
}
