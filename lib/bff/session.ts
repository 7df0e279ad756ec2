import { clearCookie, readCookies, setCookie, type HeaderSource } from './cookie-header';
import type { Credentials } from './credentials';
import { seal, unseal } from './seal';
import { portalSettings } from './settings';

export interface Session extends Credentials {
  via: 'password' | 'sign-on';
  /** When a central page's token was taken, in milliseconds. */
  startedAt?: number;
}

const HOUR = 3600;

/** The bundled server ends its own sessions. For an existing one the seal is the only limit. */
function sessionSeconds(): number {
  return portalSettings().existing ? 8 * HOUR : 7 * 24 * HOUR;
}

// Browsers drop a cookie of over 4096 bytes, so a long seal goes on in HRM-TOKEN.1, .2 and so on.
const PIECE_LENGTH = 3600;

function pieceNames(): string[] {
  const { cookieName } = portalSettings();
  return [cookieName, ...[1, 2, 3, 4, 5].map((index) => `${cookieName}.${index}`)];
}

export function readSession(headers: HeaderSource): Promise<Session | undefined> {
  const cookies = readCookies(headers);
  return unseal<Session>(
    'session',
    pieceNames()
      .map((name) => cookies[name] ?? '')
      .join(''),
  );
}

/** The cookies that store a session, and remove what is left of a longer one. */
export async function sessionCookies(headers: HeaderSource, session: Session): Promise<string[]> {
  const seconds = sessionSeconds();
  const sealed = await seal('session', session, seconds);
  const existing = readCookies(headers);
  return pieceNames().flatMap((name, index) => {
    const piece = sealed.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
    if (piece) return setCookie(name, piece, seconds);
    return name in existing ? clearCookie(name) : [];
  });
}

export function endSessionCookies(headers: HeaderSource): string[] {
  const existing = readCookies(headers);
  const names = pieceNames().filter((name, index) => index === 0 || name in existing);
  return names.map((name) => clearCookie(name));
}
