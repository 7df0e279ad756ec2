import { sessionCookies, type Session } from '../session';
import { setPortalSettings, type PortalSettings } from '../settings';

export const ORIGIN = 'http://hr.corp.test';
export const SECRET = 'a-session-secret-of-32-characters';

export const EXISTING = {
  shown: { withheld: [], menu: {}, permissions: {} },
  calls: {},
  filePrefixes: [],
};

/** For tests that call the portal's functions directly, with no Next in between. */
export function configurePortal(changes: Partial<PortalSettings> = {}) {
  setPortalSettings({
    publicUrl: ORIGIN,
    socketPath: '/message-center/{userId}',
    cookieName: 'HRM-TOKEN',
    sso: 'none',
    demo: false,
    timeZone: 'Asia/Shanghai',
    embedOrigins: [],
    sessionSecrets: [SECRET],
    issueTrackers: new Map(),
    publicFiles: new Set(['/logo.svg']),
    ...changes,
  });
}

/** The Cookie header that a browser sends after it was given these. */
export function cookieHeader(setCookies: string[]): string {
  return setCookies
    .filter((cookie) => !cookie.includes('Max-Age=0'))
    .map((cookie) => cookie.split(';')[0])
    .join('; ');
}

export async function sealedCookie(token: string, via: Session['via'] = 'password') {
  return cookieHeader(await sessionCookies(new Headers(), { token, via }));
}
