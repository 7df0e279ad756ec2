import { createHash } from 'node:crypto';
import { BASE_PATH } from '@/lib/common/paths';
import { SIGN_ON_PATH } from '../addresses';
import { clearCookie, readCookies, setCookie, type HeaderSource } from '../cookie-header';
import { seal, unseal } from '../seal';
import { portalSettings } from '../settings';

/** What ties the provider's answer to the browser that went there. */
export interface Flow {
  state: string;
  /** The server's own, which it needs back to check the answer. */
  secrets: Record<string, string>;
  returnTo?: string;
}

// Each flow has a cookie of its own, since a browser that reopens its tabs starts several at once.
const PREFIX = 'HRM-SSO-FLOW-';
const MAX_FLOWS = 5;
export const FLOW_SECONDS = 15 * 60;

/** A longer address would overflow the cookie once sealed; the remembered address still has it. */
const MAX_RETURN_LENGTH = 2000;

/** It must reach both the start, which clears old ones, and the place that the browser returns to. */
function cookiePath(): string {
  return portalSettings().central ? BASE_PATH : SIGN_ON_PATH;
}

function cookieName(state: string): string {
  return PREFIX + createHash('sha256').update(state).digest('hex').slice(0, 12);
}

export async function startFlowCookies(headers: HeaderSource, flow: Flow): Promise<string[]> {
  // Browsers list the oldest cookie first.
  const open = Object.keys(readCookies(headers)).filter((name) => /^HRM-SSO-FLOW-\w+$/.test(name));
  const abandoned = open.slice(0, 1 - MAX_FLOWS).map((name) => clearCookie(name, cookiePath()));
  const fits = (flow.returnTo?.length ?? 0) <= MAX_RETURN_LENGTH;
  const sealed = await seal(
    'sign-on',
    fits ? flow : { ...flow, returnTo: undefined },
    FLOW_SECONDS,
  );
  return [...abandoned, setCookie(cookieName(flow.state), sealed, FLOW_SECONDS, cookiePath())];
}

export async function readFlow(headers: HeaderSource, state: string): Promise<Flow | undefined> {
  const flow = await unseal<Flow>('sign-on', readCookies(headers)[cookieName(state)]);
  return flow?.state === state ? flow : undefined;
}

export function endFlowCookie(state: string): string {
  return clearCookie(cookieName(state), cookiePath());
}
