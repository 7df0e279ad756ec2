import { and, eq, sql, type SQL } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import { MANAGE_OKRS } from '@/lib/contract/okr';

/** A condition on `users`: those whose objectives this person may change. */
export const isEditedBy = (user: User): SQL<boolean> =>
  sql`coalesce(${users.id} = ${user.id} or ${users.managerId} = ${user.id} or ${peopleInScope(user, MANAGE_OKRS)}, false)`;

export async function requireEditor(db: Db, user: User, ownerId: number): Promise<void> {
  if ((await db.$count(users, and(eq(users.id, ownerId), isEditedBy(user)))) > 0) return;
  throw forbidden({
    zh: '只有负责人、其直属上级和人事可以修改这个目标',
    en: 'Only its owner, their manager and HR can change an objective',
  });
}
