import { departmentsInScope, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { HeldRole } from '@/hrmserver/platform/access/roles';
import type { DepartmentPaths } from './department-paths';

/** Whether a permission reaches a department, stored or planned. Null is none, or the tree's top. */
export type Reach = (deptId: number | null) => boolean;

export async function findReach(
  { db, user }: SignedIn,
  tree: DepartmentPaths,
  permission: string,
): Promise<Reach> {
  if (reachesEveryone(user, permission)) return () => true;
  const reachedBy = async (roles: HeldRole[]): Promise<Set<number>> => {
    const where = departmentsInScope({ ...user, roles }, permission);
    return new Set((await db.select().from(departments).where(where)).map(({ id }) => id));
  };
  const stored = await reachedBy(user.roles);
  const withThoseBelow = await reachedBy(
    user.roles.filter(({ dataScope }) => dataScope === 'departmentAndBelow'),
  );
  return (deptId) =>
    stored.has(deptId ?? 0) || tree.lineOf(deptId).some(({ id }) => withThoseBelow.has(id));
}
