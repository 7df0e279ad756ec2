import { eq, isNull, and } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { departmentHeads } from './tables';

/** Take it with `oneAtATime` before changing who reports to whom. */
export const REPORTING_LINES = 'reporting-lines';

/** The ids of a person's managers, nearest first. */
export async function findManagerIds(db: Db, userId: number): Promise<number[]> {
  const chain: number[] = [];
  for (let id = userId; ;) {
    const [person] = await db
      .select({ managerId: users.managerId })
      .from(users)
      .where(eq(users.id, id));
    if (!person?.managerId || chain.includes(person.managerId)) return chain;
    id = person.managerId;
    chain.push(id);
  }
}

export async function findCeoId(db: Db): Promise<number | undefined> {
  const [head] = await db
    .select({ id: users.id })
    .from(departmentHeads)
    .innerJoin(departments, eq(departments.id, departmentHeads.deptId))
    .innerJoin(users, eq(users.id, departmentHeads.userId))
    .where(and(isNull(departments.parentId), eq(users.status, 'active')))
    .orderBy(departments.sort, departments.id)
    .limit(1);
  return head?.id;
}
