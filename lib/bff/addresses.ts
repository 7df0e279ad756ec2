import { BASE_PATH } from '@/lib/common/paths';
import type { SignOnError } from '@/lib/contract/sso';
import { clearCookie, readCookies, setCookie, type HeaderSource } from './cookie-header';
import { portalSettings } from './settings';

/** The console takes each person from here to their own first screen. */
export const START_PAGE = `${BASE_PATH}/`;
export const LOGIN_PAGE = `${BASE_PATH}/login`;
export const SIGN_ON_PATH = `${BASE_PATH}/api/sso`;

const JUMP_COOKIE = 'HRM-JUMP-URL';
const JUMP_SECONDS = 120;
const MAX_ENCODED_LENGTH = 3600;

/** Calls, and steps of signing in: nobody wants to come back to one. */
const NOT_A_DESTINATION = /^\/(api|hrmserver|_next|login|auth-redirect|bind)(\/|$)|^\/?$/i;

/** Where a signed-out visitor is sent. */
export function signInAddress(): string {
  return portalSettings().sso === 'none' ? LOGIN_PAGE : `${SIGN_ON_PATH}/start`;
}

/** Every failed sign-on ends here, on a page that waits for the person, so that none can loop. */
export function signOnErrorPage(error: SignOnError): string {
  return `${BASE_PATH}/auth-redirect?error=${error}`;
}

/** The address, with the base path, if it is a page of this app. It may come with or without. */
export function destination(address: string | null | undefined): string | undefined {
  if (!address || !/^\/(?![/\\])/.test(address)) return undefined;
  const hasBase =
    address.startsWith(BASE_PATH) && /^([/?#]|$)/.test(address.slice(BASE_PATH.length));
  const url = new URL(`http://portal${hasBase ? '' : BASE_PATH}${address}`);
  if (!url.pathname.startsWith(`${BASE_PATH}/`) || url.pathname.includes('//')) return undefined;
  if (NOT_A_DESTINATION.test(url.pathname.slice(BASE_PATH.length))) return undefined;
  const result = url.pathname + url.search + url.hash;
  return encodeURIComponent(result).length <= MAX_ENCODED_LENGTH ? result : undefined;
}

export function readRememberedAddress(headers: HeaderSource): string | undefined {
  return destination(readCookies(headers)[JUMP_COOKIE]);
}

export function rememberCookies(address: string | undefined): string[] {
  const checked = destination(address);
  return checked ? [setCookie(JUMP_COOKIE, checked, JUMP_SECONDS)] : [];
}

export function forgetAddressCookie(): string {
  return clearCookie(JUMP_COOKIE);
}
