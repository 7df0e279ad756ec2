import { count, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { departmentsInScope } from '@/hrmserver/platform/access/data-scope';
import { findDepartments } from '@/hrmserver/platform/directory/departments';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { departmentDetail } from '@/lib/contract/organisation';
import { departmentHeads } from '../tables';

export const EDIT_DEPARTMENTS = 'system:dept:edit';

export async function findOrganisation({
  db,
  user,
}: SignedIn): Promise<z.output<typeof departmentDetail>[]> {
  const [all, heads, sizes, editable] = await Promise.all([
    findDepartments(db),
    db
      .select({
        deptId: departmentHeads.deptId,
        id: users.id,
        name: users.name,
        avatarUrl: users.avatarUrl,
      })
      .from(departmentHeads)
      .innerJoin(users, eq(users.id, departmentHeads.userId)),
    db
      .select({ deptId: users.deptId, members: count() })
      .from(users)
      .where(eq(users.status, 'active'))
      .groupBy(users.deptId),
    db
      .select({ id: departments.id })
      .from(departments)
      .where(departmentsInScope(user, EDIT_DEPARTMENTS)),
  ]);
  const headOf = new Map(heads.map((head) => [head.deptId, head]));
  const own = new Map(sizes.map(({ deptId, members }) => [deptId, members]));
  const editableIds = new Set(editable.map(({ id }) => id));

  // Backwards, so that each is complete before it is added to its parent.
  const inAll = new Map(own);
  for (const { id, parentId } of all.toReversed()) {
    inAll.set(parentId, (inAll.get(parentId) ?? 0) + (inAll.get(id) ?? 0));
  }
  return all.map((department) => ({
    ...department,
    head: headOf.get(department.id) ?? null,
    members: own.get(department.id) ?? 0,
    membersInAll: inAll.get(department.id) ?? 0,
    editable: editableIds.has(department.id),
  }));
}
