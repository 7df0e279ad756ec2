import { and, eq, ne, type SQL } from 'drizzle-orm';
import { mayRecordLeaving } from '@/hrmserver/features/organisation/public';
import { peopleInScope, reaches } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, type Refusal } from '@/hrmserver/platform/refusal';
import { ASK_JOB_CHANGE } from '@/lib/contract/job-changes';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { jobChanges, type Change } from './tables';

/** A condition on `users`. Nobody looks after their own. */
export const othersInScope = (user: User, permission: string): SQL | undefined =>
  and(ne(users.id, user.id), peopleInScope(user, permission));

export async function looksAfter(
  db: Db,
  user: User,
  permission: string,
  userId: number,
): Promise<boolean> {
  return userId !== user.id && reaches(db, user, permission, userId);
}

export const outOfReach = (): Refusal =>
  forbidden({
    zh: '只能为您数据范围内的其他同事发起',
    en: 'You can ask for this only for someone else in your data scope',
  });

/** HR's right to a request that it has no part in. */
export async function mayOversee(db: Db, user: User, id: number): Promise<boolean> {
  const [change] = await db.select().from(jobChanges).where(eq(jobChanges.id, id));
  return change !== undefined && looksAfter(db, user, STAFF_PERMISSIONS.edit, change.userId);
}

export async function mayCancel(
  db: Db,
  { user }: SignedIn,
  { type, userId, askerId }: Change,
): Promise<boolean> {
  if (type === 'leaving') return mayRecordLeaving(db, user, userId);
  return looksAfter(
    db,
    user,
    askerId === user.id ? ASK_JOB_CHANGE : STAFF_PERMISSIONS.edit,
    userId,
  );
}
