import type { ReplyOf } from '@/lib/contract/call';
import { Errno } from '@/lib/contract/errno';
import type { logout as logoutCall } from '@/lib/contract/session';
import {
  forgetAddressCookie,
  LOGIN_PAGE,
  rememberCookies,
  signInAddress,
  signOnErrorPage,
} from './addresses';
import { askServer, QUICK_TIMEOUT_MS } from './ask-server';
import { hasOurOrigin } from './origin';
import { goTo, Refusal, route } from './replies';
import { endSessionCookies, readSession, type Session } from './session';
import { portalSettings } from './settings';
import { readJsonBody } from './small-body';

type Ended = ReplyOf<typeof logoutCall>;

/** Present if the session was alive until now. The cookie goes even if the server is down. */
async function endAtServer(caller: Headers, { token }: Session): Promise<Ended | undefined> {
  if (!portalSettings().bundled) return undefined;
  const question = { caller, token, body: {}, timeoutMs: QUICK_TIMEOUT_MS };
  const reply = await askServer<Ended>('POST', '/sysUser/logout', question).catch(() => undefined);
  return reply?.errno === Errno.ok ? (reply.data ?? {}) : undefined;
}

function signInAgainAt(session: Session | undefined, wasAlive: boolean): string {
  if (session?.via === 'password') return LOGIN_PAGE;
  // The page gave up on a good session. Signing on needs no click, so it would do so for ever.
  return wasAlive ? signOnErrorPage('failed') : signInAddress();
}

/** With `remember`, a page could not go on with the session; without, the person chose to leave. */
export const logout = route(async (request) => {
  const { headers } = request;
  if (!hasOurOrigin(headers)) throw new Refusal('crossOrigin');
  const { remember } = await readJsonBody(request);
  const session = await readSession(headers);
  const ended = session && (await endAtServer(headers, session));
  const cleared = endSessionCookies(headers);

  if (typeof remember === 'string') {
    const next = signInAgainAt(session, ended !== undefined);
    return goTo(next, [...cleared, ...rememberCookies(remember)]);
  }
  // Not the sign-on start: a provider that still knows the person would sign them straight back in.
  return goTo(ended?.providerLogoutUrl ?? LOGIN_PAGE, [...cleared, forgetAddressCookie()]);
});
