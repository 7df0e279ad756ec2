import { eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import { hasPermission } from '@/lib/common/permissions';
import { departmentAndBelow } from '../directory/departments';
import { users } from '../identity/tables';
import type { User } from '../identity/user';
import { rightsOf, type HeldRole } from './roles';
import { roleDepartments } from './tables';

/**
 * The condition on `users` for the people whom this permission reaches: the union of the scopes of
 * the roles that hold it. Put it in the query, so that list, count, search and export agree.
 */
export function peopleInScope(user: User, permission: string): SQL {
  const holding = user.roles.filter((role) => hasPermission(rightsOf([role]), [permission]));
  return or(...holding.map((role) => scopeOf(role, user))) ?? sql`false`;
}

function scopeOf(role: HeldRole, user: User): SQL {
  const self = eq(users.id, user.id);
  switch (role.dataScope) {
    case 'all':
      return sql`true`;
    case 'chosen':
      return sql`${users.deptId} in (
        select ${roleDepartments.deptId} from ${roleDepartments}
        where ${roleDepartments.roleId} = ${role.id})`;
    case 'department':
      return user.deptId === null ? self : eq(users.deptId, user.deptId);
    case 'departmentAndBelow':
      return user.deptId === null ? self : inArray(users.deptId, departmentAndBelow(user.deptId));
    case 'self':
      return self;
  }
}
