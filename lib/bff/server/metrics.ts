import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { portalSettings } from '../settings';
import { sendUpstream } from '../upstream';

const TIMEOUT_MS = 10_000;

/** The bundled server checks the token. A company's own server is never asked. */
export async function relayMetrics(
  { headers }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (portalSettings().existing) return void response.writeHead(404).end();
  const asked = { method: 'GET', path: '/metrics', timeoutMs: TIMEOUT_MS };
  const reply = await sendUpstream({
    ...asked,
    headers: { authorization: headers.authorization ?? '' },
  }).catch(() => undefined);
  if (!reply) return void response.writeHead(503).end();
  const type = reply.headers['content-type'] ?? 'text/plain';
  await pipeline(
    reply.body,
    response.writeHead(reply.status, { 'content-type': type, 'cache-control': 'no-store' }),
  );
}
