import { and, between, eq, inArray, ne, sql } from 'drizzle-orm';
import { findWorkdays } from '@/hrmserver/features/calendar/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { Ending } from '@/hrmserver/platform/hooks';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { LeaveState } from '@/lib/contract/leave';
import type { EntryKind } from '@/lib/contract/leave-balances';
import { changeAccounts, lockLeave } from './accounts';
import { charge, chargeTo, giveBack, grantOf } from './rules/account';
import { momentOf } from './rules/period';
import { leaves, leaveSlots } from './tables';

export const A_LEAVE = { zh: '请假', en: 'leave' };

/** The states of leave that was approved and is still taken, in whole or in part. */
export const STANDING: LeaveState[] = ['approved', 'shortened'];

/** Frees a leave's half days from the moment `from` on, and gives them back to their grants. */
export async function dropSlots(
  tx: Tx,
  services: Services,
  { id, userId }: { id: number; userId: number },
  kind: EntryKind,
  from = '',
): Promise<void> {
  await changeAccounts(tx, services, [userId], (account) => {
    for (const slot of account.slots)
      if (slot.leaveId === id && momentOf(slot) >= from) giveBack(account, slot, kind);
  });
  const isFrom = sql`to_char(${leaveSlots.day}, 'YYYY-MM-DD ') || ${leaveSlots.half} >= ${from}`;
  await tx.delete(leaveSlots).where(and(eq(leaveSlots.leaveId, id), isFrom));
}

export async function decideLeave(
  tx: Tx,
  services: Services,
  { requestId, status }: Ending,
): Promise<void> {
  await lockLeave(tx);
  const leave = await requireRow(tx, leaves, A_LEAVE, requestId);
  const state = status === 'approved' ? status : 'refused';
  await tx.update(leaves).set({ state }).where(eq(leaves.id, leave.id));
  if (state === 'refused') return dropSlots(tx, services, leave, 'release');
  await changeAccounts(tx, services, [leave.userId], (account) => {
    for (const slot of account.slots.filter(({ leaveId }) => leaveId === leave.id)) {
      const grant = grantOf(account, slot);
      giveBack(account, slot, 'release');
      if (grant) chargeTo(account, grant, slot, 'use');
    }
  });
}

/** Counts the leave in a period afresh, posts the corrections, and tells those whom they touch. */
export async function recountLeave(
  tx: Tx,
  services: Services,
  first: string,
  last: string,
): Promise<void> {
  await lockLeave(tx);
  const isWorkday = sql<boolean>`(${inArray(leaveSlots.day, await findWorkdays(tx, first, last))})`;
  const byWorkdays = tx.select({ id: leaves.id }).from(leaves).where(eq(leaves.counts, 'workdays'));
  const changed = await tx
    .update(leaveSlots)
    .set({ isCounted: isWorkday })
    .where(
      and(
        between(leaveSlots.day, first, last),
        inArray(leaveSlots.leaveId, byWorkdays),
        ne(leaveSlots.isCounted, isWorkday),
      ),
    )
    .returning();
  const userIds = [...new Set(changed.map(({ userId }) => userId))];
  if (userIds.length === 0) return;
  await changeAccounts(tx, services, userIds, (account) => {
    const slots = account.slots.filter(({ day }) => day >= first && day <= last);
    for (const slot of slots) if (!slot.isCounted) giveBack(account, slot, 'correct');
    for (const slot of slots)
      if (slot.isCounted && !slot.grantKey) charge(account, slot, 'correct');
  });
  await tell(tx, services, userIds, {
    key: `leave-recounted:${first}:${services.clock.now().getTime()}`,
    type: 'info',
    title: { zh: '请假天数已更正', en: 'Your leave was counted again' },
    content: {
      zh: '工作日历有调整，您的请假天数已随之更正',
      en: 'The work calendar has changed, and the days of your leave with it',
    },
    link: '/leave/mine',
  });
}
