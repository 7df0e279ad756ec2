import { and, eq, ne, or, type SQL } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, type Refusal } from '@/hrmserver/platform/refusal';
import { ASSESS_PROBATION } from '@/lib/contract/probation';

/** A condition on `users`. A manager assesses their own staff whatever their roles, and nobody themselves. */
export const isAssessedBy = (user: User): SQL | undefined =>
  and(
    ne(users.id, user.id),
    or(eq(users.managerId, user.id), peopleInScope(user, ASSESS_PROBATION)),
  );

export async function mayAssess(db: Db, user: User, userId: number): Promise<boolean> {
  return (await db.$count(users, and(eq(users.id, userId), isAssessedBy(user)))) > 0;
}

export const notTheirs = (): Refusal =>
  forbidden({
    zh: '您不能查看或处理这份转正评估',
    en: "You can't open or act on this probation review",
  });
