import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { cancelOpen } from '@/hrmserver/features/approvals/public';
import { closeChecklist, openChecklist } from '@/hrmserver/features/checklists/public';
import { storeLeaving } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { Hooks } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import { Refusal } from '@/hrmserver/platform/refusal';
import { setState, settle } from './settle';
import { jobChanges, type Change } from './tables';
import { HAS_LEFT } from './transfer';

const WITHDRAWN = { zh: '离职已撤销', en: 'The leaving was withdrawn' };

const isOpenFor = (userId: number): SQL | undefined =>
  and(eq(jobChanges.userId, userId), inArray(jobChanges.state, ['pending', 'scheduled']));

/** Access ends with the last day. The hourly job then hands over, which no approval may run beside. */
export async function recordApproved(tx: Tx, approver: SignedIn, change: Change): Promise<void> {
  const { userId, day: leaveDate, leaveReason } = change;
  const account = only(
    await tx.select().from(users).where(eq(users.id, userId)).for('no key update'),
  );
  const isThere = and(
    eq(users.id, change.successorId ?? 0),
    eq(users.status, 'active'),
    hasNotLeft(approver),
  );
  const successorId = (await tx.$count(users, isThere)) > 0 ? change.successorId : null;
  try {
    // It refuses before it writes.
    await storeLeaving(tx, approver, account, {
      leaveDate,
      leaveReason,
      successorId,
      accessEnds: 'endOfDay',
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return settle(tx, approver, change, 'failed', error.text);
  }
  await settle(tx, approver, change, 'scheduled');
}

/** Whether it came from a request or straight from the staff record. */
export const followLeaving: Hooks['leavingChanged'] = async (tx, caller, { userId, day }) => {
  if (day) {
    await openChecklist(tx, caller, { kind: 'leaving', userId, day });
    return;
  }
  await closeChecklist(tx, caller, { kind: 'leaving', userId });
  const isApproved = and(
    eq(jobChanges.userId, userId),
    eq(jobChanges.type, 'leaving'),
    eq(jobChanges.state, 'scheduled'),
  );
  for (const change of await tx.select().from(jobChanges).where(isApproved))
    await settle(tx, caller, change, 'cancelled', WITHDRAWN);
};

export const changesHandOver: HandOver = {
  async describe(db, leaverId) {
    const count = await db.$count(jobChanges, isOpenFor(leaverId));
    const line = {
      zh: `关于此人的 ${count} 项调动、晋升或离职申请，到时未生效的将取消`,
      en: `Requests for their transfer, promotion or leaving, which are cancelled if still open: ${count}`,
    };
    return count > 0 ? [line] : [];
  },

  async run(tx, services, { leaverId }) {
    for (const change of await tx.select().from(jobChanges).where(isOpenFor(leaverId))) {
      if (change.state === 'pending') {
        await cancelOpen(tx, services, change.id);
        await setState(tx, change, 'cancelled', HAS_LEFT);
      } else if (change.type === 'leaving') await setState(tx, change, 'done');
      else await settle(tx, services, change, 'cancelled', HAS_LEFT);
    }
  },
};
