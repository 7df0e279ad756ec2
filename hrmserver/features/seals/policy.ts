import { and, arrayContains, eq, inArray, or, type SQL } from 'drizzle-orm';
import { mayOpenRequest } from '@/hrmserver/features/approvals/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { hasPermission } from '@/lib/common/permissions';
import { MANAGE_SEALS } from '@/lib/contract/seal-register';
import { seals, uses } from './tables';

/** The key of its kind of request. */
export const SEAL_USE = 'seal';
export const SEAL = { zh: '印章', en: 'seal' };
export const USE = { zh: '用印申请', en: 'request for a seal' };
export const ORIGINAL_FILE = 'seal-original';
export const RESULT_FILE = 'seal-result';

export const ofSealsKeptBy = (db: Db, userId: number): SQL =>
  inArray(
    uses.sealId,
    db
      .select({ id: seals.id })
      .from(seals)
      .where(arrayContains(seals.keeperIds, [userId])),
  );

/** The uses in someone's log. */
export function loggedFor(db: Db, user: User): SQL | undefined {
  const reached = db.select({ id: users.id }).from(users).where(peopleInScope(user, MANAGE_SEALS));
  return or(
    ofSealsKeptBy(db, user.id),
    hasPermission(user, [MANAGE_SEALS]) ? inArray(uses.userId, reached) : undefined,
  );
}

export const isInLogOf = async (db: Db, user: User, id: number): Promise<boolean> =>
  (await db.$count(uses, and(eq(uses.id, id), loggedFor(db, user)))) > 0;

export const mayReadDocument = (
  db: Db,
  user: User,
  id: number,
  services: Services,
): Promise<boolean> => mayOpenRequest(db, services, user, id);

export const isKeeperFor = (user: User, keeperIds: number[], applicantId: number): boolean =>
  keeperIds.includes(user.id) && applicantId !== user.id;

export function requireKeeper(...asked: Parameters<typeof isKeeperFor>): void {
  if (isKeeperFor(...asked)) return;
  throw forbidden({
    zh: '只有这枚印章的保管人可以办理，且不能办理自己的申请',
    en: 'Only a keeper of that seal can do this, and not for their own request',
  });
}
