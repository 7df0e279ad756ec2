import { randomBytes } from 'node:crypto';
import { BASE_PATH } from '@/lib/common/paths';
import { finishSignOn, startSignOn, type SignOnError } from '@/lib/contract/sso';
import {
  destination,
  LOGIN_PAGE,
  readRememberedAddress,
  SIGN_ON_PATH,
  signOnErrorPage,
} from '../addresses';
import { redirectTo } from '../replies';
import { portalSettings } from '../settings';
import { completeSignIn } from '../sign-in';
import { askSignOn } from './ask-sign-on';
import { centralLoginAddress } from './central';
import { endFlowCookie, readFlow, startFlowCookies } from './flow-cookie';
import { pendingBindCookie } from './pending-bind';

function showError(error: SignOnError, cookies?: string[]): Response {
  return redirectTo(signOnErrorPage(error), cookies);
}

/** Sends the browser to the provider. */
export async function start({ url, headers }: Request): Promise<Response> {
  const { sso, central, publicUrl } = portalSettings();
  if (sso === 'none') return redirectTo(LOGIN_PAGE);
  const handedOver = new URL(url).searchParams.get('to');
  const returnTo = destination(handedOver) ?? readRememberedAddress(headers);

  // The provider returns to the public address, where a cookie set under another name is not sent.
  if (handedOver === null && headers.get('host') !== new URL(publicUrl).host) {
    return redirectTo(`${publicUrl}${SIGN_ON_PATH}/start?to=${encodeURIComponent(returnTo ?? '')}`);
  }

  const state = randomBytes(24).toString('base64url');
  if (central) {
    const cookies = await startFlowCookies(headers, { state, secrets: {}, returnTo });
    return redirectTo(centralLoginAddress(central, state), cookies);
  }
  const reply = await askSignOn(startSignOn, { state }, headers).catch(() => undefined);
  if (!reply?.data?.url) return showError(reply ? 'provider' : 'failed');
  const flow = { state, secrets: reply.data.secrets, returnTo };
  return redirectTo(reply.data.url, await startFlowCookies(headers, flow));
}

/** Takes the provider's answer to the server, which alone judges it. */
export async function callback({ url, headers }: Request): Promise<Response> {
  const { search, searchParams } = new URL(url);
  const flow = await readFlow(headers, searchParams.get('state') ?? '');
  if (!flow) return showError('expired');

  const { state, secrets } = flow;
  const returnTo = flow.returnTo ?? readRememberedAddress(headers);
  const ended = endFlowCookie(state);
  const question = { state, secrets, answer: search.slice(1) };
  const reply = await askSignOn(finishSignOn, question, headers).catch(() => undefined);
  const { signedIn, unmatched, error = 'failed' } = reply?.data ?? {};

  if (signedIn) {
    const arrival = await completeSignIn(headers, { ...signedIn, via: 'sign-on' }, returnTo);
    return redirectTo(arrival.redirect, [ended, ...arrival.cookies]);
  }
  if (unmatched) {
    const pending = await pendingBindCookie({ ...unmatched, returnTo });
    return redirectTo(`${BASE_PATH}/bind`, [ended, pending]);
  }
  return showError(error, [ended]);
}
