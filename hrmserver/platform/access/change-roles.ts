import { eq, inArray, sql } from 'drizzle-orm';
import { ADMIN_ROLE, isFirstUser } from '@/lib/common/permissions';
import type { Tx } from '../database/database';
import { oneAtATime } from '../database/one-at-a-time';
import { publish } from '../events';
import type { SignedIn } from '../http/route';
import { rightsChanged } from '../identity/rights-changed';
import { users } from '../identity/tables';
import { forbidden, type Refusal } from '../refusal';
import { peopleInScope } from './data-scope';
import { nameOfRole } from './describe-role';
import { announcePayAccess, opensPay, payForAdministrator } from './pay-access';
import { findPlaces } from './reach';
import { findRoles, mayGrant, type HeldRole } from './roles';
import { userRoles } from './tables';

/** Take it before any row's lock: two harmless changes at once could add up to a forbidden one. */
export function lockRights(tx: Tx): Promise<void> {
  return oneAtATime(tx, 'rights');
}

export function beyondOwnRights(role: HeldRole): Refusal {
  const name = nameOfRole(role);
  return forbidden({
    zh: `角色“${name.zh}”的权限或数据范围超出了您自己拥有的`,
    en: `The role "${name.en}" has a permission or a reach that you do not have yourself`,
  });
}

/**
 * Every change to what roles hold goes through here. The caller must be able to grant each role, as
 * it was and as `change` leaves it, to everyone who has it, and must reach them with `permission`.
 */
export async function changeRoles(
  tx: Tx,
  caller: SignedIn,
  { roleIds, permission }: { roleIds: number[]; permission: string },
  change: () => Promise<unknown>,
): Promise<void> {
  const { user } = caller;
  await lockRights(tx);
  const before = await findRoles(tx);
  await change();
  const after = await findRoles(tx);

  for (const old of before.filter(({ id }) => roleIds.includes(id))) {
    const role = after.find(({ id }) => id === old.id) ?? old;
    const holders = await findHolders(tx, caller, permission, role.id);
    const deptIds = holders.map(({ deptId }) => deptId);
    const homes = [undefined, ...(await findPlaces(tx, deptIds))];
    if (
      !homes.every((home) => mayGrant(user, { ...old, home }) && mayGrant(user, { ...role, home }))
    ) {
      throw beyondOwnRights(old);
    }
    const name = nameOfRole(role);
    if (!isFirstUser(user.id) && holders.some(({ isReached }) => !isReached)) {
      throw forbidden({
        zh: `角色“${name.zh}”的成员中有人不在您的数据范围内`,
        en: `Some of those who hold the role "${name.en}" are outside your data scope`,
      });
    }
    const ids = holders.map(({ id }) => id);
    if (holders.length > 0 && opensPay(old, role)) {
      if (!isFirstUser(user.id) && (await hasAdministrator(tx, before, ids))) {
        throw payForAdministrator();
      }
      await announcePayAccess(tx, caller, before, {
        target: role.name,
        name: { zh: `角色“${name.zh}”的成员`, en: `those who hold the role "${name.en}"` },
      });
    }
    await publish(tx, rightsChanged, ids);
  }
}

function findHolders(
  tx: Tx,
  { user }: SignedIn,
  permission: string,
  roleId: number,
): Promise<{ id: number; deptId: number | null; isReached: boolean }[]> {
  const isReached = sql<boolean>`coalesce(${peopleInScope(user, permission)}, false)`;
  return tx
    .select({ id: users.id, deptId: users.deptId, isReached })
    .from(userRoles)
    .innerJoin(users, eq(users.id, userRoles.userId))
    .where(eq(userRoles.roleId, roleId));
}

async function hasAdministrator(tx: Tx, all: HeldRole[], userIds: number[]): Promise<boolean> {
  const roleIds = all.filter(({ key }) => key === ADMIN_ROLE).map(({ id }) => id);
  const held = await tx.select().from(userRoles).where(inArray(userRoles.roleId, roleIds));
  return held.some(({ userId }) => userIds.includes(userId));
}
