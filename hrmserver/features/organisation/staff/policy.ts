import { and, eq, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import {
  isAdministrator,
  isPayRole,
  mayGrant,
  rightsOf,
  type HeldRole,
} from '@/hrmserver/platform/access/roles';
import { findRolesByUser, mayActOn } from '@/hrmserver/platform/accounts/policy';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import { ADMIN_ROLE, isFirstUser } from '@/lib/common/permissions';
import { STAFF_PERMISSIONS, type staffAction, type staffStatus } from '@/lib/contract/staff';

/** The kind of record that owns a person's files. */
export const STAFF_RECORD = 'staff-record';

export type StaffRight = keyof typeof STAFF_PERMISSIONS;

/** How a reader stands to one person: which permissions reach them. */
export interface Standing extends Record<StaffRight, boolean> {
  isSelf: boolean;
  id: number;
  roles: HeldRole[];
}

export async function findStanding(db: Db, user: User, id: number): Promise<Standing | undefined> {
  const reaches = Object.fromEntries(
    Object.entries(STAFF_PERMISSIONS).map(([right, permission]) => [
      right,
      sql<boolean>`coalesce(${peopleInScope(user, permission)}, false)`,
    ]),
  ) as Record<StaffRight, SQL<boolean>>;
  const [found] = await db.select(reaches).from(users).where(eq(users.id, id));
  if (!found) return undefined;
  return {
    ...found,
    id,
    isSelf: id === user.id,
    roles: (await findRolesByUser(db, [id])).get(id) ?? [],
  };
}

function outOfReach(): Error {
  return forbidden({
    zh: '该员工不存在，或不在您的权限范围内',
    en: 'That person does not exist, or is outside what you may see or change',
  });
}

export async function requireReadable(db: Db, user: User, id: number): Promise<Standing> {
  const standing = await findStanding(db, user, id);
  if (standing?.isSelf || standing?.list) return standing;
  throw outOfReach();
}

/** Locks the person for this transaction, or refuses. */
export async function lockPerson(
  tx: Tx,
  user: User,
  right: StaffRight,
  id: number,
): Promise<{ account: Account; standing: Standing }> {
  const [account] = await tx
    .select()
    .from(users)
    .where(and(eq(users.id, id), peopleInScope(user, STAFF_PERMISSIONS[right])))
    .for('no key update');
  const standing = account && (await findStanding(tx, user, id));
  if (account && standing) return { account, standing };
  throw outOfReach();
}

export function seesPrivate(standing: Standing): boolean {
  return standing.isSelf || (standing.list && standing.private);
}

export function mayEditAccount(user: User, standing: Standing): boolean {
  return mayActOn(user, 'edit', standing);
}

export const MOVES_PAY = {
  zh: '该员工的薪酬权限随部门而定，只能由拥有全部薪酬权限的人或第一个账号调动',
  en: "This person's payroll access follows their department, so only someone with all of that access, or the first account, can move them",
};

/** A move changes whose salaries a role scoped to its holder's department shows. */
export function mayMove(user: User, roles: HeldRole[]): boolean {
  return roles
    .filter((role) => isPayRole(role) && role.dataScope.startsWith('department'))
    .every((role) => mayGrant(user, { ...role, dataScope: 'all' }));
}

/** HR records anyone's leaving but their own and an administrator's. The first account stays. */
export function mayDismiss(user: User, { id, isSelf, roles }: Standing): boolean {
  const isAdmin = rightsOf(roles).roleList.includes(ADMIN_ROLE);
  return !isSelf && !isFirstUser(id) && (!isAdmin || isAdministrator(user));
}

export function actionsFor(
  user: User,
  standing: Standing,
  status: z.output<typeof staffStatus>,
): z.output<typeof staffAction>[] {
  const dismisses = standing.leave && mayDismiss(user, standing);
  const permitted = {
    edit: standing.edit,
    editAccount: standing.edit && mayEditAccount(user, standing),
    editPrivate: standing.edit && standing.private,
    editOwn: standing.isSelf,
    reveal: standing.reveal,
    leave: dismisses && (status === 'active' || status === 'pending'),
    cancelLeave: dismisses && status === 'leaving',
    rehire: dismisses && status === 'left',
  };
  return (Object.keys(permitted) as (keyof typeof permitted)[]).filter(
    (action) => permitted[action],
  );
}

export async function mayReadStaffFiles(db: Db, user: User, id: number): Promise<boolean> {
  const standing = await findStanding(db, user, id);
  return standing !== undefined && seesPrivate(standing);
}
