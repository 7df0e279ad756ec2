import { and, eq, type SQL } from 'drizzle-orm';
import { isFirstUser } from '@/lib/common/permissions';
import { audit, type AuditAction } from '../audit/audit';
import type { Tx } from '../database/database';
import type { Caller } from '../http/route';
import { hasLoginName, type Account } from '../identity/passwords';
import { endSessions } from '../identity/sessions';
import { sessions, ssoIdentities, users } from '../identity/tables';
import type { Identity } from './provider';

export const identityLinkedAction: AuditAction = {
  name: 'sso.link',
  label: { zh: '绑定单点登录身份', en: 'Linked a sign-on identity' },
  fields: { subject: { zh: '身份标识', en: 'Subject' } },
};

function isLinkOf(account: Account, { issuer }: Identity): SQL | undefined {
  return and(eq(ssoIdentities.userId, account.id), eq(ssoIdentities.issuer, issuer));
}

async function findLinkedAccount(tx: Tx, identity: Identity): Promise<Account | undefined> {
  const [found] = await tx
    .select({ account: users })
    .from(ssoIdentities)
    .innerJoin(users, eq(users.id, ssoIdentities.userId))
    .where(
      and(eq(ssoIdentities.issuer, identity.issuer), eq(ssoIdentities.subject, identity.subject)),
    );
  return found?.account;
}

/** An account has one identity at a provider, so an earlier one is unlinked and signed out. */
export async function linkIdentity(
  tx: Tx,
  caller: Caller,
  identity: Identity,
  account: Account,
  { byPassword = false } = {},
): Promise<void> {
  const { issuer, subject } = identity;
  const [earlier] = await tx.delete(ssoIdentities).where(isLinkOf(account, identity)).returning();
  if (earlier) {
    await endSessions(tx, eq(sessions.ssoIssuer, issuer), eq(sessions.ssoSubject, earlier.subject));
  }
  await tx
    .insert(ssoIdentities)
    .values({ issuer, subject, userId: account.id, byPassword, createdAt: caller.clock.now() })
    .onConflictDoUpdate({
      target: [ssoIdentities.issuer, ssoIdentities.subject],
      set: { userId: account.id, byPassword },
    });
  await audit(tx, { ...caller, user: account }, identityLinkedAction, {
    target: account.loginName,
    before: { subject: earlier?.subject },
    after: { subject },
  });
}

/**
 * A name is weak proof: providers reuse them, and most have an `admin` of their own. So it never
 * opens the first account, nor one that another subject already has.
 */
async function claimByLoginName(
  tx: Tx,
  caller: Caller,
  identity: Identity,
): Promise<Account | undefined> {
  if (!identity.loginName) return undefined;
  // Locked, so that of two subjects with one name only the first gets it.
  const [account] = await tx
    .select()
    .from(users)
    .where(hasLoginName(identity.loginName))
    .for('no key update');
  if (!account || isFirstUser(account.id)) return undefined;

  const [link] = await tx.select().from(ssoIdentities).where(isLinkOf(account, identity));
  if (link) return link.subject === identity.subject ? account : undefined;
  if (account.status === 'active') await linkIdentity(tx, caller, identity, account);
  return account;
}

/** The account that an identity belongs to, which may be disabled. */
export async function findAccountOf(
  tx: Tx,
  caller: Caller,
  identity: Identity,
): Promise<Account | undefined> {
  return (await findLinkedAccount(tx, identity)) ?? claimByLoginName(tx, caller, identity);
}
