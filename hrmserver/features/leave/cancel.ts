import { and, eq, gt, inArray, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { noteOn, numberOf, requests } from '@/hrmserver/features/approvals/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import type { cancelLeave } from '@/lib/contract/leave';
import { lockLeave } from './accounts';
import { A_LEAVE, dropSlots, STANDING } from './outcome';
import { personFor } from './policy';
import { momentOf, wordHalfDay, type HalfDay } from './rules/period';
import { leaves, leaveSlots } from './tables';

export const cancelled: AuditAction = {
  name: 'leave.cancel',
  label: { zh: '销假', en: 'Cancelled leave' },
};

/** Resolves to the first half day that it frees, if there is any. */
async function cutShort(
  tx: Tx,
  services: Services,
  leave: { id: number; userId: number },
  from: HalfDay,
): Promise<HalfDay | undefined> {
  const slots = await tx
    .select()
    .from(leaveSlots)
    .where(eq(leaveSlots.leaveId, leave.id))
    .orderBy(leaveSlots.day, leaveSlots.half);
  const kept = slots.filter((slot) => momentOf(slot) < momentOf(from));
  const firstFreed = slots[kept.length];
  if (!firstFreed) return undefined;
  // Days off at the end of what is kept go too.
  const end = kept.findLast(({ isCounted }) => isCounted);
  const cut = slots[end ? slots.indexOf(end) + 1 : 0] ?? firstFreed;
  await dropSlots(tx, services, leave, 'reverse', momentOf(cut));
  await tx
    .update(leaves)
    .set(
      end ? { state: 'shortened', lastDay: end.day, lastHalf: end.half } : { state: 'cancelled' },
    )
    .where(eq(leaves.id, leave.id));
  return firstFreed;
}

export async function cancel(
  caller: SignedIn,
  input: z.output<typeof cancelLeave.request>,
): Promise<void> {
  const { db, clock, user } = caller;
  const { id } = input;
  const userId = await personFor(caller, (await requireRow(db, leaves, A_LEAVE, id)).userId);
  await db.transaction(async (tx) => {
    // In the order that an approval takes them.
    await lockRow(tx, requests, A_LEAVE, { id });
    await lockLeave(tx);
    const leave = await requireRow(tx, leaves, A_LEAVE, id);
    if (!STANDING.includes(leave.state))
      throw refused({
        zh: '只有已批准且未销假的请假可以销假',
        en: 'Only leave that was approved, and still stands, can be cancelled',
      });
    const freed = await cutShort(tx, caller, leave, { day: input.fromDay, half: input.fromHalf });
    if (!freed)
      throw badValue('fromDay', { zh: '此时请假已经结束', en: 'The leave is over by then' });
    if (userId === user.id && freed.day <= clock.today())
      throw badValue('fromDay', {
        zh: '今天及以前的假须由人事销假',
        en: 'Only HR can cancel today or a day that has passed',
      });

    const { name, managerId } = only(await tx.select().from(users).where(eq(users.id, userId)));
    const title = {
      zh: `销假：自 ${wordHalfDay(freed, 'zh')}起`,
      en: `Leave cancelled from ${wordHalfDay(freed, 'en')}`,
    };
    const whose = `${name} (${numberOf(id)})`;
    await noteOn(tx, caller, id, title[caller.locale]);
    await audit(tx, caller, cancelled, { target: `${whose}, ${momentOf(freed)}` });
    await tell(
      tx,
      caller,
      [userId, managerId ?? user.id].filter((one) => one !== user.id),
      {
        key: `leave-cancelled:${id}:${momentOf(freed)}`,
        type: 'info',
        title,
        content: { zh: whose, en: whose },
      },
    );
  });
}

const standsAfter = (userId: number, day: string): SQL | undefined =>
  and(eq(leaves.userId, userId), inArray(leaves.state, STANDING), gt(leaves.lastDay, day));

export const leaveHandOver: HandOver = {
  async describe(db, leaverId) {
    const standing = await db.$count(
      leaves,
      and(eq(leaves.userId, leaverId), inArray(leaves.state, STANDING)),
    );
    const line = {
      zh: '最后工作日之后的请假将销假，天数退回余额',
      en: 'Any leave after their last day is cancelled, and goes back to the balance',
    };
    return standing > 0 ? [line] : [];
  },
  async run(tx, services, { leaverId }) {
    const { leaveDate } = only(
      await tx.select().from(staffRecords).where(eq(staffRecords.userId, leaverId)),
    );
    if (!leaveDate) return;
    await lockLeave(tx);
    for (const leave of await tx.select().from(leaves).where(standsAfter(leaverId, leaveDate)))
      await cutShort(tx, services, leave, { day: dayAfter(leaveDate, 1), half: 'am' });
  },
};
