import { and, eq, isNull, lte, ne, not, notInArray, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { amongIds, insertMany, reserveIds } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { isInOrBelow } from '@/hrmserver/platform/directory/departments';
import { isPresentStaff } from '@/hrmserver/platform/directory/present-staff';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { refused } from '@/hrmserver/platform/refusal';
import { FIRST_USER_ID } from '@/lib/common/permissions';
import type { movePlan } from '@/lib/contract/evaluation-plans';
import {
  EVALUATION_LIMITS,
  MANAGE_EVALUATION,
  PLAN_STATE_NAMES,
  takesScores,
  type PlanState,
} from '@/lib/contract/evaluation-words';
import { planActions } from './audit-actions';
import { callReviewers, callToRespond, callWriters } from './news';
import { copyRule } from './plans';
import { lockPlan } from './policy';
import { reviewersAmong } from './rules/reviewers';
import { rescore } from './store';
import { plans, reviews, sheets, type Plan } from './tables';

/** A condition on `users` and `staffRecords`. Those who are named take part whatever their standing. */
export function isChosenBy({
  deptIds,
  userIds,
  exceptIds,
  includesNewcomers,
  lastDay,
}: Plan): SQL | undefined {
  const isEveryone = deptIds.length + userIds.length === 0;
  const isSettled = or(
    isNull(staffRecords.employmentType),
    notInArray(staffRecords.employmentType, ['probation', 'intern']),
  );
  const byDepartment = and(
    isEveryone
      ? undefined
      : (or(...deptIds.map((id) => isInOrBelow(users.deptId, id))) ?? sql`false`),
    ne(users.id, FIRST_USER_ID),
    or(isNull(staffRecords.hireDate), lte(staffRecords.hireDate, lastDay)),
    includesNewcomers ? undefined : isSettled,
  );
  return and(or(byDepartment, amongIds(users.id, userIds)), not(amongIds(users.id, exceptIds)));
}

/** Those in the caller's scope who are on the staff now. */
export function findPeople(
  db: Db,
  caller: SignedIn,
  where: SQL | undefined,
): Promise<{ id: number; deptName: string | null }[]> {
  return db
    .select({ id: users.id, deptName: departments.name })
    .from(users)
    .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(and(isPresentStaff(caller), peopleInScope(caller.user, MANAGE_EVALUATION), where))
    .orderBy(users.id);
}

/** Gives each a sheet, with the department and reviewers that they have today. */
export async function enrol(
  tx: Tx,
  caller: SignedIn,
  plan: Plan,
  people: Awaited<ReturnType<typeof findPeople>>,
): Promise<void> {
  const staff = await tx
    .select({ id: users.id, managerId: users.managerId })
    .from(users)
    .where(isPresentStaff(caller))
    .orderBy(users.id);
  const reviewersOf = reviewersAmong(staff, plan.weights);
  const ids = await reserveIds(tx, 'evaluation_sheets', people.length);
  const rows = people.map(({ id, deptName }, at) => ({
    id: ids[at] ?? 0,
    planId: plan.id,
    userId: id,
    deptName: deptName ?? '',
    state: 'due' as const,
  }));
  await insertMany(tx, sheets, rows);
  await insertMany(
    tx,
    reviews,
    rows.flatMap(({ id, userId }) => reviewersOf(userId).map((one) => ({ sheetId: id, ...one }))),
  );
}

async function launch(tx: Tx, caller: SignedIn, plan: Plan): Promise<void> {
  const people = await findPeople(tx, caller, isChosenBy(plan));
  const most = EVALUATION_LIMITS.participants;
  if (people.length === 0 || people.length > most)
    throw refused({
      zh: `一个计划应有 1 至 ${most} 人参加，当前范围内有 ${people.length} 人`,
      en: `A plan takes from 1 to ${most} people, and this one would have ${people.length}`,
    });
  await tx
    .update(plans)
    .set({ scheme: await copyRule(tx, plan.ruleId) })
    .where(eq(plans.id, plan.id));
  await enrol(tx, caller, plan, people);
  await callWriters(tx, caller, plan, 'launch');
}

async function publish(tx: Tx, caller: SignedIn, plan: Plan): Promise<void> {
  const isIn = and(eq(sheets.planId, plan.id), ne(sheets.state, 'excluded'));
  const unscored = await tx.$count(
    sheets,
    and(isIn, isNull(sheets.score), isNull(sheets.calibrated)),
  );
  if (unscored > 0)
    throw refused({
      zh: `还有 ${unscored} 人没有分数。请退回评分阶段、直接给分，或将其移出本次考核`,
      en: `People without a score: ${unscored}. Go back to scoring, give them one, or leave them out`,
    });
  await tx.update(sheets).set({ state: 'scored' }).where(isIn);
  await callToRespond(tx, caller, plan, 'published');
}

async function requireAnswered(tx: Tx, plan: Plan): Promise<void> {
  const open = await tx.$count(
    sheets,
    and(eq(sheets.planId, plan.id), eq(sheets.state, 'appealed')),
  );
  if (open > 0)
    throw refused({
      zh: `还有 ${open} 份申诉没有答复`,
      en: `Appeals that await an answer: ${open}`,
    });
}

const NEXT: Record<PlanState, PlanState[]> = {
  draft: ['open'],
  open: ['reviewing'],
  reviewing: ['open', 'calibrating'],
  calibrating: ['reviewing', 'published'],
  published: ['closed'],
  closed: [],
};

export function move(
  caller: SignedIn,
  { state, ...wanted }: z.output<typeof movePlan.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const before = await lockPlan(tx, caller.user, wanted);
    const [from, to] = [PLAN_STATE_NAMES[before.state], PLAN_STATE_NAMES[state]];
    if (!NEXT[before.state].includes(state))
      throw refused({
        zh: `不能从“${from.zh}”进入“${to.zh}”`,
        en: `A plan can't go from “${from.en}” to “${to.en}”`,
      });
    const plan = { ...before, state };
    await tx
      .update(plans)
      .set({ state, version: before.version + 1 })
      .where(eq(plans.id, plan.id));
    if (before.state === 'draft') await launch(tx, caller, plan);
    if (takesScores(state) !== takesScores(before.state) && state !== 'open')
      await rescore(tx, plan);
    if (state === 'reviewing') await callReviewers(tx, caller, plan, `stage-${before.version}`);
    if (state === 'published') await publish(tx, caller, plan);
    if (state === 'closed') await requireAnswered(tx, plan);
    await audit(tx, caller, planActions.change, {
      target: plan.name,
      before: { state: from.zh },
      after: { state: to.zh },
    });
  });
}
