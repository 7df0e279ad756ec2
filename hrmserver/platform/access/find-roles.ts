import { count, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { groupBy } from '@/lib/common/group-by';
import { ADMIN_ROLE, hasPermission, isFirstUser } from '@/lib/common/permissions';
import type { role as roleReply } from '@/lib/contract/roles';
import type { SignedIn } from '../http/route';
import { users } from '../identity/tables';
import { peopleInScope } from './data-scope';
import { summariseRole } from './describe-role';
import { isBuiltInRole, mayGrant, type HeldRole } from './roles';
import { roleMenus, userRoles } from './tables';

type ShownRole = z.output<typeof roleReply>;

export const EDIT_ROLES = 'system:role:edit';

/** Roles as the role screens show them to this reader. */
export async function showRoles(
  { db, user, locale }: SignedIn,
  roles: HeldRole[],
): Promise<ShownRole[]> {
  const ids = roles.map(({ id }) => id);
  const reached = (permission: string): SQL<number> =>
    sql`count(*) filter (where ${peopleInScope(user, permission)})`.mapWith(Number);
  const counts = await db
    .select({
      roleId: userRoles.roleId,
      all: count(),
      listed: reached('system:role:list'),
      editable: reached(EDIT_ROLES),
    })
    .from(userRoles)
    .innerJoin(users, eq(users.id, userRoles.userId))
    .where(inArray(userRoles.roleId, ids))
    .groupBy(userRoles.roleId);
  const grants = await db.select().from(roleMenus).where(inArray(roleMenus.roleId, ids));
  const grantsByRole = groupBy(grants, ({ roleId }) => roleId);

  return roles.map((role) => {
    const holders = counts.find(({ roleId }) => roleId === role.id);
    const isWithinRights = mayGrant(user, role);
    const copy = isWithinRights && role.key !== ADMIN_ROLE && hasPermission(user, [EDIT_ROLES]);
    const edit = copy && (isFirstUser(user.id) || holders?.all === holders?.editable);
    const permitted = {
      edit,
      copy,
      setStatus: edit,
      delete: edit && !isBuiltInRole(role),
      assign: isWithinRights && hasPermission(user, ['system:user:edit']),
    };
    return {
      ...role,
      ...summariseRole(role, locale),
      roleKey: role.key,
      menuIds: (grantsByRole.get(role.id) ?? []).map(({ menuId }) => menuId),
      deptIds: role.chosen.map(({ id }) => id),
      isBuiltIn: isBuiltInRole(role),
      userCount: holders?.listed ?? 0,
      actions: (Object.keys(permitted) as ShownRole['actions']).filter((name) => permitted[name]),
    };
  });
}
