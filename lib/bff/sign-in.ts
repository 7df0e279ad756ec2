import { forgetAddressCookie, START_PAGE } from './addresses';
import { readCookies, setCookie, type HeaderSource } from './cookie-header';
import { sessionCookies, type Session } from './session';
import { portalSettings } from './settings';

const LOGIN_NAME_COOKIE = 'HRM-OLD-LOGIN-NAME';
const LOGIN_NAME_SECONDS = 180 * 24 * 3600;

export interface Arrival {
  redirect: string;
  cookies: string[];
}

/** The last step of every way of signing in: the cookies to set, and where to go. */
export async function completeSignIn(
  headers: HeaderSource,
  who: Session & { loginName: string },
  returnTo: string | undefined,
): Promise<Arrival> {
  const { loginName, ...session } = who;
  const tracker = portalSettings().issueTrackers.get(loginName.toLowerCase());
  return {
    redirect: tracker ?? returnTo ?? START_PAGE,
    cookies: [
      ...(await sessionCookies(headers, session)),
      setCookie(LOGIN_NAME_COOKIE, loginName, LOGIN_NAME_SECONDS),
      forgetAddressCookie(),
    ],
  };
}

export function readLastLoginName(headers: HeaderSource): string | undefined {
  return readCookies(headers)[LOGIN_NAME_COOKIE] || undefined;
}
