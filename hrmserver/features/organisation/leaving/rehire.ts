import { eq } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { audited, staffActions, targetOf } from '../staff/audit-actions';
import { recordEvents } from '../staff/history';
import { giveStaffRole } from '../staff/staff-role';
import { pastEmployments, staffRecords } from '../tables';
import { departIfDue, lockForDeparture } from './depart';
import { lockFor, NOT_LEAVING, setAccount } from './lock-for';
import { announceLeaving } from './record';

export async function rehire(
  tx: Tx,
  caller: SignedIn,
  id: number,
  hireDate: string,
): Promise<void> {
  await lockForDeparture(tx);
  const { account, record } = await lockFor(tx, caller, 'rehire', id);
  // Or they would come back with their old roles, had the job not yet run.
  await departIfDue(tx, caller, id);
  const leaveDate = record?.leaveDate ?? '';
  const formerHireDate = record?.hireDate ?? '';
  // The same hire date says that the leaving was recorded by mistake.
  const isNewSpell = hireDate !== formerHireDate;
  if (isNewSpell && hireDate <= leaveDate) {
    throw badValue('hireDate', {
      zh: `应晚于离职日期 ${leaveDate}；如果离职是误操作，请填写原入职日期`,
      en: `Must be after they left, on ${leaveDate}. If that was a mistake, give their original hire date`,
    });
  }
  if (isNewSpell && formerHireDate)
    await tx.insert(pastEmployments).values({ userId: id, hireDate: formerHireDate, leaveDate });
  await setAccount(
    tx,
    { ...account, version: account.version + 1 },
    { status: 'active', accessEndsAt: null },
  );
  await tx
    .update(staffRecords)
    .set({ ...NOT_LEAVING, hireDate })
    .where(eq(staffRecords.userId, id));
  await giveStaffRole(tx, caller.user, [id]);
  const changes = isNewSpell
    ? [{ field: 'hireDate', before: formerHireDate, after: hireDate }]
    : [{ field: 'leaveDate', before: leaveDate, after: '' }];
  const event = isNewSpell
    ? { kind: 'rehired' as const, date: hireDate }
    : { kind: 'leaveCancelled' as const };
  await recordEvents(tx, caller, [{ userId: id, changes, ...event }]);
  if (!isNewSpell) await announceLeaving(tx, caller, id);
  await audit(tx, caller, staffActions.rehire, {
    target: targetOf(account),
    ...audited(changes),
  });
}
