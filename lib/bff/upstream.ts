import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { pipeline, Readable } from 'node:stream';
import { createSecureContext, rootCertificates } from 'node:tls';
import { createUnzip } from 'node:zlib';
import { CALL_TIMEOUT_MS, LINK_HEADER } from '@/lib/common/paths';
import { Refusal } from './replies';
import { portalSettings } from './settings';

export interface UpstreamRequest {
  method: string;
  /** A file host in place of the server. `path` then begins at its root. */
  origin?: string;
  /** Below the server's prefix, with the query. */
  path: string;
  headers: OutgoingHttpHeaders;
  body?: string | Readable;
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface UpstreamReply {
  status: number;
  headers: IncomingMessage['headers'];
  body: Readable;
}

// Idle connections are dropped before the 5 s after which many servers drop them, so that no call
// is written to one that is just closing.
const pool = { keepAlive: true, timeout: 4000 };
const plainAgent = new http.Agent(pool);
const secureAgents = new Map<string | undefined, https.Agent>();

/** Nothing, for Node's own choice, unless the company has a private authority. */
export function trustedAuthorities(): string[] | undefined {
  const authority = portalSettings().existing?.authority;
  return authority ? [...rootCertificates, authority] : undefined;
}

function secureAgent(): https.Agent {
  const authority = portalSettings().existing?.authority;
  const agent =
    secureAgents.get(authority) ??
    new https.Agent({ ...pool, secureContext: createSecureContext({ ca: trustedAuthorities() }) });
  secureAgents.set(authority, agent);
  return agent;
}

export function serverUrl(): string {
  const url = portalSettings().serverUrl;
  if (!url) throw new Refusal('unreachable');
  return url;
}

export function linkHeaders(): Record<string, string> {
  const { linkSecret } = portalSettings();
  return linkSecret ? { [LINK_HEADER]: linkSecret } : {};
}

/** We ask for plain bytes, but some gateways compress whatever was asked. */
function decoded(response: IncomingMessage): UpstreamReply {
  const status = response.statusCode ?? 502;
  if (!/^(gzip|deflate)$/i.test(response.headers['content-encoding'] ?? '')) {
    return { status, headers: response.headers, body: response };
  }
  const headers = { ...response.headers, 'content-length': undefined };
  return { status, headers, body: pipeline(response, createUnzip(), () => {}) };
}

function sendBody(body: UpstreamRequest['body'], outgoing: http.ClientRequest): void {
  if (!(body instanceof Readable)) return void outgoing.end(body);
  body.on('error', (error) => outgoing.destroy(error));
  // A server may refuse an upload half-way. Browsers read no reply until they have sent it all.
  outgoing.on('close', () => body.unpipe(outgoing).resume());
  body.pipe(outgoing);
}

/**
 * Resolves once the reply's headers are in. It uses `node:http`, since `fetch` gives up after 300 s
 * and keeps a streamed request in memory.
 */
export function sendUpstream(request: UpstreamRequest): Promise<UpstreamReply> {
  const { method, signal, timeoutMs = CALL_TIMEOUT_MS } = request;
  return new Promise((resolve, reject) => {
    const server = new URL(request.origin ?? serverUrl());
    const isSecure = server.protocol === 'https:';
    const outgoing = (isSecure ? https : http).request(server, {
      method,
      signal,
      path: server.pathname.replace(/\/$/, '') + request.path,
      headers: { ...request.headers, ...linkHeaders(), 'accept-encoding': 'identity' },
      agent: isSecure ? secureAgent() : plainAgent,
    });

    // The reply must begin in time. After that only silence counts, so a long download goes on.
    const giveUp = (): void => void outgoing.destroy(new Refusal('timedOut'));
    const deadline = setTimeout(giveUp, timeoutMs);
    outgoing.on('response', (response) => {
      clearTimeout(deadline);
      outgoing.setTimeout(timeoutMs, giveUp);
      resolve(decoded(response));
    });
    outgoing.on('error', (cause) => {
      clearTimeout(deadline);
      reject(cause instanceof Refusal ? cause : new Refusal('unreachable', { cause }));
    });
    sendBody(request.body, outgoing);
  });
}
