import { and, eq, inArray, lte, ne, type SQL } from 'drizzle-orm';
import { cancelOpen, isQuiet } from '@/hrmserver/features/approvals/public';
import { staffRecords, storeChange } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { Hooks } from '@/hrmserver/platform/hooks';
import { excludeHandOver, type HandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { probationPath } from '@/lib/contract/probation';
import { callAssessor, followCorrections, openDue } from './open';
import { PROBATION, probations, type Probation } from './tables';

async function setState(
  tx: Tx,
  { id, version }: Probation,
  state: Probation['state'],
): Promise<void> {
  await tx
    .update(probations)
    .set({ state, version: version + 1 })
    .where(eq(probations.id, id));
}

/** Their history gives the day that was approved, however late this runs. */
async function confirm(tx: Tx, services: Services, review: Probation): Promise<void> {
  const { userId, effectiveDate } = review;
  const account = only(
    await tx.select().from(users).where(eq(users.id, userId)).for('no key update'),
  );
  const isStill = and(
    eq(staffRecords.userId, userId),
    eq(staffRecords.employmentType, 'probation'),
  );
  if ((await tx.$count(staffRecords, isStill)) > 0)
    await storeChange(
      tx,
      services,
      account,
      { employmentType: 'regular' },
      { date: effectiveDate ?? undefined },
    );
  await setState(tx, review, 'confirmed');
}

export const endRequest: Hooks['approvalEnded'][string] = async (
  tx,
  services,
  { requestId, status, approver },
) => {
  const [review] = await tx
    .select()
    .from(probations)
    .where(and(eq(probations.requestId, requestId), eq(probations.state, 'pending')))
    .for('update');
  if (!review) return;
  if (status !== 'approved') return setState(tx, review, 'open');
  if (review.outcome === 'fail' && services.clock.today() > review.endDate) {
    await callAssessor(tx, services, review, 'lapsed');
    return setState(tx, review, 'open');
  }
  // That someone is not confirmed is for a person to tell them.
  if (!review.effectiveDate) return setState(tx, review, 'failed');
  if (review.effectiveDate > services.clock.today()) await setState(tx, review, 'scheduled');
  else await confirm(tx, approver ?? services, review);
  if (isQuiet(services)) return;
  await tell(tx, services, [review.userId], {
    key: `probation:${review.id}:confirmed`,
    type: 'info',
    title: { zh: '恭喜，您已通过转正评估', en: 'You have passed your probation' },
    content: {
      zh: `自 ${review.effectiveDate} 起转正`,
      en: `You are confirmed from ${review.effectiveDate}`,
    },
    link: probationPath(review.id),
  });
};

const URGENT_DAYS = 7;

export const followUpProbations: Job = {
  name: 'follow-up-probations',
  title: { zh: '跟进转正', en: 'Follow up probations' },
  cron: '0 * * * *',
  async run(services) {
    const { db, clock, log } = services;
    const isDue = and(
      eq(probations.state, 'scheduled'),
      lte(probations.effectiveDate, clock.today()),
    );
    for (const { id } of await db.select({ id: probations.id }).from(probations).where(isDue)) {
      await db
        .transaction(async (tx) => {
          await excludeHandOver(tx);
          const review = await lockRow(tx, probations, PROBATION, { id });
          if (review.state === 'scheduled') await confirm(tx, services, review);
        })
        .catch((err: unknown) => log.error({ err, id }, 'A confirmation could not be carried out'));
    }

    const changedByHand = db
      .select({ id: staffRecords.userId })
      .from(staffRecords)
      .where(ne(staffRecords.employmentType, 'probation'));
    await db
      .update(probations)
      .set({ state: 'cancelled' })
      .where(and(eq(probations.state, 'open'), inArray(probations.userId, changedByHand)));
    await followCorrections(services);
    const isUrgent = and(
      eq(probations.state, 'open'),
      lte(probations.endDate, dayAfter(clock.today(), URGENT_DAYS)),
    );
    for (const review of await db.select().from(probations).where(isUrgent))
      await callAssessor(db, services, review, 'urgent');
    await openDue(services);
  },
};

const isOpenFor = (userId: number): SQL | undefined =>
  and(eq(probations.userId, userId), inArray(probations.state, ['open', 'pending', 'scheduled']));

export const probationHandOver: HandOver = {
  async describe(db, leaverId) {
    const line = {
      zh: '尚未生效的转正评估将取消',
      en: 'Their probation review is cancelled, if it is still open',
    };
    return (await db.$count(probations, isOpenFor(leaverId))) > 0 ? [line] : [];
  },
  async run(tx, services, { leaverId }) {
    for (const review of await tx.select().from(probations).where(isOpenFor(leaverId))) {
      await setState(tx, review, 'cancelled');
      if (review.requestId) await cancelOpen(tx, services, review.requestId);
    }
  },
};
