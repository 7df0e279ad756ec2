/** Sign-on at a company's central page, which sends the browser back with the tokens themselves. */
import { BASE_PATH } from '@/lib/common/paths';
import { Errno } from '@/lib/contract/errno';
import type { SignOnError } from '@/lib/contract/sso';
import { LOGIN_PAGE, readRememberedAddress, signInAddress, signOnErrorPage } from '../addresses';
import { askServer, QUICK_TIMEOUT_MS } from '../ask-server';
import { readCookies, type HeaderSource } from '../cookie-header';
import { isUsableToken, type Credentials } from '../credentials';
import { redirectTo } from '../replies';
import { portalSettings, type CentralSettings, type TokenSource } from '../settings';
import { completeSignIn } from '../sign-in';
import { isRecord } from '../small-body';
import { endFlowCookie, FLOW_SECONDS, readFlow } from './flow-cookie';

export const RETURN_PAGE = '/auth-redirect';

function withReturn(page: string, { returnParameter }: CentralSettings, path: string): string {
  const separator = page.includes('?') ? '&' : '?';
  // Added as text, since a page that routes by its fragment reads its query from there.
  return `${page}${separator}${returnParameter}=${encodeURIComponent(portalSettings().publicUrl + BASE_PATH + path)}`;
}

export function centralLoginAddress(central: CentralSettings, state: string): string {
  return withReturn(central.loginUrl, central, `${RETURN_PAGE}?state=${state}`);
}

export function centralLogoutAddress(): string | undefined {
  const { central } = portalSettings();
  return central?.logoutUrl && withReturn(central.logoutUrl, central, '/api/logout');
}

/** Such pages often add `?token=` to an address that has a query, and leave a token's `+` as it is. */
function answerIn(url: string): URLSearchParams {
  return new URLSearchParams(
    new URL(url).search.slice(1).replace(/\?/g, '&').replace(/\+/g, '%2B'),
  );
}

function credentialsIn(
  answer: URLSearchParams,
  headers: HeaderSource,
  central: CentralSettings,
): Credentials | undefined {
  const read = ({ parameter, cookie }: TokenSource): string | undefined =>
    (parameter && answer.get(parameter)) || (cookie && readCookies(headers)[cookie]) || undefined;
  const [token = '', providerToken] = [read(central.token), read(central.providerToken)];
  return isUsableToken(token + (providerToken ?? '')) ? { token, providerToken } : undefined;
}

/** Clearing the cookie ends a state in its browser. This also refuses a copy of that cookie. */
const spentUntil = new Map<string, number>();

function spend(state: string): boolean {
  for (const [old, until] of spentUntil) {
    if (until > Date.now()) break;
    spentUntil.delete(old);
  }
  if (spentUntil.has(state)) return false;
  spentUntil.set(state, Date.now() + FLOW_SECONDS * 1000);
  return true;
}

async function confirm(
  session: Credentials,
  caller: HeaderSource,
): Promise<{ loginName: string } | SignOnError> {
  const question = { caller, session, timeoutMs: QUICK_TIMEOUT_MS };
  const reply = await askServer('GET', '/sysUser', question).catch(() => undefined);
  if (!reply) return 'failed';
  const { errno, data } = reply;
  return errno === Errno.ok && isRecord(data) && data.id != null
    ? { loginName: String(data.loginName ?? '') }
    : 'refused';
}

/** Every outcome is a redirect, which takes the tokens out of the address. */
export async function finishCentralSignOn(
  { url, headers }: Request,
  central: CentralSettings,
): Promise<Response> {
  const answer = answerIn(url);
  const flow = await readFlow(headers, answer.get('state') ?? '');
  if (!flow || !spend(flow.state)) return redirectTo(signOnErrorPage('expired'));

  const ended = endFlowCookie(flow.state);
  const session = credentialsIn(answer, headers, central);
  const user = session ? await confirm(session, headers) : 'provider';
  if (!session || typeof user === 'string')
    return redirectTo(signOnErrorPage(user as SignOnError), [ended]);

  const who = { ...session, ...user, via: 'sign-on' as const, startedAt: Date.now() };
  const arrival = await completeSignIn(
    headers,
    who,
    flow.returnTo ?? readRememberedAddress(headers),
  );
  return redirectTo(arrival.redirect, [ended, ...arrival.cookies]);
}

/**
 * Where the central page returns after logout. If the person has signed in again there, it brings a
 * token. That has no state and is not taken, but signing on afresh then needs no typing.
 */
export function afterCentralLogout({ url }: Request): Response {
  const { central } = portalSettings();
  const parameters = [central?.token.parameter, central?.providerToken.parameter];
  const hasToken = parameters.some((name) => name && answerIn(url).has(name));
  return redirectTo(hasToken ? signInAddress() : LOGIN_PAGE);
}
