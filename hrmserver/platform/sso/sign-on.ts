import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { BIND_MINUTES, type bindIdentity, type finishSignOn } from '@/lib/contract/sso';
import { MINUTE } from '../clock';
import type { Db } from '../database/database';
import type { Caller } from '../http/route';
import { checkPassword, confirmPasswordUnchanged } from '../identity/passwords';
import { endSessions, startSession } from '../identity/sessions';
import { SingleUseTokens } from '../identity/single-use-tokens';
import { sessions } from '../identity/tables';
import { refused, type Refusal } from '../refusal';
import { findAccountOf, linkIdentity } from './identities';
import type { Identity, ProviderLogout } from './provider';

const bindTickets = new SingleUseTokens<Identity>('sign-on-bind');

/** Signs in an identity that the provider has proved, or sets it aside to be linked. */
export function admit(
  caller: Caller,
  identity: Identity,
): Promise<z.output<typeof finishSignOn.reply>> {
  return caller.db.transaction(async (tx) => {
    const account = await findAccountOf(tx, caller, identity);
    if (!account) {
      const expiresAt = caller.clock.after(BIND_MINUTES * MINUTE);
      const ticket = await bindTickets.issue(
        tx,
        caller,
        { userId: null, data: identity },
        expiresAt,
      );
      return { unmatched: { ticket, name: identity.name } };
    }
    if (account.status !== 'active') return { error: 'disabled' };
    const token = await startSession(tx, caller, account, identity);
    return { signedIn: { token, loginName: account.loginName } };
  });
}

function ticketExpired(): Refusal {
  return refused({
    zh: '绑定已过期，请重新单点登录',
    en: 'This has expired. Use single sign-on again',
  });
}

/** A wrong password leaves the ticket good for another try. */
export async function bindByPassword(
  caller: Caller,
  { ticket, loginName, password }: z.output<typeof bindIdentity.request>,
): Promise<z.output<typeof bindIdentity.reply>> {
  if (!(await bindTickets.peek(caller.db, caller, ticket))) throw ticketExpired();
  const account = await checkPassword(caller, loginName, password);
  return caller.db.transaction(async (tx) => {
    await confirmPasswordUnchanged(tx, account);
    const identity = (await bindTickets.use(tx, caller, ticket))?.data;
    if (!identity) throw ticketExpired();
    await linkIdentity(tx, caller, identity, account, { byPassword: true });
    return {
      token: await startSession(tx, caller, account, identity),
      loginName: account.loginName,
    };
  });
}

export function endSignOnSessions(db: Db, logout: ProviderLogout): Promise<void> {
  const { issuer, subject = '', sessionId } = logout;
  const isNamed = sessionId
    ? eq(sessions.ssoSessionId, sessionId)
    : eq(sessions.ssoSubject, subject);
  return endSessions(db, eq(sessions.ssoIssuer, issuer), isNamed);
}
