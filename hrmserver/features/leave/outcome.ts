import { and, between, eq, inArray, ne, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { findWorkdays } from '@/hrmserver/features/calendar/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import type { cancelLeave, LeaveState } from '@/lib/contract/leave';
import type { EntryKind } from '@/lib/contract/leave-balances';
import { changeAccounts, lockLeave } from './accounts';
import { personFor } from './policy';
import { charge, chargeTo, giveBack, grantOf } from './rules/account';
import { momentOf, wordHalfDay } from './rules/period';
import { leaves, leaveSlots } from './tables';

const A_LEAVE = { zh: '请假', en: 'leave' };

/** The states of leave that was approved and is still taken, in whole or in part. */
export const STANDING: LeaveState[] = ['approved', 'shortened'];

export const cancelled: AuditAction = {
  name: 'leave.cancel',
  label: { zh: '销假', en: 'Cancelled leave' },
};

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

export async function cancel(
  caller: SignedIn,
  input: z.output<typeof cancelLeave.request>,
): Promise<void> {
  const { db, clock, user } = caller;
  const { id } = input;
  const userId = await personFor(caller, (await requireRow(db, leaves, A_LEAVE, id)).userId);
  const from = { day: input.fromDay, half: input.fromHalf };
  await db.transaction(async (tx) => {
    await lockLeave(tx);
    const leave = await requireRow(tx, leaves, A_LEAVE, id);
    if (!STANDING.includes(leave.state))
      throw refused({
        zh: '只有已批准且未销假的请假可以销假',
        en: 'Only leave that was approved, and still stands, can be cancelled',
      });
    const slots = await tx
      .select()
      .from(leaveSlots)
      .where(eq(leaveSlots.leaveId, id))
      .orderBy(leaveSlots.day, leaveSlots.half);
    const kept = slots.filter((slot) => momentOf(slot) < momentOf(from));
    const firstFreed = slots[kept.length];
    if (!firstFreed)
      throw badValue('fromDay', { zh: '此时请假已经结束', en: 'The leave is over by then' });
    if (userId === user.id && firstFreed.day <= clock.today())
      throw badValue('fromDay', {
        zh: '今天及以前的假须由人事销假',
        en: 'Only HR can cancel today or a day that has passed',
      });

    const end = kept.findLast(({ isCounted }) => isCounted);
    // Days off at the end of what is kept go too.
    const cut = slots[end ? slots.indexOf(end) + 1 : 0] ?? firstFreed;
    await dropSlots(tx, caller, leave, 'reverse', momentOf(cut));
    await tx
      .update(leaves)
      .set(
        end ? { state: 'shortened', lastDay: end.day, lastHalf: end.half } : { state: 'cancelled' },
      )
      .where(eq(leaves.id, id));
    const { name, managerId } = await requireRow(tx, users, A_LEAVE, userId);
    await audit(tx, caller, cancelled, {
      target: `${name}: ${numberOf(id)}, ${momentOf(firstFreed)}`,
    });
    await tell(
      tx,
      caller,
      [userId, managerId ?? user.id].filter((one) => one !== user.id),
      {
        key: `leave-cancelled:${id}:${momentOf(firstFreed)}`,
        type: 'info',
        title: { zh: '销假', en: 'Leave was cancelled' },
        content: {
          zh: `${name}的请假（${numberOf(id)}）自 ${wordHalfDay(firstFreed, 'zh')}起取消`,
          en: `${name}'s leave (${numberOf(id)}) is cancelled from ${wordHalfDay(firstFreed, 'en')}`,
        },
      },
    );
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
