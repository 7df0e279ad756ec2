import { and, eq, lt, sql, type SQL } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { systems } from '@/hrmserver/features/systems/public';
import { assignRoles } from '@/hrmserver/platform/access/assignment';
import { lockRights } from '@/hrmserver/platform/access/change-roles';
import { holdsAnyOf } from '@/hrmserver/platform/access/holders';
import { findRoles, isPayRole } from '@/hrmserver/platform/access/roles';
import { roles, userRoles } from '@/hrmserver/platform/access/tables';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { publish } from '@/hrmserver/platform/events';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { rightsChanged } from '@/hrmserver/platform/identity/rights-changed';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import { Refusal, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { FIRST_USER_ID } from '@/lib/common/permissions';
import { Errno } from '@/lib/contract/errno';
import { grants, type Grant } from './tables';

const granted: AuditAction = {
  name: 'access.grant',
  label: { zh: '按申请授予权限', en: 'Granted requested access' },
};
const ended: AuditAction = {
  name: 'access.end',
  label: { zh: '收回按申请授予的权限', en: 'Took back requested access' },
};
export const grantActions = [granted, ended];

export const isSameAs = ({
  userId,
  kind,
  targetId,
}: Pick<Grant, 'userId' | 'kind' | 'targetId'>): SQL | undefined =>
  and(eq(grants.userId, userId), eq(grants.kind, kind), eq(grants.targetId, targetId));

/** The audit, and for a system a word to IT, since the portal cannot open or close an account there. */
async function record(
  tx: Tx,
  actor: Services & Partial<SignedIn>,
  grant: Grant,
  action: AuditAction,
  task: Text,
): Promise<void> {
  const { name, loginName } = only(await tx.select().from(users).where(eq(users.id, grant.userId)));
  await audit(tx, { address: '', ...actor }, action, {
    target: `${loginName}: ${grant.name.zh} (${numberOf(grant.id)})`,
  });
  if (grant.kind !== 'system') return;
  const itRoles = await tx.select().from(roles).where(eq(roles.key, 'it'));
  const keepers = await tx
    .select({ id: users.id })
    .from(users)
    .where(
      and(
        eq(users.status, 'active'),
        holdsAnyOf(
          tx,
          itRoles.map(({ id }) => id),
        ),
      ),
    );
  const content = `${name} (${loginName}) · ${grant.name.zh} · ${grant.lastDay}`;
  await tell(tx, actor, keepers.length > 0 ? keepers.map(({ id }) => id) : [FIRST_USER_ID], {
    key: `${action.name}:${grant.id}`,
    type: 'info',
    title: task,
    content: { zh: content, en: content },
  });
}

const GONE = {
  zh: '申请的角色或系统已不可申请，请拒绝这个申请',
  en: 'That role or system can no longer be asked for; reject the request',
};

/** As if by hand, so that no flow can give what its last approver could not. Resolves to whether it was new. */
async function giveRole(tx: Tx, approver: SignedIn, { userId, targetId }: Grant): Promise<boolean> {
  const [role] = await findRoles(tx, eq(roles.id, targetId));
  if (!role?.enabled || isPayRole(role)) throw refused(GONE);
  let isNew = false;
  await assignRoles(tx, approver, { userId }, (held) => {
    isNew = !held.includes(targetId);
    return [...held, targetId];
  }).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error.errno !== Errno.forbidden) throw error;
    throw refused({
      zh: '最后一位审批人须本人有权把这个角色授予申请人。请转交或加签给有权授予的人',
      en: 'The last approver must be able to give this role to the applicant. Transfer it to someone who can',
    });
  });
  return isNew;
}

export async function settleGrant(
  tx: Tx,
  _services: Services,
  { requestId, approver }: Ending,
): Promise<void> {
  const isIt = eq(grants.id, requestId);
  if (!approver) return void (await tx.update(grants).set({ state: 'refused' }).where(isIt));
  await lockRights(tx);
  const grant = only(await tx.select().from(grants).where(isIt));
  if (grant.lastDay < approver.clock.today()) {
    throw refused({
      zh: '申请的期限已过，请退回或拒绝',
      en: 'Its last day has passed; return or reject it',
    });
  }
  if (grant.kind === 'system' && (await tx.$count(systems, eq(systems.id, grant.targetId))) === 0)
    throw refused(GONE);
  const isNew = grant.kind === 'system' || (await giveRole(tx, approver, grant));
  const renewed = await tx
    .update(grants)
    .set({ state: 'renewed' })
    .where(and(isSameAs(grant), eq(grants.state, 'granted')))
    .returning();
  await tx
    .update(grants)
    .set({ state: 'granted', isTakenBack: isNew || renewed.some((old) => old.isTakenBack) })
    .where(isIt);
  await record(tx, approver, grant, granted, {
    zh: '请开通系统账号',
    en: 'Open an account in another system',
  });
}

/** Those that are still in force. */
export async function endGrants(
  tx: Tx,
  actor: Services,
  where: SQL | undefined,
  state: 'expired' | 'revoked',
): Promise<void> {
  await lockRights(tx);
  const all = await tx
    .update(grants)
    .set({ state })
    .where(and(where, eq(grants.state, 'granted')))
    .returning();
  for (const grant of all) {
    const { id, userId, kind, targetId, name, isTakenBack } = grant;
    if (kind === 'role' && isTakenBack) {
      await tx
        .delete(userRoles)
        .where(and(eq(userRoles.userId, userId), eq(userRoles.roleId, targetId)));
      // An account's form that was opened before must not put the role back.
      await tx
        .update(users)
        .set({ version: sql`${users.version} + 1` })
        .where(eq(users.id, userId));
      await publish(tx, rightsChanged, [userId]);
    }
    await record(tx, actor, grant, ended, {
      zh: '请关闭系统账号',
      en: 'Close an account in another system',
    });
    const title = { zh: '申请的权限已结束', en: 'Access that you asked for has ended' };
    await tell(tx, actor, [userId], {
      key: `access-ended:${id}`,
      type: 'info',
      title,
      content: name,
      link: `/rbacAudit/${id}`,
    });
  }
}

export const expireGrants: Job = {
  name: 'expire-access',
  title: { zh: '收回到期的访问权限', en: 'End access that has run out' },
  cron: '0 * * * *',
  async run(services) {
    await services.db.transaction((tx) =>
      endGrants(tx, services, lt(grants.lastDay, services.clock.today()), 'expired'),
    );
  },
};
