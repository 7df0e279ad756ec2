import { and, eq, gt, isNull, lte, not, or, sql, type SQL } from 'drizzle-orm';
import { findEnabledRolesOf, rightsOf } from '../access/roles';
import { audit } from '../audit/audit';
import { hashToken, randomToken } from '../cipher';
import { DAY, MINUTE } from '../clock';
import type { Db, Tx } from '../database/database';
import { publish, type Topic } from '../events';
import type { Caller } from '../http/route';
import type { Services } from '../services';
import { accountDisabled } from './account-disabled';
import { signedInAction } from './audit-actions';
import { sessions, users } from './tables';
import type { User } from './user';

/** Carries the ids of sessions that have been ended. */
export const sessionsEnded: Topic = { name: 'sessions.ended' };

/** However busy it is, a session ends after this long. */
const LONGEST_SESSION = 7 * DAY;

/** Activity is written down no more often, which spares most calls a write. */
const SEEN_PRECISION = MINUTE / 4;

export interface SignOnOrigin {
  issuer: string;
  subject: string;
  sessionId?: string;
  logoutHint?: string;
}

/** A condition on `users`: their access has not been ended by leaving. */
export function hasNotLeft({ clock }: Pick<Services, 'clock'>): SQL {
  return or(isNull(users.accessEndsAt), gt(users.accessEndsAt, clock.now())) as SQL;
}

/** Signs in someone whose proof has been checked. Resolves to the token, which is not stored. */
export async function startSession(
  tx: Tx,
  caller: Caller,
  account: { id: number; name: string; loginName: string },
  signOn?: SignOnOrigin,
): Promise<string> {
  const token = randomToken();
  const now = caller.clock.now();
  const isAccount = and(eq(users.id, account.id), hasNotLeft(caller));
  const seen = await tx
    .update(users)
    .set({ lastLoginAt: now })
    .where(isAccount)
    .returning({ id: users.id });
  if (seen.length === 0) throw accountDisabled();
  await tx.insert(sessions).values({
    tokenHash: hashToken(token),
    userId: account.id,
    address: caller.address,
    userAgent: caller.userAgent?.slice(0, 300),
    createdAt: now,
    lastSeenAt: now,
    ssoIssuer: signOn?.issuer,
    ssoSubject: signOn?.subject,
    ssoSessionId: signOn?.sessionId,
    ssoLogoutHint: signOn?.logoutHint && caller.cipher.encrypt(signOn.logoutHint),
  });
  await audit(tx, { ...caller, user: account }, signedInAction, { target: account.loginName });
  return token;
}

/** Ends the sessions that meet every condition, at once and on every node. */
export async function endSessions(db: Db, ...where: [SQL, ...SQL[]]): Promise<void> {
  const ended = await db
    .delete(sessions)
    .where(and(...where))
    .returning({ id: sessions.id });
  const ids = ended.map(({ id }) => id);
  await publish(db, sessionsEnded, ids);
}

export function hasExpired({ clock, settings }: Services): SQL {
  const idle = lte(sessions.lastSeenAt, clock.after(-settings.sessionIdleMinutes * MINUTE));
  return sql`(${idle} or ${lte(sessions.createdAt, clock.after(-LONGEST_SESSION))})`;
}

export async function findSessionUser(
  services: Services,
  token: string | undefined,
  { keepAlive }: { keepAlive: boolean },
): Promise<User | undefined> {
  if (!token) return undefined;
  const { db, clock } = services;
  const [found] = await db
    .select({
      id: users.id,
      loginName: users.loginName,
      name: users.name,
      email: users.email,
      avatarUrl: users.avatarUrl,
      deptId: users.deptId,
      sessionId: sessions.id,
      lastSeenAt: sessions.lastSeenAt,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(
      and(
        eq(sessions.tokenHash, hashToken(token)),
        not(hasExpired(services)),
        eq(users.status, 'active'),
        hasNotLeft(services),
      ),
    );
  if (!found) return undefined;

  const { lastSeenAt, ...user } = found;
  if (keepAlive && lastSeenAt < clock.after(-SEEN_PRECISION)) {
    await db
      .update(sessions)
      .set({ lastSeenAt: clock.now() })
      .where(eq(sessions.id, user.sessionId));
  }
  const roles = await findEnabledRolesOf(db, user.id);
  return { ...user, roles, ...rightsOf(roles) };
}
