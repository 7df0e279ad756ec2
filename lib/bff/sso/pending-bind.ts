import { BASE_PATH } from '@/lib/common/paths';
import { BIND_MINUTES } from '@/lib/contract/sso';
import { clearCookie, readCookies, setCookie, type HeaderSource } from '../cookie-header';
import { seal, unseal } from '../seal';

/** An identity that the provider has proved, and that matches no account yet. */
export interface PendingBind {
  ticket: string;
  name: string;
  returnTo?: string;
}

const COOKIE = 'HRM-SSO-BIND';
const SECONDS = BIND_MINUTES * 60;

export async function pendingBindCookie(pending: PendingBind): Promise<string> {
  return setCookie(COOKIE, await seal('bind', pending, SECONDS), SECONDS, BASE_PATH);
}

export function readPendingBind(headers: HeaderSource): Promise<PendingBind | undefined> {
  return unseal<PendingBind>('bind', readCookies(headers)[COOKIE]);
}

export function clearPendingBindCookie(): string {
  return clearCookie(COOKIE, BASE_PATH);
}
