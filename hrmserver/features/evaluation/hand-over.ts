import { and, eq, inArray, isNull, ne, type SQL } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { callToScore } from './news';
import { plans, reviews, sheets } from './tables';

const isUnderWay = (db: Db): SQL =>
  inArray(
    sheets.planId,
    db
      .select({ id: plans.id })
      .from(plans)
      .where(inArray(plans.state, ['open', 'reviewing', 'calibrating'])),
  );

const isOwedBy = (db: Db, userId: number): SQL | undefined =>
  and(
    eq(reviews.reviewerId, userId),
    ne(reviews.rater, 'self'),
    isNull(reviews.doneAt),
    inArray(reviews.sheetId, db.select({ id: sheets.id }).from(sheets).where(isUnderWay(db))),
  );

export const evaluationHandOver: HandOver = {
  async describe(db, leaverId) {
    const count = await db.$count(reviews, and(isOwedBy(db, leaverId), ne(reviews.rater, 'peer')));
    const line = {
      zh: `${count} 份尚未评分的下属考核将转给交接人，或由人事另行指定`,
      en: `Reviews of their staff pass to the successor, or to someone whom HR names: ${count}`,
    };
    return count > 0 ? [line] : [];
  },

  async run(tx, services, { leaverId, successorId }) {
    await tx
      .update(sheets)
      .set({ state: 'excluded', note: '已离职 Has left' })
      .where(and(eq(sheets.userId, leaverId), isUnderWay(tx)));
    await tx.delete(reviews).where(and(isOwedBy(tx, leaverId), eq(reviews.rater, 'peer')));
    const owed = await tx
      .select({ review: reviews, sheet: sheets, plan: plans })
      .from(reviews)
      .innerJoin(sheets, eq(sheets.id, reviews.sheetId))
      .innerJoin(plans, eq(plans.id, sheets.planId))
      .where(isOwedBy(tx, leaverId));
    for (const { review, sheet, plan } of owed) {
      const isInvolved =
        sheet.userId === successorId ||
        (await tx.$count(
          reviews,
          and(eq(reviews.sheetId, sheet.id), eq(reviews.reviewerId, successorId ?? 0)),
        )) > 0;
      const reviewerId = (!isInvolved && successorId) || null;
      await tx.update(reviews).set({ reviewerId }).where(eq(reviews.id, review.id));
      if (reviewerId) await callToScore(tx, services, plan, [reviewerId], `from-${leaverId}`);
    }
  },
};
