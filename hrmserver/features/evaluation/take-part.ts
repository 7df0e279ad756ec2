import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { respond, returnSummary, saveReview, saveSummary } from '@/lib/contract/evaluation';
import { MANAGE_EVALUATION, planPath, sheetPath, writePath } from '@/lib/contract/evaluation-words';
import { callToScore, tellOfPlan } from './news';
import { lockSheet } from './policy';
import { restate, storeSheet } from './store';
import { reviews, type Plan } from './tables';

function checkMarks(field: string, marks: (number | null)[], { scheme }: Plan): void {
  if (marks.length === scheme.criteria.length && marks.some((mark) => mark !== null)) return;
  throw badValue(field, {
    zh: `请为 ${scheme.criteria.length} 个考核项打分；不适用的可留空，但不能全部留空`,
    en: `Give a mark for each of the ${scheme.criteria.length} criteria. Those that don't apply can be empty, but not all`,
  });
}

export function writeSummary(
  caller: SignedIn,
  { summary, outlook, isDraft, sheets }: z.output<typeof saveSummary.request>,
): Promise<void> {
  const { db, user, clock } = caller;
  return db.transaction(async (tx) => {
    for (const [at, { marks, ...wanted }] of [...sheets.entries()].sort(
      ([, a], [, b]) => a.id - b.id,
    )) {
      const { plan, sheet, own, all } = await lockSheet(tx, user, 'write', wanted);
      if (isDraft && sheet.handedInAt)
        throw refused({
          zh: '总结已提交，修改后请再次提交',
          en: 'The summary is in already; hand it in again with your changes',
        });
      if (!isDraft && summary === '')
        throw badValue('summary', { zh: '请填写工作总结', en: 'Write your summary' });
      if (own && !isDraft) checkMarks(`sheets.${at}.marks`, marks, plan);
      const doneAt = isDraft ? null : clock.now();
      if (own) await tx.update(reviews).set({ marks, doneAt }).where(eq(reviews.id, own.id));
      await restate(tx, plan, sheet, {
        summary,
        outlook,
        handedInAt: doneAt,
        ...(doneAt && { returnNote: '' }),
      });
      if (isDraft) continue;
      const others = all.flatMap(({ rater, reviewerId }) => (rater !== 'self' && reviewerId) || []);
      await callToScore(tx, caller, plan, others, clock.today());
    }
  });
}

export function writeReview(
  caller: SignedIn,
  { id, marks, comment }: z.output<typeof saveReview.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { plan, sheet, own } = await lockSheet(tx, caller.user, 'score', { id });
    checkMarks('marks', marks, plan);
    await tx
      .update(reviews)
      .set({ marks, comment, doneAt: caller.clock.now() })
      .where(eq(reviews.id, own?.id ?? 0));
    await restate(tx, plan, sheet);
  });
}

export function sendBack(
  caller: SignedIn,
  { id, note }: z.output<typeof returnSummary.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { plan, sheet } = await lockSheet(tx, caller.user, 'return', { id });
    await restate(tx, plan, sheet, { returnNote: note, handedInAt: null });
    await tellOfPlan(tx, caller, plan, [sheet.userId], {
      key: `returned:${sheet.version}`,
      title: { zh: '总结已退回，请修改', en: 'Your summary was returned' },
      content: { zh: note, en: note },
      link: writePath([plan.id], true),
    });
  });
}

export function answerResult(
  caller: SignedIn,
  { id, note }: z.output<typeof respond.request>,
): Promise<void> {
  const { db, user } = caller;
  return db.transaction(async (tx) => {
    const { plan, sheet } = await lockSheet(tx, user, 'respond', { id });
    await storeSheet(
      tx,
      sheet,
      note ? { state: 'appealed', appeal: note } : { state: 'acknowledged' },
    );
    if (!note) return;
    // Others in HR may not have this person in their scope, so they are not told who it is.
    const hr = await findPermitted(tx, MANAGE_EVALUATION);
    const isForMaker = plan.createdBy !== user.id && hr.includes(plan.createdBy);
    await tellOfPlan(
      tx,
      caller,
      plan,
      isForMaker ? [plan.createdBy] : hr.filter((one) => one !== user.id),
      {
        key: `appeal:${id}`,
        title: { zh: '有人对考核结果提出申诉', en: 'A result has been appealed' },
        link: isForMaker ? sheetPath(plan.id, user.id) : planPath(plan.id),
      },
    );
  });
}
