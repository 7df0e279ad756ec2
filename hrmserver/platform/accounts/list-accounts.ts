import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { listAccounts } from '@/lib/contract/accounts';
import { peopleInScope } from '../access/data-scope';
import { contains, mapPage, readPage } from '../database/queries';
import { departmentAndBelow } from '../directory/departments';
import { isCalled } from '../directory/people';
import { departments } from '../directory/tables';
import type { SignedIn } from '../http/route';
import { users } from '../identity/tables';
import { nameIn } from '../names';
import { findRolesByUser, mayActOn, PERMISSION_FOR, type AccountAction } from './policy';

const SORT_COLUMNS = { id: users.id, loginName: users.loginName, lastLoginTime: users.lastLoginAt };

export async function findAccounts(
  { db, user, clock, locale }: SignedIn,
  query: z.output<typeof listAccounts.request>,
): Promise<z.output<typeof listAccounts.reply>> {
  const where = and(
    peopleInScope(user, 'system:user:list'),
    or(isCalled(query.keyword), contains(query.keyword, users.email)),
    query.deptId ? inArray(users.deptId, departmentAndBelow(query.deptId)) : undefined,
    query.status && eq(users.status, query.status),
  );
  const reaches = (action: AccountAction): SQL<boolean> =>
    sql<boolean>`coalesce(${peopleInScope(user, PERMISSION_FOR[action])}, false)`;
  const direction = query.order === 'asc' ? sql`asc` : sql`desc`;
  const rows = db
    .select({
      account: users,
      deptName: departments.name,
      edit: reaches('edit'),
      setStatus: reaches('setStatus'),
      resetPassword: reaches('resetPassword'),
    })
    .from(users)
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(where)
    .orderBy(sql`${SORT_COLUMNS[query.sort]} ${direction} nulls last`, users.id);

  const page = await readPage(rows, db.$count(users, where), query);
  const ids = page.list.map((row) => row.account.id);
  const rolesByUser = await findRolesByUser(db, ids);
  return mapPage(page, ({ account, deptName, ...inScope }) => {
    const roles = rolesByUser.get(account.id) ?? [];
    const actions = Object.keys(PERMISSION_FOR) as AccountAction[];
    return {
      ...account,
      deptName: deptName ?? '',
      roles: roles.map(({ id, name, nameEn }) => ({ id, name: nameIn(locale, name, nameEn) })),
      hasPassword: account.passwordHash !== null,
      lastLoginTime: clock.format(account.lastLoginAt),
      actions: actions.filter(
        (action) => inScope[action] && mayActOn(user, action, { id: account.id, roles }),
      ),
    };
  });
}
