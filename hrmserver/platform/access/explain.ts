import { and, eq } from 'drizzle-orm';
import { ADMIN_ROLE, hasPermission } from '@/lib/common/permissions';
import { explainPerson, listRightHolders, listRights } from '@/lib/contract/rights';
import type { Db } from '../database/database';
import { mapPage } from '../database/queries';
import { isCalled } from '../directory/people';
import { handle, type Route, type SignedIn } from '../http/route';
import { hasNotLeft } from '../identity/sessions';
import { users } from '../identity/tables';
import { findMenuTree, trailOf } from '../menus/entries';
import type { Menu } from '../menus/tables';
import { notFound } from '../refusal';
import { nameOfRole, summariseRole } from './describe-role';
import { findHolder, findHolders, holdsAnyOf } from './holders';
import { findRoles, rightsOf, type HeldRole } from './roles';
import { roleMenus } from './tables';

const EXPLAIN = 'system:rights:list';

async function findRights({ db, locale }: SignedIn): Promise<(Menu & { label: string })[]> {
  const tree = await findMenuTree(db);
  return tree
    .filter(({ type }) => type !== 'directory')
    .map((entry) => ({ ...entry, label: trailOf(tree, entry, locale) }));
}

/** Tells whether a role gives an entry, by the check that calls and menus are themselves put to. */
async function findGivers(db: Db): Promise<(role: HeldRole, entry: Menu) => boolean> {
  const grants = await db.select().from(roleMenus);
  const granted = new Set(grants.map(({ roleId, menuId }) => `${roleId} ${menuId}`));
  return (role, { id, permission }) =>
    role.enabled &&
    (permission
      ? hasPermission(rightsOf([role]), [permission])
      : role.key === ADMIN_ROLE || granted.has(`${role.id} ${id}`));
}

export const explainRoutes: Route[] = [
  handle(listRights, async (caller) => ({ list: await findRights(caller) })),

  handle(explainPerson, async (caller) => {
    const { db, locale, input } = caller;
    const person = await findHolder(caller, EXPLAIN, input.userId);
    const gives = await findGivers(db);
    const rights = (await findRights(caller)).map((entry) => ({
      ...entry,
      roles: person.roles
        .filter((role) => !entry.forEveryone && gives(role, entry))
        .map((role) => summariseRole(role, locale)),
    }));
    return {
      ...person,
      list: rights.filter(({ forEveryone, roles }) => forEveryone || roles.length > 0),
      disabledRoles: person.roles
        .filter(({ enabled }) => !enabled)
        .map((role) => nameOfRole(role)[locale]),
    };
  }),

  handle(listRightHolders, async (caller) => {
    const { db, locale, input } = caller;
    const entry = (await findRights(caller)).find(({ id }) => id === input.menuId);
    if (!entry) throw notFound({ zh: '权限', en: 'permission' });
    const gives = await findGivers(db);
    const givers = (await findRoles(db)).filter((role) => !entry.forEveryone && gives(role, entry));
    const roleIds = givers.map(({ id }) => id);
    const where = and(
      entry.forEveryone ? undefined : holdsAnyOf(db, roleIds),
      eq(users.status, 'active'),
      hasNotLeft(caller),
      isCalled(input.keyword),
    );
    return mapPage(await findHolders(caller, EXPLAIN, where, input), (person) => ({
      ...person,
      roles: person.roles
        .filter(({ id }) => roleIds.includes(id))
        .map((role) => summariseRole(role, locale)),
    }));
  }),
];
