import { eq } from 'drizzle-orm';
import { ADMIN_ROLE, isFirstUser } from '@/lib/common/permissions';
import { beyondOwnRights, lockRights } from '../access/change-roles';
import { announcePayAccess, payForAdministrator } from '../access/pay-access';
import { findPlace } from '../access/reach';
import { findRoles, isPayRole, mayGrant, type HeldRole } from '../access/roles';
import { userRoles } from '../access/tables';
import type { Tx } from '../database/database';
import type { SignedIn } from '../http/route';
import type { Account } from '../identity/passwords';
import { badValue } from '../refusal';

/** Gives the account exactly these roles, and resolves to them. */
export async function setRoles(
  tx: Tx,
  caller: SignedIn,
  account: Account,
  { held, roleIds }: { held: HeldRole[]; roleIds: number[] },
): Promise<HeldRole[]> {
  await lockRights(tx);
  const all = await findRoles(tx);
  const wanted = all.filter((role) => roleIds.includes(role.id));
  if (wanted.length < new Set(roleIds).size) {
    throw badValue('roleIds', { zh: '所选角色不存在', en: 'One of the roles does not exist' });
  }
  if (isFirstUser(account.id) && !wanted.some(isAdminRole)) {
    throw badValue('roleIds', {
      zh: '第一个账号必须保留系统管理员角色',
      en: 'The first account must stay an administrator',
    });
  }
  // Those that it keeps too: in another department, the same role reaches other people.
  const home = await findPlace(tx, account.deptId);
  const beyond = wanted.find((role) => !mayGrant(caller.user, { ...role, home }));
  if (beyond) throw beyondOwnRights(beyond);

  const added = wanted.filter((role) => !held.some(({ id }) => id === role.id));
  const joinsAdminAndPay =
    wanted.some(isAdminRole) &&
    wanted.some(isPayRole) &&
    added.some((role) => isAdminRole(role) || isPayRole(role));
  if (joinsAdminAndPay && !isFirstUser(caller.user.id)) throw payForAdministrator();
  if (added.some(isPayRole)) await announcePayFor(tx, caller, account);

  await tx.delete(userRoles).where(eq(userRoles.userId, account.id));
  for (const role of wanted)
    await tx.insert(userRoles).values({ userId: account.id, roleId: role.id });
  return wanted;
}

/** Call it before the change, so that it goes to those who had payroll access until now. */
export async function announcePayFor(tx: Tx, caller: SignedIn, account: Account): Promise<void> {
  const name = `${account.name} (${account.loginName})`;
  const gainer = { target: account.loginName, name: { zh: name, en: name } };
  await announcePayAccess(tx, caller, await findRoles(tx), gainer);
}

function isAdminRole({ key }: HeldRole): boolean {
  return key === ADMIN_ROLE;
}
