import { and, eq, gt, isNull, lte, not, or, sql, type Placeholder, type SQL } from 'drizzle-orm';
import { rightsOf, ROLE_FIELDS, withReach } from '../access/roles';
import { roles, userRoles } from '../access/tables';
import { audit } from '../audit/audit';
import { hashToken, randomToken } from '../cipher';
import { DAY, MINUTE } from '../clock';
import type { Db, Tx } from '../database/database';
import { preparedOnce } from '../database/prepared';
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
const seenPrecision = (idleMinutes: number): number => Math.min(1, idleMinutes / 4) * MINUTE;

export interface SignOnOrigin {
  issuer: string;
  subject: string;
  sessionId?: string;
  logoutHint?: string;
}

type Moment = Date | Placeholder;

function hasAccessAt(moment: Moment): SQL {
  return or(isNull(users.accessEndsAt), gt(users.accessEndsAt, moment)) as SQL;
}

/** A condition on `users`: their access has not been ended by leaving. */
export function hasNotLeft({ clock }: Pick<Services, 'clock'>): SQL {
  return hasAccessAt(clock.now());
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

function expiryTimes({ clock, settings }: Services): [idleSince: Date, begunBy: Date] {
  return [clock.after(-settings.sessionIdleMinutes * MINUTE), clock.after(-LONGEST_SESSION)];
}

function endedBy(idleSince: Moment, begunBy: Moment): SQL {
  return sql`(${lte(sessions.lastSeenAt, idleSince)} or ${lte(sessions.createdAt, begunBy)})`;
}

export function hasExpired(services: Services): SQL {
  return endedBy(...expiryTimes(services));
}

/** A row for each of the person's roles, so that a call's first query is the only one for its rights. */
const sessionByToken = preparedOnce((db) =>
  db
    .select({
      user: {
        id: users.id,
        loginName: users.loginName,
        name: users.name,
        email: users.email,
        avatarUrl: users.avatarUrl,
        deptId: users.deptId,
      },
      sessionId: sessions.id,
      lastSeenAt: sessions.lastSeenAt,
      ...ROLE_FIELDS,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .leftJoin(userRoles, eq(userRoles.userId, users.id))
    .leftJoin(roles, and(eq(roles.id, userRoles.roleId), eq(roles.enabled, true)))
    .where(
      and(
        eq(sessions.tokenHash, sql.placeholder('tokenHash')),
        not(endedBy(sql.placeholder('idleSince'), sql.placeholder('begunBy'))),
        eq(users.status, 'active'),
        hasAccessAt(sql.placeholder('now')),
      ),
    )
    .orderBy(roles.id)
    .prepare('session_by_token'),
);

const markSeen = preparedOnce((db) =>
  db
    .update(sessions)
    .set({ lastSeenAt: sql`${sql.placeholder('now')}` })
    .where(eq(sessions.id, sql.placeholder('sessionId')))
    .prepare('session_seen'),
);

export async function findSessionUser(
  services: Services,
  token: string | undefined,
  { keepAlive }: { keepAlive: boolean },
): Promise<User | undefined> {
  if (!token) return undefined;
  const { db, clock, settings } = services;
  const [idleSince, begunBy] = expiryTimes(services);
  const rows = await sessionByToken(db).execute({
    tokenHash: hashToken(token),
    idleSince: idleSince.toISOString(),
    begunBy: begunBy.toISOString(),
    now: clock.now().toISOString(),
  });
  if (!rows[0]) return undefined;

  const { user, sessionId, lastSeenAt } = rows[0];
  if (keepAlive && lastSeenAt < clock.after(-seenPrecision(settings.sessionIdleMinutes))) {
    await markSeen(db).execute({ sessionId, now: clock.now().toISOString() });
  }
  const held = await withReach(
    db,
    rows.flatMap(({ role, permissions, deptIds }) => (role ? { role, permissions, deptIds } : [])),
  );
  return { ...user, sessionId, roles: held, ...rightsOf(held) };
}
