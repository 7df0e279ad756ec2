import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { REMOTE_FILES } from '@/lib/common/remote-files';
import { credentialHeaders, type Credentials } from '../credentials';
import { exchange } from '../existing/exchange';
import { relayRemoteFile } from '../existing/remote-file';
import { hasOurOrigin, isFromAnotherSite } from '../origin';
import { CALL_TARGET_HEADER } from '../private-headers';
import { Refusal, route } from '../replies';
import { readSession } from '../session';
import { portalSettings } from '../settings';
import { readJsonBody } from '../small-body';
import type { UpstreamRequest } from '../upstream';
import { callTarget, parseCallPath, type CallPath } from './call-path';
import {
  isAccessLog,
  isDeletingDownload,
  isLogin,
  isRead,
  isSignOnCall,
  isStoredFile,
  needsSession,
} from './call-rules';
import { login } from './login';
import { relayReply } from './reply';
import { forwardedHeaders } from './request-headers';

type Payload = Pick<UpstreamRequest, 'body' | 'headers'>;

function readCallPath(request: Request): CallPath {
  const url = new URL(request.url);
  const target = request.headers.get(CALL_TARGET_HEADER) ?? callTarget(url.pathname + url.search);
  const call = target === undefined ? undefined : parseCallPath(target);
  if (!call) throw new Refusal('badPath');
  return call;
}

function isCrossOrigin({ method, headers }: Request, call: CallPath): boolean {
  if (!isRead(method)) return !hasOurOrigin(headers);
  return isDeletingDownload(call) && isFromAnotherSite(headers);
}

function streamedPayload({ method, headers, body }: Request): Payload {
  const length = headers.get('content-length');
  if (!body || isRead(method) || (!length && !headers.has('transfer-encoding'))) {
    return { headers: {} };
  }
  return {
    body: Readable.fromWeb(body as ReadableStream),
    // Unless told, Node frames no body of a DELETE, and the server would read it as a new request.
    headers: length ? { 'content-length': length } : { 'transfer-encoding': 'chunked' },
  };
}

/** An existing server expects the token in its access records, and the browser has none to send. */
async function accessLogPayload(request: Request, token: string): Promise<Payload> {
  const body = JSON.stringify({ ...(await readJsonBody(request)), token });
  return { body, headers: { 'content-type': 'application/json' } };
}

async function forward(request: Request, call: CallPath, session?: Credentials): Promise<Response> {
  const { method, signal } = request;
  const payload =
    session && portalSettings().existing && isAccessLog(method, call)
      ? await accessLogPayload(request, session.token)
      : streamedPayload(request);
  const reply = await exchange({
    method,
    signal,
    path: call.path + call.query,
    body: payload.body,
    headers: {
      ...forwardedHeaders(request.headers),
      ...payload.headers,
      ...credentialHeaders(session),
    },
  });
  return relayReply(request, reply, call.path, session);
}

/** Carries a call to the server, with the token from the sealed cookie. */
export const proxy = route(async (request) => {
  const call = readCallPath(request);
  if (isCrossOrigin(request, call)) throw new Refusal('crossOrigin');
  if (isLogin(call) && request.method === 'POST') return login(request);
  if (isLogin(call) || isSignOnCall(call)) throw new Refusal('noSuchCall');

  const session = await readSession(request.headers);
  if (!session && needsSession(request.method, call)) {
    return new Refusal('signedOut').toResponse(request.headers, isStoredFile(call) ? 401 : 200);
  }
  if (session && call.path.startsWith(REMOTE_FILES)) return relayRemoteFile(request, call, session);
  return forward(request, call, session);
});
