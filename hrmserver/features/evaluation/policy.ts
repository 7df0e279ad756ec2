import { and, eq, type SQL } from 'drizzle-orm';
import { reaches, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, notFound, refused, type Refusal } from '@/hrmserver/platform/refusal';
import type { Text } from '@/lib/common/locale';
import { hasPermission } from '@/lib/common/permissions';
import { SHEET_ACTIONS } from '@/lib/contract/evaluation';
import { isPublished, MANAGE_EVALUATION, takesScores } from '@/lib/contract/evaluation-words';
import { PLAN, plans, reviews, SHEET, sheets, type Plan, type Review, type Sheet } from './tables';

export type SheetAction = (typeof SHEET_ACTIONS)[number];

/** A stage concerns everyone in a plan, so someone with a narrower scope runs only the plans that they made. */
export const isRunBy = (user: User): SQL | undefined =>
  reachesEveryone(user, MANAGE_EVALUATION) ? undefined : eq(plans.createdBy, user.id);

export async function requirePlan(db: Db, user: User, id: number): Promise<Plan> {
  const [plan] = await db
    .select()
    .from(plans)
    .where(and(eq(plans.id, id), isRunBy(user)));
  if (!plan) throw notFound(PLAN);
  return plan;
}

export async function lockPlan(
  tx: Tx,
  user: User,
  wanted: { id: number; version?: number },
): Promise<Plan> {
  await excludeHandOver(tx);
  await requirePlan(tx, user, wanted.id);
  return lockRow(tx, plans, PLAN, wanted);
}

/** A sheet, and what the reader is to it. */
export interface Standing {
  plan: Plan;
  sheet: Sheet;
  all: Review[];
  isSelf: boolean;
  own?: Review;
  /** Never of their own. */
  isHr: boolean;
}

export async function standingOf(db: Db, user: User, plan: Plan, sheet: Sheet): Promise<Standing> {
  const all = await db
    .select()
    .from(reviews)
    .where(eq(reviews.sheetId, sheet.id))
    .orderBy(reviews.id);
  const isSelf = sheet.userId === user.id;
  const isHr =
    !isSelf &&
    hasPermission(user, [MANAGE_EVALUATION]) &&
    (await reaches(db, user, MANAGE_EVALUATION, sheet.userId));
  return {
    plan,
    sheet,
    all,
    isSelf,
    isHr,
    own: all.find(({ reviewerId }) => reviewerId === user.id),
  };
}

export const notTheirs = (): Refusal =>
  forbidden({
    zh: '只有本人、其评分人和人事可以查看或处理这份考核',
    en: 'Only the person, their reviewers and HR can open or act on this evaluation',
  });

function gatesOf({
  plan,
  sheet,
  all,
  isSelf,
  isHr,
  own,
}: Standing): Record<SheetAction, [isTheirs: boolean, isTime: boolean, otherwise: Text]> {
  const isIn = sheet.state !== 'excluded';
  const isScored = all.some(({ rater, doneAt }) => rater !== 'self' && doneAt);
  const isHandedIn = sheet.state === 'submitted' || sheet.state === 'scored';
  const published = {
    zh: '结果已经公布，不能再改',
    en: "The results are published, so that can't be changed",
  };
  return {
    write: [
      isSelf,
      plan.state === 'open' && isIn && (!isScored || !sheet.handedInAt),
      {
        zh: '已开始评分或填写阶段已结束，总结不能再改',
        en: "The summary can't be changed: it has been scored, or the time for writing is over",
      },
    ],
    score: [
      !isSelf && own !== undefined,
      isIn && (plan.state === 'reviewing' || (plan.state === 'open' && isHandedIn)),
      {
        zh: '对方还没有提交总结，或评分阶段已结束',
        en: 'Their summary is not in yet, or the time for scoring is over',
      },
    ],
    return: [
      own?.rater === 'manager',
      plan.state === 'open' && isHandedIn,
      {
        zh: '只能在填写阶段退回已提交的总结',
        en: 'A summary can be returned only once it is in, and while there is time for writing',
      },
    ],
    respond: [
      isSelf,
      plan.state === 'published' && sheet.state === 'scored',
      {
        zh: '结果公布后可确认或申诉一次',
        en: 'A result can be acknowledged or appealed once, after it is published',
      },
    ],
    assign: [
      isHr,
      isIn && takesScores(plan.state),
      { zh: '评分阶段已结束', en: 'The time for scoring is over' },
    ],
    exclude: [isHr, isIn && !isPublished(plan.state), published],
    calibrate: [
      isHr,
      isIn && plan.state === 'calibrating',
      { zh: '只能在校准阶段调整分数', en: 'Scores are changed only during calibration' },
    ],
    answer: [
      isHr,
      sheet.state === 'appealed',
      { zh: '没有待答复的申诉', en: 'There is no appeal to answer' },
    ],
  };
}

export function actionsOn(standing: Standing): SheetAction[] {
  const gates = gatesOf(standing);
  return SHEET_ACTIONS.filter((action) => gates[action][0] && gates[action][1]);
}

/** Holds the plan at its stage and the sheet as it is, if the caller may do this to it now. */
export async function lockSheet(
  tx: Tx,
  user: User,
  action: SheetAction,
  wanted: { id: number; version?: number },
): Promise<Standing> {
  await excludeHandOver(tx);
  const { planId } = await requireRow(tx, sheets, SHEET, wanted.id);
  const plan = only(await tx.select().from(plans).where(eq(plans.id, planId)).for('share'));
  const standing = await standingOf(
    tx,
    user,
    plan,
    await lockRow(tx, sheets, SHEET, { id: wanted.id }),
  );
  const [isTheirs, isTime, otherwise] = gatesOf(standing)[action];
  if (!isTheirs) throw notTheirs();
  if (!isTime) throw refused(otherwise);
  await lockRow(tx, sheets, SHEET, wanted);
  return standing;
}
