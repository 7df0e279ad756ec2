import { and, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { groupBy } from '@/lib/common/group-by';
import { isFirstUser } from '@/lib/common/permissions';
import type { account } from '@/lib/contract/accounts';
import { peopleInScope } from '../access/data-scope';
import { findPlaces, type Place } from '../access/reach';
import { findRoles, mayGrant, type HeldRole } from '../access/roles';
import { userRoles } from '../access/tables';
import type { Db, Tx } from '../database/database';
import type { Account } from '../identity/passwords';
import { users } from '../identity/tables';
import type { User } from '../identity/user';
import { forbidden } from '../refusal';

export type AccountAction = z.output<typeof account>['actions'][number];

export const PERMISSION_FOR: Record<AccountAction, string> = {
  edit: 'system:user:edit',
  setStatus: 'system:user:edit',
  resetPassword: 'system:user:resetPwd',
};

/**
 * Whoever can change an account's address or password can become it, so they must be able to
 * grant every role that it has. The data scope is checked apart from this, in the query.
 */
export function mayActOn(
  user: User,
  action: AccountAction,
  target: { id: number; roles: HeldRole[] },
): boolean {
  if (action === 'setStatus' && (target.id === user.id || isFirstUser(target.id))) return false;
  if (isFirstUser(target.id)) return isFirstUser(user.id);
  return target.roles.every((role) => mayGrant(user, role));
}

/** Each person's roles, disabled ones too, with the `home` from which they reach. */
export async function findRolesByUser(db: Db, userIds: number[]): Promise<Map<number, HeldRole[]>> {
  const all = await findRoles(db);
  const held = await db
    .select({ userId: users.id, deptId: users.deptId, roleId: userRoles.roleId })
    .from(userRoles)
    .innerJoin(users, eq(users.id, userRoles.userId))
    .where(inArray(userRoles.userId, userIds));
  const places = await findPlaces(
    db,
    held.map(({ deptId }) => deptId),
  );
  const homes = new Map<number | null, Place>(places.map((place) => [place.id, place]));
  const byUser = groupBy(held, (row) => row.userId);
  const rolesOf = (userId: number): HeldRole[] =>
    all.flatMap((role) => {
      const row = byUser.get(userId)?.find(({ roleId }) => roleId === role.id);
      return row ? { ...role, home: homes.get(row.deptId) ?? null } : [];
    });
  return new Map(userIds.map((userId) => [userId, rolesOf(userId)]));
}

/** Locks the account for this transaction, or refuses. */
export async function lockAccountFor(
  tx: Tx,
  user: User,
  action: AccountAction,
  id: number,
): Promise<Account & { roles: HeldRole[] }> {
  const [found] = await tx
    .select()
    .from(users)
    .where(and(eq(users.id, id), peopleInScope(user, PERMISSION_FOR[action])))
    .for('no key update');
  const target = found && { ...found, roles: (await findRolesByUser(tx, [id])).get(id) ?? [] };
  if (target && mayActOn(user, action, target)) return target;
  throw forbidden({
    zh: '该账号不存在，或您无权对其执行此操作',
    en: 'That account does not exist, or you may not do this to it',
  });
}
