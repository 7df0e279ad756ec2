import { TOKEN_NAME } from '@/lib/common/paths';
import { clearCookie, readCookies, setCookie, type HeaderSource } from './cookie-header';
import { seal, unseal } from './seal';
import { portalSettings } from './settings';

export interface Session {
  token: string;
  via: 'password' | 'sign-on';
}

const HOUR = 3600;

/** The bundled server ends its own sessions. For an existing one the seal is the only limit. */
function sessionSeconds(): number {
  return portalSettings().bundled ? 7 * 24 * HOUR : 8 * HOUR;
}

// Browsers drop a cookie of over 4096 bytes, so a long seal goes on in HRM-TOKEN.1, .2 and so on.
const PIECE_LENGTH = 3600;
const PIECE_NAMES = [TOKEN_NAME, ...[1, 2, 3, 4, 5].map((index) => `${TOKEN_NAME}.${index}`)];

/** The longest token whose seal is sure to fit the pieces. */
export const MAX_TOKEN_LENGTH = 12_000;

export function readSession(headers: HeaderSource): Promise<Session | undefined> {
  const cookies = readCookies(headers);
  return unseal<Session>('session', PIECE_NAMES.map((name) => cookies[name] ?? '').join(''));
}

/** The cookies that store a session, and remove what is left of a longer one. */
export async function sessionCookies(headers: HeaderSource, session: Session): Promise<string[]> {
  const seconds = sessionSeconds();
  const sealed = await seal('session', session, seconds);
  const existing = readCookies(headers);
  return PIECE_NAMES.flatMap((name, index) => {
    const piece = sealed.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
    if (piece) return setCookie(name, piece, seconds);
    return name in existing ? clearCookie(name) : [];
  });
}

export function endSessionCookies(headers: HeaderSource): string[] {
  const existing = readCookies(headers);
  const names = PIECE_NAMES.filter((name) => name === TOKEN_NAME || name in existing);
  return names.map((name) => clearCookie(name));
}
