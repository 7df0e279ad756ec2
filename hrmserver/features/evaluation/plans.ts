import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { extendPlan, planForm, Scheme, updatePlan } from '@/lib/contract/evaluation-plans';
import { takesScores } from '@/lib/contract/evaluation-words';
import { planActions } from './audit-actions';
import { lockPlan } from './policy';
import { plans, rules, type Plan } from './tables';

type Form = z.output<typeof planForm>;

function checkDates({
  firstDay,
  lastDay,
  summaryDue,
  reviewDue,
}: Pick<Plan, 'firstDay' | 'lastDay' | 'summaryDue' | 'reviewDue'>): void {
  if (lastDay < firstDay)
    throw badValue('lastDay', { zh: '不能早于开始日期', en: "Can't be before the first day" });
  if (reviewDue < summaryDue)
    throw badValue('reviewDue', {
      zh: '不能早于总结的截止日期',
      en: "Can't be before the summaries are due",
    });
}

export async function copyRule(tx: Tx, ruleId: number | null): Promise<Scheme> {
  const [rule] = await tx
    .select()
    .from(rules)
    .where(eq(rules.id, ruleId ?? 0))
    .for('share');
  if (!rule) throw badValue('ruleId', { zh: '这条规则已被删除', en: 'That rule has been deleted' });
  return { name: rule.name, criteria: rule.criteria, bands: rule.bands };
}

function requireDraft({ state }: Plan): void {
  if (state !== 'draft')
    throw refused({
      zh: '计划已经启动，不能再修改或删除',
      en: "A plan that has been launched can't be changed or deleted",
    });
}

export function addPlan(caller: SignedIn, form: Form): Promise<Plan> {
  checkDates(form);
  return caller.db.transaction(async (tx) => {
    const values = { ...form, scheme: await copyRule(tx, form.ruleId), createdBy: caller.user.id };
    await audit(tx, caller, planActions.add, { target: form.name });
    return only(
      await tx
        .insert(plans)
        .values({ ...values, state: 'draft' })
        .returning(),
    );
  });
}

export function changePlan(
  caller: SignedIn,
  form: z.output<typeof updatePlan.request>,
): Promise<void> {
  checkDates(form);
  return caller.db.transaction(async (tx) => {
    requireDraft(await lockPlan(tx, caller.user, form));
    const values = { ...form, scheme: await copyRule(tx, form.ruleId), version: form.version + 1 };
    await tx.update(plans).set(values).where(eq(plans.id, form.id));
  });
}

export function moveDates(
  caller: SignedIn,
  dates: z.output<typeof extendPlan.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const plan = await lockPlan(tx, caller.user, dates);
    if (!takesScores(plan.state))
      throw refused({
        zh: '只有进行中的计划可以调整截止日期',
        en: 'Only a plan that is being written or scored has dates to move',
      });
    checkDates({ ...plan, ...dates });
    await tx
      .update(plans)
      .set({ ...dates, version: plan.version + 1 })
      .where(eq(plans.id, plan.id));
    const logged = ({ summaryDue, reviewDue }: typeof dates): Record<string, string> => ({
      summaryDue,
      reviewDue,
    });
    await audit(tx, caller, planActions.change, {
      target: plan.name,
      before: logged(plan),
      after: logged(dates),
    });
  });
}

export function removePlan(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const plan = await lockPlan(tx, caller.user, { id });
    requireDraft(plan);
    await tx.delete(plans).where(eq(plans.id, id));
    await audit(tx, caller, planActions.remove, { target: plan.name });
  });
}
