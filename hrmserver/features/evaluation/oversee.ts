import { and, eq, isNull } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { requirePresentStaff } from '@/hrmserver/platform/directory/present-staff';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type {
  addParticipant,
  assignReview,
  calibrate,
  excludeParticipant,
} from '@/lib/contract/evaluation-plans';
import { sheetPath, takesScores } from '@/lib/contract/evaluation-words';
import { sheetActions } from './audit-actions';
import { callToScore, callWriters, tellOfPlan } from './news';
import { lockPlan, lockSheet } from './policy';
import { enrol, findPeople } from './stages';
import { restate, storeSheet } from './store';
import { REVIEW, reviews, sheets, type Plan } from './tables';

async function log(
  tx: Tx,
  caller: SignedIn,
  action: AuditAction,
  plan: Plan,
  userId: number,
): Promise<void> {
  const { name } = only(await tx.select().from(users).where(eq(users.id, userId)));
  await audit(tx, caller, action, { target: `${plan.name} · ${name}` });
}

export function addPerson(
  caller: SignedIn,
  { planId, userId }: z.output<typeof addParticipant.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const plan = await lockPlan(tx, caller.user, { id: planId });
    if (!takesScores(plan.state))
      throw refused({
        zh: '只能在填写或评分阶段加人',
        en: 'People can be added only while a plan is being written or scored',
      });
    const people = await findPeople(tx, caller, eq(users.id, userId));
    if (people.length === 0)
      throw badValue('userId', {
        zh: '该员工已离职，或不在您的数据范围内',
        en: 'They have left, or are outside your data scope',
      });
    const [old] = await tx
      .select()
      .from(sheets)
      .where(and(eq(sheets.planId, planId), eq(sheets.userId, userId)));
    if (old && old.state !== 'excluded')
      throw badValue('userId', { zh: '该员工已在计划中', en: 'They are in the plan already' });
    await (old ? restate(tx, plan, old, { note: '' }) : enrol(tx, caller, plan, people));
    if (plan.state === 'open') await callWriters(tx, caller, plan, 'launch');
    await log(tx, caller, sheetActions.add, plan, userId);
  });
}

export function exclude(
  caller: SignedIn,
  { id, note }: z.output<typeof excludeParticipant.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { plan, sheet } = await lockSheet(tx, caller.user, 'exclude', { id });
    await storeSheet(tx, sheet, { state: 'excluded', note });
    await log(tx, caller, sheetActions.exclude, plan, sheet.userId);
  });
}

export function assign(
  caller: SignedIn,
  { reviewId, reviewerId }: z.output<typeof assignReview.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { sheetId, rater } = await requireRow(tx, reviews, REVIEW, reviewId);
    const { plan, sheet, all } = await lockSheet(tx, caller.user, 'assign', { id: sheetId });
    await requirePresentStaff(tx, caller, 'reviewerId', [reviewerId]);
    if (reviewerId === sheet.userId || all.some((one) => one.reviewerId === reviewerId))
      throw badValue('reviewerId', {
        zh: '不能是本人，也不能已是其评分人',
        en: "It can't be the person, or someone who reviews them already",
      });
    const changed = await tx
      .update(reviews)
      .set({ reviewerId })
      .where(and(eq(reviews.id, reviewId), isNull(reviews.doneAt)))
      .returning();
    if (rater === 'self' || changed.length === 0)
      throw refused({
        zh: '自评和已完成的评分不能换人',
        en: "A review that has been made, or is the person's own, can't be given to someone else",
      });
    await callToScore(tx, caller, plan, [reviewerId], `assigned-${reviewId}`);
    await log(tx, caller, sheetActions.assign, plan, sheet.userId);
  });
}

type Adjustment = z.output<typeof calibrate.request>;

const tenthsOf = (score: number | undefined): number | null =>
  score === undefined ? null : Math.round(score * 10);

export function adjust(caller: SignedIn, { score, note, ...wanted }: Adjustment): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { plan, sheet } = await lockSheet(tx, caller.user, 'calibrate', wanted);
    await storeSheet(tx, sheet, { calibrated: tenthsOf(score), note });
    await log(tx, caller, sheetActions.calibrate, plan, sheet.userId);
  });
}

export function answer(caller: SignedIn, { score, note, ...wanted }: Adjustment): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { plan, sheet } = await lockSheet(tx, caller.user, 'answer', wanted);
    await storeSheet(tx, sheet, {
      state: 'answered',
      answer: note,
      calibrated: tenthsOf(score) ?? sheet.calibrated,
    });
    await tellOfPlan(tx, caller, plan, [sheet.userId], {
      key: 'answered',
      title: { zh: '您的申诉已答复', en: 'Your appeal has been answered' },
      link: sheetPath(plan.id),
    });
    await log(tx, caller, sheetActions.answer, plan, sheet.userId);
  });
}
