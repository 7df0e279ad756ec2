import { text } from 'node:stream/consumers';
import { BACKGROUND_HEADER } from '@/lib/common/paths';
import { Errno, type Envelope } from '@/lib/contract/errno';
import type { HeaderSource } from './cookie-header';
import { credentialHeaders, type Credentials } from './credentials';
import { exchange } from './existing/exchange';
import { callerHeaders } from './proxy/request-headers';
import { maskText } from './proxy/token-mask';
import { Refusal } from './replies';
import { isRecord, parseObject } from './small-body';

/** For a question that a page or socket is kept waiting on. */
export const QUICK_TIMEOUT_MS = 10_000;

export interface Question {
  /** The headers of the request on whose behalf the portal asks. */
  caller: HeaderSource;
  session?: Credentials;
  body?: unknown;
  headers?: Record<string, string>;
  timeoutMs?: number;
}

/** Makes a call of the portal's own, and reads the whole envelope. */
export async function askServer<Data = unknown>(
  method: string,
  path: string,
  { caller, session, body, headers, timeoutMs }: Question,
): Promise<Envelope<Data>> {
  const reply = await exchange({
    method,
    path,
    timeoutMs,
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: {
      ...callerHeaders(caller),
      accept: 'application/json',
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...credentialHeaders(session),
      ...headers,
    },
  });
  const content = await text(reply.body).catch((cause: unknown) => {
    throw new Refusal('unreachable', { cause });
  });
  const envelope = parseObject(maskText(content, session));
  const errno = Number(envelope?.errno ?? NaN);
  if (Number.isNaN(errno)) throw new Refusal('badReply');
  return { ...envelope, errno };
}

/** Whose token it is, or nothing once its session has ended. Asking keeps no session alive. */
export async function userIdOf(
  session: Credentials,
  caller: HeaderSource,
): Promise<string | undefined> {
  const { errno, data } = await askServer('GET', '/sysUser', {
    caller,
    session,
    headers: { [BACKGROUND_HEADER]: '1' },
    timeoutMs: QUICK_TIMEOUT_MS,
  });
  if (errno === Errno.signedOut) return undefined;
  if (errno !== Errno.ok || !isRecord(data)) throw new Refusal('badReply');
  return String(data.id);
}
