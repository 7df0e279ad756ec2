import { inArray } from 'drizzle-orm';
import { groupBy } from '@/lib/common/group-by';
import type { Locale } from '@/lib/common/locale';
import { hasPermission, isFirstUser, isPayPermission } from '@/lib/common/permissions';
import { isAdministrator } from '../access/roles';
import { roleMenus } from '../access/tables';
import type { Db } from '../database/database';
import type { User } from '../identity/user';
import { nameIn } from '../names';
import { menus, type Menu } from './tables';
import { lineOf } from './tree-rules';

/** Each entry, then those under it. */
export async function findMenuTree(db: Db): Promise<Menu[]> {
  const all = await db.select().from(menus).orderBy(menus.sort, menus.id);
  const byParent = groupBy(all, ({ parentId }) => parentId);
  const under = (parentId: number | null): Menu[] =>
    (byParent.get(parentId) ?? []).flatMap((entry) => [entry, ...under(entry.id)]);
  return under(null);
}

/** An entry's title after those above it. */
export function trailOf(all: Menu[], entry: Menu, locale: Locale): string {
  return lineOf(all, entry)
    .map(({ title, titleEn }) => nameIn(locale, title, titleEn))
    .join(' / ');
}

export async function openableBy(db: Db, user: User): Promise<(entry: Menu) => boolean> {
  const roleIds = user.roles.map((role) => role.id);
  const grants = await db.select().from(roleMenus).where(inArray(roleMenus.roleId, roleIds));
  const granted = new Set(grants.map((grant) => grant.menuId));
  return ({ id, forEveryone, permission }) =>
    forEveryone || granted.has(id) || (isAdministrator(user) && !isPayPermission(permission));
}

/** What this person may put in a role, scope aside. */
export async function grantableBy(db: Db, user: User): Promise<(entry: Menu) => boolean> {
  const mayOpen = await openableBy(db, user);
  return (entry) =>
    isFirstUser(user.id) ||
    (entry.permission ? hasPermission(user, [entry.permission]) : mayOpen(entry));
}
