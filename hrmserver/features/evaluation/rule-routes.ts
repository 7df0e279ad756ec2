import { and, eq } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { editActions } from '@/hrmserver/platform/audit/edit-actions';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import {
  createRule,
  deleteRule,
  listPlanRules,
  listRules,
  updateRule,
  type Scheme,
} from '@/lib/contract/evaluation-plans';
import { plans, RULE, rules, UNIQUE_RULE_NAME } from './tables';

export const ruleActions = editActions(
  'evaluationRule',
  { zh: '考核规则', en: 'an evaluation rule' },
  {
    name: { zh: '名称', en: 'Name' },
    criteria: { zh: '考核项', en: 'Criteria' },
    bands: { zh: '等级', en: 'Grades' },
  },
);

const logged = ({ name, criteria, bands }: Scheme): Record<string, string> => ({
  name,
  criteria: criteria.map((one) => `${one.name} ${one.weight}%`).join(', '),
  bands: bands.map(({ grade, from }) => `${grade} ≥ ${from}`).join(', '),
});

const explainTaken = whenTaken(UNIQUE_RULE_NAME, 'name');

export const ruleRoutes = [
  handle(listRules, ({ db, input }) =>
    readPage(db.select().from(rules).orderBy(rules.id), db.$count(rules), input),
  ),
  handle(listPlanRules, async ({ db }) => ({
    list: await db.select().from(rules).orderBy(rules.id),
  })),

  handle(createRule, (caller) =>
    caller.db.transaction(async (tx) => {
      const rule = only(
        await tx.insert(rules).values(caller.input).returning().catch(explainTaken),
      );
      await audit(tx, caller, ruleActions.add, { target: rule.name, after: logged(rule) });
      return rule;
    }),
  ),

  handle(updateRule, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input } = caller;
      const old = await lockRow(tx, rules, RULE, input);
      await tx
        .update(rules)
        .set({ ...input, version: old.version + 1 })
        .where(eq(rules.id, old.id))
        .catch(explainTaken);
      await audit(tx, caller, ruleActions.change, {
        target: input.name,
        before: logged(old),
        after: logged(input),
      });
    }),
  ),

  handle(deleteRule, (caller) =>
    caller.db.transaction(async (tx) => {
      const rule = await lockRow(tx, rules, RULE, caller.input);
      const [draft] = await tx
        .select()
        .from(plans)
        .where(and(eq(plans.ruleId, rule.id), eq(plans.state, 'draft')));
      if (draft)
        throw refused({
          zh: `草稿“${draft.name}”正在使用这条规则`,
          en: `The draft “${draft.name}” uses this rule`,
        });
      await tx.delete(rules).where(eq(rules.id, rule.id));
      await audit(tx, caller, ruleActions.remove, { target: rule.name, before: logged(rule) });
    }),
  ),
];

export function installRule({ db }: Services): Promise<void> {
  return installOnce(db, 'evaluation-rule', (tx) =>
    tx.insert(rules).values({
      name: '通用考核',
      criteria: [
        { name: '工作业绩', hint: '目标完成的程度与质量', weight: 60 },
        { name: '专业能力', hint: '解决问题与学习成长', weight: 20 },
        { name: '协作与担当', hint: '对团队和他人的帮助', weight: 20 },
      ],
      bands: [
        { grade: 'S', from: 95, share: 10 },
        { grade: 'A', from: 85, share: 25 },
        { grade: 'B', from: 70, share: 55 },
        { grade: 'C', from: 60, share: 8 },
        { grade: 'D', from: 0, share: 2 },
      ],
    }),
  );
}
