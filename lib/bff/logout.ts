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
import { askServer, QUICK_TIMEOUT_MS, userIdOf } from './ask-server';
import { hasOurOrigin } from './origin';
import { goTo, Refusal, route } from './replies';
import { endSessionCookies, readSession, type Session } from './session';
import { portalSettings } from './settings';
import { readJsonBody } from './small-body';
import { centralLogoutAddress } from './sso/central';

type Ended = ReplyOf<typeof logoutCall>;

/** Present if the session was alive until now. The cookie goes even if the server is down. */
async function endAtServer(caller: Headers, session: Session): Promise<Ended | undefined> {
  if (portalSettings().existing) return undefined;
  const question = { caller, session, body: {}, timeoutMs: QUICK_TIMEOUT_MS };
  const reply = await askServer<Ended>('POST', '/sysUser/logout', question).catch(() => undefined);
  return reply?.errno === Errno.ok ? (reply.data ?? {}) : undefined;
}

/** A token that fails this soon after sign-on would fail again. */
const TOO_SOON_MS = 60_000;

/** Signing on needs no click, so a page that gives up on a good session would do so for ever. */
async function signInAgainAt(
  caller: Headers,
  session: Session | undefined,
  wasAlive: boolean,
): Promise<string> {
  if (session?.via === 'password') return LOGIN_PAGE;
  if (session?.startedAt !== undefined) {
    const isFresh = Date.now() - session.startedAt < TOO_SOON_MS;
    const hasEnded =
      !isFresh && (await userIdOf(session, caller).catch(() => 'unknown')) === undefined;
    if (!hasEnded) return signOnErrorPage('refused');
  }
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
    const next = await signInAgainAt(headers, session, ended !== undefined);
    return goTo(next, [...cleared, ...rememberCookies(remember)]);
  }
  // Not the sign-on start: a provider that still knows the person would sign them straight back in.
  const provider = session?.via === 'password' ? undefined : centralLogoutAddress();
  return goTo(ended?.providerLogoutUrl ?? provider ?? LOGIN_PAGE, [
    ...cleared,
    forgetAddressCookie(),
  ]);
});
