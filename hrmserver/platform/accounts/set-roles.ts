import { and, eq, inArray } from 'drizzle-orm';
import { ADMIN_ROLE, isFirstUser } from '@/lib/common/permissions';
import { findRoles, isPayRole, mayGrant, type HeldRole } from '../access/roles';
import { userRoles } from '../access/tables';
import { audit } from '../audit/audit';
import type { Tx } from '../database/database';
import type { SignedIn } from '../http/route';
import type { Account } from '../identity/passwords';
import { users } from '../identity/tables';
import { queueSystemMail } from '../mailer/system-mail';
import { tell } from '../messages/tell';
import { badValue, forbidden } from '../refusal';
import { payRoleGrantedAction } from './audit-actions';

/** Gives the account exactly these roles, and resolves to them. */
export async function setRoles(
  tx: Tx,
  caller: SignedIn,
  account: Account,
  { held, roleIds }: { held: HeldRole[]; roleIds: number[] },
): Promise<HeldRole[]> {
  const all = await findRoles(tx);
  const wanted = all.filter((role) => roleIds.includes(role.id));
  if (wanted.length < new Set(roleIds).size) {
    throw badValue('roleIds', { zh: '所选角色不存在', en: 'One of the roles does not exist' });
  }
  if (isFirstUser(account.id) && !wanted.some((role) => role.key === ADMIN_ROLE)) {
    throw badValue('roleIds', {
      zh: '第一个账号必须保留系统管理员角色',
      en: 'The first account must stay an administrator',
    });
  }
  const added = wanted.filter((role) => !held.some(({ id }) => id === role.id));
  const beyond = added.find((role) => !mayGrant(caller.user, role));
  if (beyond) {
    throw forbidden({
      zh: `您不能授予“${beyond.name}”角色`,
      en: `You cannot grant the role "${beyond.nameEn || beyond.name}"`,
    });
  }

  if (added.some(isPayRole)) await announcePayGrant(tx, caller, account, all.filter(isPayRole));
  await tx.delete(userRoles).where(eq(userRoles.userId, account.id));
  for (const role of wanted)
    await tx.insert(userRoles).values({ userId: account.id, roleId: role.id });
  return wanted;
}

/** Nobody gains a view of salaries without those who already have one hearing of it. */
async function announcePayGrant(
  tx: Tx,
  caller: SignedIn,
  account: Account,
  payRoles: HeldRole[],
): Promise<void> {
  await audit(tx, caller, payRoleGrantedAction, { target: account.loginName });
  const payRoleIds = payRoles.map((role) => role.id);
  const holders = await tx
    .selectDistinct({ id: users.id, email: users.email })
    .from(users)
    .innerJoin(userRoles, eq(userRoles.userId, users.id))
    .where(and(inArray(userRoles.roleId, payRoleIds), eq(users.status, 'active')));

  const [granter, grantee] = [caller.user, account].map((of) => `${of.name} (${of.loginName})`);
  const key = `pay-role:${account.id}:${account.version}`;
  const title = { zh: '有人获得了薪酬权限', en: 'Someone was given payroll access' };
  const content = {
    zh: `${granter} 向 ${grantee} 授予了薪酬角色。`,
    en: `${granter} granted a payroll role to ${grantee}.`,
  };
  const holderIds = holders.map(({ id }) => id);
  await tell(tx, caller, holderIds, { key, type: 'info', title, content });
  for (const { id, email } of holders.filter((holder) => holder.email !== '')) {
    const mail = { key: `${key}:${id}`, to: email, subject: title, paragraphs: [content] };
    await queueSystemMail(tx, caller, mail);
  }
}
