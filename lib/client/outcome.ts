import { Errno, type Envelope } from '@/lib/contract/errno';
import { CallError } from './call-error';
import { currentLocale } from './i18n';
import { clientMessages } from './messages';
import { notify, showMessage } from './notices';
import { followSignedOut } from './sign-out';

export interface Manner {
  /** The screen shows the server's refusal in place, so no notification repeats it. */
  quiet?: boolean;
  /** No person asked for this call: it keeps no session alive and disturbs nobody if it fails. */
  background?: boolean;
}

// Codes that only a company's existing server sends.
const LONG_NOTICE_ERRNO = 40011;
const LONG_NOTICE_MS = 120_000;
const IGNORED_ERRNO = 22041;
const PASSED_ERRNOS = [601, 602];

/** Whether the user has yet to be told of it. */
export function isPassedOn(error: CallError): boolean {
  return PASSED_ERRNOS.includes(error.errno ?? Errno.ok);
}

export function asEnvelope(body: unknown): Envelope | undefined {
  if (typeof body !== 'object' || body === null || !('errno' in body)) return undefined;
  return body.errno == null ? undefined : { ...body, errno: Number(body.errno) };
}

/**
 * Gives an envelope's data, or throws a `CallError` once the user has been told. 601 and 602 mean
 * something only to the screen that asked, so it gets the reply as it came and nothing is shown.
 */
export function openEnvelope(envelope: Envelope, { quiet, background }: Manner = {}): unknown {
  const { errno, errmsg } = envelope;
  if (errno === Errno.ok || errno === IGNORED_ERRNO) return envelope.data;

  const t = clientMessages[currentLocale()];
  if (errno === Errno.signedOut) {
    followSignedOut().catch(() => showMessage('error', t.signedOut));
    throw new CallError(t.signedOut, envelope);
  }

  const message = errmsg || t.serverError;
  if (errno === LONG_NOTICE_ERRNO) notify('error', message, { durationMs: LONG_NOTICE_MS });
  else if (!PASSED_ERRNOS.includes(errno) && !quiet && !background) notify('error', message);
  throw new CallError(message, envelope);
}

/** The error for a call that got no envelope: `cause` is the HTTP status, if there was one. */
export function transportError(
  cause: 'network' | 'timeout' | number,
  { background }: Manner = {},
): CallError {
  const t = clientMessages[currentLocale()];
  const hint = cause === 413 ? t.tooLarge : '';
  const message = typeof cause === 'number' ? t.status(cause) + hint : t[cause];
  if (!background) showMessage('error', message);
  return new CallError(message);
}
