import { randomUUID } from 'node:crypto';
import { and, eq, inArray, or } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import { FIRST_USER_ID, isFirstUser, isPayPermission } from '@/lib/common/permissions';
import { audit, type AuditAction } from '../audit/audit';
import type { Tx } from '../database/database';
import type { SignedIn } from '../http/route';
import { users } from '../identity/tables';
import { queueSystemMail } from '../mailer/system-mail';
import { tell } from '../messages/tell';
import { forbidden, type Refusal } from '../refusal';
import { isPayRole, type HeldRole } from './roles';
import { userRoles } from './tables';

export const payGrantedAction: AuditAction = {
  name: 'account.grantPay',
  label: { zh: '授予薪酬权限', en: 'Granted payroll access' },
};

export function payForAdministrator(): Refusal {
  return forbidden({
    zh: '只有第一个账号可以让系统管理员同时拥有薪酬权限',
    en: 'Only the first account can let an administrator have payroll access',
  });
}

/** Whether a change to a role lets its holders see or do more with pay than before. */
export function opensPay(before: HeldRole, after: HeldRole): boolean {
  if (!after.enabled || !isPayRole(after)) return false;
  const gainsPermission = after.permissions.some(
    (permission) => isPayPermission(permission) && !before.permissions.includes(permission),
  );
  const gainsPeople =
    after.dataScope === before.dataScope
      ? after.chosen.some((place) => !before.chosen.some(({ id }) => id === place.id))
      : before.dataScope !== 'all' && after.dataScope !== 'self';
  return !before.enabled || gainsPermission || gainsPeople;
}

/**
 * Nobody gains a view of salaries without those who already have one, and the first account, hearing
 * of it. `roles` are all the roles as they were before.
 */
export async function announcePayAccess(
  tx: Tx,
  caller: SignedIn,
  roles: HeldRole[],
  gainer: { target: string; name: Text },
): Promise<void> {
  await audit(tx, caller, payGrantedAction, { target: gainer.target });
  const payRoleIds = roles.filter((role) => role.enabled && isPayRole(role)).map(({ id }) => id);
  const isTold = or(
    inArray(userRoles.roleId, payRoleIds),
    isFirstUser(caller.user.id) ? undefined : eq(users.id, FIRST_USER_ID),
  );
  const told = await tx
    .selectDistinct({ id: users.id, email: users.email })
    .from(users)
    .innerJoin(userRoles, eq(userRoles.userId, users.id))
    .where(and(isTold, eq(users.status, 'active')));

  const granter = `${caller.user.name} (${caller.user.loginName})`;
  const key = `pay-access:${randomUUID()}`;
  const title = { zh: '有人获得了薪酬权限', en: 'Someone was given payroll access' };
  const content = {
    zh: `${granter} 向 ${gainer.name.zh} 授予了薪酬权限。`,
    en: `${granter} granted payroll access to ${gainer.name.en}.`,
  };
  const ids = told.map(({ id }) => id);
  await tell(tx, caller, ids, { key, type: 'info', title, content });
  for (const { id, email } of told.filter((person) => person.email !== '')) {
    const mail = { key: `${key}:${id}`, to: email, subject: title, paragraphs: [content] };
    await queueSystemMail(tx, caller, mail);
  }
}
