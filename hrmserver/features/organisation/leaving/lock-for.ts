import { eq } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import { statusOf } from '../staff/find-staff';
import { actionsFor, lockPerson, mayDismiss } from '../staff/policy';
import { findRecord } from '../staff/values';
import type { StaffRecord } from '../tables';

export const NOT_LEAVING = {
  leaveDate: null,
  leaveReason: '',
  successorId: null,
  isHandedOver: false,
};

export const WRONG_STATUS = {
  leave: { zh: '该员工已办理过离职', en: 'Their leaving is already recorded' },
  cancelLeave: { zh: '该员工没有待生效的离职', en: 'They have no leaving ahead' },
  rehire: { zh: '该员工尚未离职', en: 'They have not left' },
};

export async function lockFor(
  tx: Tx,
  caller: SignedIn,
  action: keyof typeof WRONG_STATUS,
  id: number,
): Promise<{ account: Account; record?: StaffRecord }> {
  const { account, standing } = await lockPerson(tx, caller.user, 'leave', id);
  if (!mayDismiss(caller.user, standing)) {
    throw forbidden({
      zh: '不能为本人或第一个账号办理；管理员的离职只能由其他管理员办理',
      en: "This can't be done for yourself or the first account, and for an administrator only by another",
    });
  }
  const record = await findRecord(tx, id);
  const status = statusOf(caller, account.accessEndsAt, record?.hireDate);
  if (!actionsFor(caller.user, standing, status).includes(action))
    throw refused(WRONG_STATUS[action]);
  return { account, record };
}

export async function setAccount(
  tx: Tx,
  { id, version }: Account,
  changes: Partial<typeof users.$inferInsert>,
): Promise<void> {
  await tx
    .update(users)
    .set({ ...changes, version: version + 1 })
    .where(eq(users.id, id));
}
