import { and, eq, inArray, or, sql, type Column, type SQL } from 'drizzle-orm';
import type { Db } from '../database/database';
import { departmentAndBelow } from '../directory/departments';
import { departments } from '../directory/tables';
import { users } from '../identity/tables';
import type { User } from '../identity/user';
import { rolesWith, type HeldRole } from './roles';
import { roleDepartments } from './tables';

/**
 * The condition on `users` for the people whom this permission reaches: the union of the scopes of
 * the roles that hold it. Put it in the query, so that list, count, search and export agree.
 */
export function peopleInScope(user: User, permission: string): SQL {
  const scopes = rolesWith(user, permission).map(
    (role) => departmentsOf(role, user, users.deptId) ?? eq(users.id, user.id),
  );
  return or(...scopes) ?? sql`false`;
}

export async function reaches(
  db: Db,
  user: User,
  permission: string,
  id: number,
): Promise<boolean> {
  return (await db.$count(users, and(eq(users.id, id), peopleInScope(user, permission)))) > 0;
}

/** `peopleInScope` for `departments`. A scope of oneself reaches none. */
export function departmentsInScope(user: User, permission: string): SQL {
  const scopes = rolesWith(user, permission).map((role) =>
    departmentsOf(role, user, departments.id),
  );
  return or(...scopes) ?? sql`false`;
}

export function reachesEveryone(user: User, permission: string): boolean {
  return rolesWith(user, permission).some((role) => role.dataScope === 'all');
}

function departmentsOf(role: HeldRole, user: User, deptId: Column): SQL | undefined {
  switch (role.dataScope) {
    case 'all':
      return sql`true`;
    case 'chosen':
      return sql`${deptId} in (
        select chosen.dept_id from ${roleDepartments} chosen where chosen.role_id = ${role.id})`;
    case 'department':
      return user.deptId === null ? undefined : eq(deptId, user.deptId);
    case 'departmentAndBelow':
      return user.deptId === null ? undefined : inArray(deptId, departmentAndBelow(user.deptId));
    case 'self':
      return undefined;
  }
}
