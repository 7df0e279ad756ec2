import { and, eq, inArray, type SQL, type SQLWrapper } from 'drizzle-orm';
import type * as z from 'zod';
import { hasPermission } from '@/lib/common/permissions';
import { Errno } from '@/lib/contract/errno';
import type { Page } from '@/lib/contract/fields';
import type { holder } from '@/lib/contract/roles';
import { findRolesByUser } from '../accounts/policy';
import type { Db } from '../database/database';
import { mapPage, readPage, type PageRequest } from '../database/queries';
import { departments } from '../directory/tables';
import type { SignedIn } from '../http/route';
import { users } from '../identity/tables';
import { Refusal } from '../refusal';
import { peopleInScope } from './data-scope';
import { findRoles, rightsOf, type HeldRole } from './roles';
import { roles, userRoles } from './tables';

export interface Holder extends z.output<typeof holder> {
  deptId: number | null;
  version: number;
  /** Disabled ones too. */
  roles: HeldRole[];
}

export function selectHolderIds(db: Db, roleIds: number[]): SQLWrapper {
  return db
    .select({ id: userRoles.userId })
    .from(userRoles)
    .where(inArray(userRoles.roleId, roleIds));
}

/** A condition on `users`. */
export function holdsAnyOf(db: Db, roleIds: number[]): SQL {
  return inArray(users.id, selectHolderIds(db, roleIds));
}

/** Those who have a permission by a role that is on, whatever its data scope. */
export async function findPermitted(db: Db, permission: string): Promise<number[]> {
  const giving = (await findRoles(db, eq(roles.enabled, true))).filter((role) =>
    hasPermission(rightsOf([role]), [permission]),
  );
  const rows = await db
    .select({ id: users.id })
    .from(users)
    .where(
      and(
        eq(users.status, 'active'),
        holdsAnyOf(
          db,
          giving.map(({ id }) => id),
        ),
      ),
    );
  return rows.map(({ id }) => id);
}

/** People with their roles, of those whom the reader reaches with this permission. */
export async function findHolders(
  { db, user, clock }: SignedIn,
  permission: string,
  condition: SQL | undefined,
  request: PageRequest,
): Promise<Page<Holder>> {
  const where = and(peopleInScope(user, permission), condition);
  const rows = db
    .select({ account: users, deptName: departments.name })
    .from(users)
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(where)
    .orderBy(users.id);
  const page = await readPage(rows, db.$count(users, where), request);
  const ids = page.list.map(({ account }) => account.id);
  const rolesByUser = await findRolesByUser(db, ids);
  return mapPage(page, ({ account, deptName }) => ({
    ...account,
    deptName: deptName ?? '',
    isActive: account.status === 'active' && (account.accessEndsAt ?? Infinity) > clock.now(),
    roles: rolesByUser.get(account.id) ?? [],
  }));
}

export async function findHolder(
  caller: SignedIn,
  permission: string,
  id: number,
): Promise<Holder> {
  const { list } = await findHolders(caller, permission, eq(users.id, id), { page: 1, limit: 1 });
  if (list[0]) return list[0];
  throw new Refusal(Errno.notFound, {
    zh: '该账号不存在，或不在您的数据范围内',
    en: 'That account does not exist, or is outside your data scope',
  });
}
