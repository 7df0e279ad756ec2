import { sql, type Column, type SQL } from 'drizzle-orm';
import { groupBy } from '@/lib/common/group-by';
import type { Db } from '../database/database';
import { departments } from './tables';

export type Department = typeof departments.$inferSelect;

/** A subquery for the ids of a department and of all those under it. */
export function departmentAndBelow(deptId: number): SQL {
  return sql`(
    with recursive below (id) as (
      select ${deptId}::integer
      union
      select child.id from ${departments} child join below on child.parent_id = below.id
    )
    select id from below)`;
}

/** As an array the ids can be looked up by index; as a subquery they are compared with every row. */
export function isInOrBelow(column: Column, deptId: number): SQL {
  return sql`${column} = any(array${departmentAndBelow(deptId)})`;
}

/** In the order of a tree that is read from the top: each department, then those under it. */
export async function findDepartments(db: Db): Promise<Department[]> {
  const all = await db.select().from(departments).orderBy(departments.sort, departments.id);
  const byParent = groupBy(all, (department) => department.parentId);
  const under = (parentId: number | null): Department[] =>
    (byParent.get(parentId) ?? []).flatMap((department) => [department, ...under(department.id)]);
  return under(null);
}
