import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import {
  ADMIN_ROLE,
  ALL_PERMISSIONS,
  FINANCE_ROLE,
  hasPermission,
  isFirstUser,
  isPayPermission,
  type Rights,
} from '@/lib/common/permissions';
import type { Db } from '../database/database';
import { installOnce } from '../database/installation';
import type { User } from '../identity/user';
import { menus } from '../menus/tables';
import { covers, findPlaces, type Reach } from './reach';
import { roleDepartments, roleMenus, roles, userRoles, type Role } from './tables';

export interface HeldRole extends Role, Reach {
  permissions: string[];
}

/** The roles that every company starts with. Each feature's menus name those that get them. */
const BUILT_IN_ROLES = {
  [ADMIN_ROLE]: { name: { zh: '系统管理员', en: 'Administrator' }, dataScope: 'all' },
  staff: { name: { zh: '员工', en: 'Staff' }, dataScope: 'self' },
  manager: { name: { zh: '部门经理', en: 'Manager' }, dataScope: 'departmentAndBelow' },
  hr: { name: { zh: '人事', en: 'HR' }, dataScope: 'all' },
  recruiter: { name: { zh: '招聘', en: 'Recruiter' }, dataScope: 'self' },
  [FINANCE_ROLE]: { name: { zh: '财务', en: 'Finance' }, dataScope: 'all' },
  payroll: { name: { zh: '薪酬', en: 'Payroll' }, dataScope: 'all' },
  payApprover: { name: { zh: '工资审批', en: 'Payroll approver' }, dataScope: 'all' },
  it: { name: { zh: 'IT', en: 'IT' }, dataScope: 'all' },
  sealKeeper: { name: { zh: '印章管理员', en: 'Seal keeper' }, dataScope: 'all' },
  wages: { name: { zh: '约定薪资', en: 'Agreed wages' }, dataScope: 'all' },
} satisfies Record<string, { name: Text; dataScope: Role['dataScope'] }>;

export type BuiltInRole = keyof typeof BUILT_IN_ROLES;

export function isBuiltInRole(role: Role): boolean {
  return Object.hasOwn(BUILT_IN_ROLES, role.key);
}

export async function installRoles(db: Db): Promise<void> {
  for (const [key, { name, dataScope }] of Object.entries(BUILT_IN_ROLES)) {
    await installOnce(db, `role:${key}`, (tx) =>
      tx
        .insert(roles)
        .values({ key, name: name.zh, nameEn: name.en, dataScope })
        .onConflictDoNothing(),
    );
  }
}

interface RoleRow {
  role: Role;
  permissions: string[];
  deptIds: number[];
}

/** What a query on `roles` selects, for `withReach`. */
export const ROLE_FIELDS = {
  role: roles,
  permissions: sql<string[]>`array(select distinct permission from ${roleMenus} granted
    join ${menus} on menus.id = granted.menu_id
    where granted.role_id = roles.id and permission <> '' order by 1)`,
  deptIds: sql<number[]>`array(select chosen.dept_id from ${roleDepartments} chosen
    where chosen.role_id = roles.id and roles.data_scope = 'chosen')`,
};

export async function withReach(db: Db, rows: RoleRow[]): Promise<HeldRole[]> {
  const places = await findPlaces(
    db,
    rows.flatMap(({ deptIds }) => deptIds),
  );
  return rows.map(({ role, permissions, deptIds }) => ({
    ...role,
    chosen: places.filter(({ id }) => deptIds.includes(id)),
    permissions: role.key === ADMIN_ROLE ? [ALL_PERMISSIONS, ...permissions] : permissions,
  }));
}

export async function findRoles(db: Db, where?: SQL): Promise<HeldRole[]> {
  return withReach(db, await db.select(ROLE_FIELDS).from(roles).where(where).orderBy(roles.id));
}

export function findEnabledRolesOf(db: Db, userId: number): Promise<HeldRole[]> {
  const held = db
    .select({ id: userRoles.roleId })
    .from(userRoles)
    .where(eq(userRoles.userId, userId));
  return findRoles(db, and(inArray(roles.id, held), eq(roles.enabled, true)));
}

export function rightsOf(held: HeldRole[]): Rights {
  return {
    roleList: held.map((role) => role.key),
    permissions: [...new Set(held.flatMap((role) => role.permissions))],
  };
}

export function isAdministrator(user: User): boolean {
  return user.roleList.includes(ADMIN_ROLE);
}

export function isPayRole(role: HeldRole): boolean {
  return role.key === 'payroll' || role.permissions.some(isPayPermission);
}

/** The person's roles that hold this permission. */
export function rolesWith(user: User, permission: string): HeldRole[] {
  return user.roles.filter((role) => hasPermission(rightsOf([role]), [permission]));
}

/**
 * Nobody but the first user hands out more than they hold: they need each of the role's permissions,
 * over at least the people whom the role reaches. Set the role's `home` when the receiver is known.
 */
export function mayGrant(user: User, role: HeldRole): boolean {
  if (isFirstUser(user.id)) return true;
  if (isPayRole(role) && !covers(user.roles.filter(isPayRole), user.deptId, role)) return false;
  return role.permissions.every((permission) =>
    covers(rolesWith(user, permission), user.deptId, role),
  );
}
