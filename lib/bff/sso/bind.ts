import { Errno } from '@/lib/contract/errno';
import { bindIdentity } from '@/lib/contract/sso';
import { hasOurOrigin } from '../origin';
import { envelopeReply, goTo, Refusal, route } from '../replies';
import { completeSignIn } from '../sign-in';
import { readJsonBody } from '../small-body';
import { askSignOn } from './ask-sign-on';
import { clearPendingBindCookie, readPendingBind } from './pending-bind';

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** Links the waiting identity to the account whose password is given, and signs in. */
export const bind = route(async (request) => {
  const { headers } = request;
  if (!hasOurOrigin(headers)) throw new Refusal('crossOrigin');
  const { loginName, password } = await readJsonBody(request);
  const pending = await readPendingBind(headers);
  if (!pending) throw new Refusal('bindExpired');

  const reply = await askSignOn(
    bindIdentity,
    { ticket: pending.ticket, loginName: textOf(loginName), password: textOf(password) },
    headers,
  );
  if (reply.errno !== Errno.ok || !reply.data) return envelopeReply(reply);

  const arrival = await completeSignIn(
    headers,
    { ...reply.data, via: 'sign-on' },
    pending.returnTo,
  );
  return goTo(arrival.redirect, [clearPendingBindCookie(), ...arrival.cookies]);
});
