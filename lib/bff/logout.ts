import type { ReplyOf } from '@/lib/contract/call';
import type { logout as logoutCall } from '@/lib/contract/session';
import { forgetAddressCookie, LOGIN_PAGE, rememberCookies, signInAddress } from './addresses';
import { askServer, QUICK_TIMEOUT_MS } from './ask-server';
import { hasOurOrigin } from './origin';
import { goTo, Refusal, route } from './replies';
import { endSessionCookies, readSession, type Session } from './session';
import { portalSettings } from './settings';
import { readJsonBody } from './small-body';

/** Gives the provider's logout page, if there is one. The cookie goes even if the server is down. */
async function endAtServer(caller: Headers, { token }: Session): Promise<string | undefined> {
  if (!portalSettings().bundled) return undefined;
  const question = { caller, token, body: {}, timeoutMs: QUICK_TIMEOUT_MS };
  const asking = askServer<ReplyOf<typeof logoutCall>>('POST', '/sysUser/logout', question);
  return (await asking.catch(() => undefined))?.data?.providerLogoutUrl;
}

/** With `remember`, the session was found to have ended; without, the person chose to leave. */
export const logout = route(async (request) => {
  const { headers } = request;
  if (!hasOurOrigin(headers)) throw new Refusal('crossOrigin');
  const { remember } = await readJsonBody(request);
  const session = await readSession(headers);
  const isLeaving = typeof remember !== 'string';
  const providerPage = session && (await endAtServer(headers, session));

  const cleared = endSessionCookies(headers);
  // Not the sign-on start: a provider that still knows the person would sign them straight back in.
  if (isLeaving) return goTo(providerPage ?? LOGIN_PAGE, [...cleared, forgetAddressCookie()]);
  const next = session?.via === 'password' ? LOGIN_PAGE : signInAddress();
  return goTo(next, [...cleared, ...rememberCookies(remember)]);
});
