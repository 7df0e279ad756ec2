import { CALL_TIMEOUT_MS } from '@/lib/common/paths';
import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';
import { readReply } from '@/lib/contract/read-reply';
import { asEnvelope, openEnvelope, transportError, type Manner } from './outcome';
import { flatten } from '@/lib/contract/place-fields';
import { targetOf } from './request';

export interface CallOptions extends Manner {
  signal?: AbortSignal;
}

export interface Received {
  body: Blob;
  headers: Headers;
  /** The body parsed, when it is JSON. */
  json?: unknown;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One round trip within the time limit. A failure of the transport is shown and thrown. */
export async function exchange(
  call: Call,
  request: object,
  options: CallOptions,
): Promise<Received> {
  const { url, headers, fields } = targetOf(call, request, options);
  const isForm = call.format === 'file';
  if (fields && !isForm) headers['Content-Type'] = 'application/json';
  const body = fields && (isForm ? flatten(fields) : JSON.stringify(fields));

  options.signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, CALL_TIMEOUT_MS);
  options.signal?.addEventListener('abort', abort);

  let response: Response;
  let received: Received;
  try {
    response = await fetch(url, { method: call.method, headers, body, signal: controller.signal });
    received = { body: await response.blob(), headers: response.headers };
    const isJson = !isForm || received.body.type.includes('json');
    if (isJson) received.json = parseJson(await received.body.text());
  } catch {
    options.signal?.throwIfAborted();
    throw transportError(controller.signal.aborted ? 'timeout' : 'network', options);
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', abort);
  }

  // File calls refuse with an HTTP status, and may word the cause in an envelope as well.
  const isExplained = isForm && asEnvelope(received.json)?.errno;
  if (!response.ok && !isExplained) throw transportError(response.status, options);
  return received;
}

/** Makes a call of the contract. It resolves to the reply's data, or rejects with a `CallError`. */
export async function api<C extends Call>(
  call: C,
  request: RequestOf<C>,
  options: CallOptions = {},
): Promise<ReplyOf<C>> {
  const { json } = await exchange(call, request, options);
  // A page from a gateway in place of the reply must not pass for success.
  if (json === undefined) throw transportError('network', options);
  const envelope = asEnvelope(json);
  return readReply<C['reply']>(call.reply, envelope ? openEnvelope(envelope, options) : json);
}
