import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, submit, type BuiltInKind } from '@/hrmserver/features/approvals/public';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { dayAfter } from '@/lib/common/days';
import {
  OUTCOME_NAMES,
  OUTCOMES,
  PROBATION_PATH,
  type assessProbation,
  type saveProbationSummary,
} from '@/lib/contract/probation';
import { mayAssess, notTheirs } from './policy';
import { PROBATION, probationRequests, probations, type Probation } from './tables';

export const probationKind: BuiltInKind = {
  key: 'probation',
  name: { zh: '转正评估', en: 'Probation review' },
  sort: 78,
  applyPath: PROBATION_PATH,
  outlivesApplicant: true,
  form: [
    { key: 'person', type: 'text', label: '员工', labelEn: 'Person' },
    {
      key: 'outcome',
      type: 'choice',
      label: '结论',
      labelEn: 'Outcome',
      options: OUTCOMES.map((outcome) => OUTCOME_NAMES[outcome].zh),
      optionsEn: OUTCOMES.map((outcome) => OUTCOME_NAMES[outcome]),
    },
    { key: 'day', type: 'date', label: '转正日期', labelEn: 'Confirmed from' },
    { key: 'score', type: 'number', label: '评分', labelEn: 'Score' },
    { key: 'comment', type: 'paragraph', label: '评语', labelEn: 'Assessment' },
  ],
  flow: (role) => [
    { key: 'manager', type: 'approver', by: 'manager' },
    { key: 'hr', type: 'approver', by: 'role', ids: role('hr') },
  ],
};

type Input = z.output<typeof assessProbation.request>;

function effectiveDateOf(
  { clock }: SignedIn,
  { endDate }: Probation,
  { outcome, effectiveDate }: Input,
): string | null {
  const today = clock.today();
  if (outcome === 'confirm') return dayAfter(endDate, 1);
  if (today > endDate)
    throw badValue('outcome', {
      zh: `试用期已于 ${endDate} 届满，只能按期转正`,
      en: `Their probation ran out on ${endDate}, so they can only be confirmed`,
    });
  if (outcome === 'fail') return null;
  if (effectiveDate && effectiveDate >= today && effectiveDate <= endDate) return effectiveDate;
  throw badValue('effectiveDate', {
    zh: `应在 ${today} 至 ${endDate} 之间`,
    en: `Must be from ${today} to ${endDate}`,
  });
}

const NOT_OPEN = { zh: '这份评估已提交或已结束', en: 'That review has been submitted, or is over' };

export async function assess(caller: SignedIn, input: Input): Promise<number> {
  const { db, user } = caller;
  const { id, choices, requestKey, reviewId, outcome, score, comment } = input;
  const review = await requireRow(db, probations, PROBATION, reviewId);
  if (!(await mayAssess(db, user, review.userId))) throw notTheirs();
  const effectiveDate = effectiveDateOf(caller, review, input);
  const { name } = only(await db.select().from(users).where(eq(users.id, review.userId)));
  const values = {
    person: name,
    outcome: OUTCOME_NAMES[outcome].zh,
    day: effectiveDate ?? undefined,
    score: String(score),
    comment,
  };
  const kindId = await findKindId(db, probationKind.key);
  return submit(
    caller,
    { id, choices, requestKey, kindId, subjectId: review.userId, values },
    async (tx, requestId) => {
      const locked = await lockRow(tx, probations, PROBATION, { id: reviewId });
      if (id ? locked.state !== 'pending' || locked.requestId !== id : locked.state !== 'open')
        throw refused(NOT_OPEN);
      await tx
        .update(probations)
        .set({
          state: 'pending',
          outcome,
          score,
          comment,
          effectiveDate,
          requestId,
          assessorName: user.name,
          version: locked.version + 1,
        })
        .where(eq(probations.id, reviewId));
      await tx.insert(probationRequests).values({ requestId, reviewId }).onConflictDoNothing();
    },
  );
}

export async function writeSummary(
  { db, user }: SignedIn,
  { id, summary }: z.output<typeof saveProbationSummary.request>,
): Promise<void> {
  if ((await requireRow(db, probations, PROBATION, id)).userId !== user.id) throw notTheirs();
  const isOpen = and(eq(probations.id, id), eq(probations.state, 'open'));
  if ((await db.update(probations).set({ summary }).where(isOpen).returning()).length === 0)
    throw refused(NOT_OPEN);
}
