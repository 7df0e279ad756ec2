export const ADMIN_ROLE = 'admin';
export const FINANCE_ROLE = 'finance';
export const ALL_PERMISSIONS = '*:*:*';

/** The first account. A few things, such as granting more than one holds, are its alone. */
export const FIRST_USER_ID = 1;

export interface Rights {
  roleList: readonly string[];
  permissions: readonly string[];
}

export function isFirstUser(id: string | number): boolean {
  return String(id) === String(FIRST_USER_ID);
}

/** Pay is the one area that being an administrator does not open. */
export function isPayPermission(permission: string): boolean {
  return permission.startsWith('pay:');
}

/** True for an administrator and for a holder of any of the roles. */
export function hasRole(rights: Rights, roles: readonly string[] | undefined): boolean {
  if (!roles?.length) throw new Error("A role check needs a list of roles, such as ['hr']");
  return rights.roleList.some((role) => role === ADMIN_ROLE || roles.includes(role));
}

/** True for a holder of any of the permissions. `*:*:*` stands for all of them but pay's. */
export function hasPermission(rights: Rights, permissions: readonly string[] | undefined): boolean {
  if (!permissions?.length) {
    throw new Error("A permission check needs a list of permissions, such as ['system:user:list']");
  }
  const hasAll = rights.permissions.includes(ALL_PERMISSIONS);
  return permissions.some(
    (wanted) => rights.permissions.includes(wanted) || (hasAll && !isPayPermission(wanted)),
  );
}
