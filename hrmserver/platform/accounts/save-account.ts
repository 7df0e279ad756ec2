import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { accountForm, updateAccount } from '@/lib/contract/accounts';
import { lockRights } from '../access/change-roles';
import { reaches } from '../access/data-scope';
import type { HeldRole } from '../access/roles';
import { audit } from '../audit/audit';
import type { Tx } from '../database/database';
import { only, violates } from '../database/queries';
import { named } from '../directory/people';
import { departments } from '../directory/tables';
import { publish } from '../events';
import { hooksOf } from '../hooks';
import type { SignedIn } from '../http/route';
import { resetTokens, type Account } from '../identity/passwords';
import { rightsChanged } from '../identity/rights-changed';
import { UNIQUE_LOGIN_NAME, users } from '../identity/tables';
import { badValue, stale } from '../refusal';
import { accountAddedAction, accountChangedAction } from './audit-actions';
import { lockAccountFor } from './policy';
import { setRoles } from './set-roles';

export function addAccount(caller: SignedIn, form: z.output<typeof accountForm>): Promise<number> {
  const { roleIds, ...values } = form;
  return inTransaction(caller, async (tx) => {
    await requireDepartment(tx, values.deptId);
    const row = { ...values, ...named(values.name), createdAt: caller.clock.now() };
    const account = only(await tx.insert(users).values(row).returning());
    await requireInScope(tx, caller, account, 'system:user:add');
    const roles = await setRoles(tx, caller, account, { held: [], roleIds });
    const after = await summarise(tx, account, roles);
    await audit(tx, caller, accountAddedAction, { target: account.loginName, after });
    return account.id;
  });
}

export function changeAccount(
  caller: SignedIn,
  form: z.output<typeof updateAccount.request>,
): Promise<void> {
  const { id, version, roleIds, deptId = null, ...values } = form;
  return inTransaction(caller, async (tx) => {
    const old = await lockAccountFor(tx, caller.user, 'edit', id);
    if (old.version !== version) throw stale();
    await requireDepartment(tx, deptId);
    const changes = { ...values, ...named(values.name), deptId, version: version + 1 };
    const account = only(await tx.update(users).set(changes).where(eq(users.id, id)).returning());
    await requireInScope(tx, caller, account, 'system:user:edit');
    const roles = await setRoles(tx, caller, account, { held: old.roles, roleIds });
    await publish(tx, rightsChanged, [id]);
    for (const hook of hooksOf(caller.modules, 'accountChanged'))
      await hook(tx, caller, old, account);
    // A link may be lying in the mailbox that is no longer theirs.
    if (account.email !== old.email) await resetTokens.revokeAll(tx, id);
    await audit(tx, caller, accountChangedAction, {
      target: account.loginName,
      before: await summarise(tx, old, old.roles),
      after: await summarise(tx, account, roles),
    });
  });
}

async function inTransaction<T>({ db }: SignedIn, work: (tx: Tx) => Promise<T>): Promise<T> {
  try {
    return await db.transaction(async (tx) => {
      await lockRights(tx);
      return work(tx);
    });
  } catch (error) {
    if (!violates(error, UNIQUE_LOGIN_NAME)) throw error;
    throw badValue('loginName', { zh: '该登录名已被使用', en: 'That login name is taken' });
  }
}

async function requireDepartment(tx: Tx, deptId: number | null | undefined): Promise<void> {
  if (deptId && (await tx.$count(departments, eq(departments.id, deptId))) === 0) {
    throw badValue('deptId', { zh: '所选部门不存在', en: 'That department does not exist' });
  }
}

async function requireInScope(
  tx: Tx,
  { user }: SignedIn,
  account: Account,
  permission: string,
): Promise<void> {
  if (await reaches(tx, user, permission, account.id)) return;
  throw badValue('deptId', {
    zh: '该部门不在您的数据范围内',
    en: 'That department is outside your data scope',
  });
}

async function summarise(
  tx: Tx,
  { loginName, name, email, deptId }: Account,
  roles: HeldRole[],
): Promise<Record<string, string | undefined>> {
  const [department] = await tx
    .select()
    .from(departments)
    .where(eq(departments.id, deptId ?? 0));
  const roleNames = roles.map((role) => role.name).join(', ');
  return { loginName, name, email, department: department?.name, roles: roleNames };
}
