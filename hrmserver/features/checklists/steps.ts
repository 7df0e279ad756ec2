import { eq } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Tx } from '@/hrmserver/platform/database/database';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import {
  createStep,
  deleteStep,
  listSteps,
  MOST_TASKS,
  updateStep,
  type ChecklistKind,
  type Duty,
} from '@/lib/contract/checklists';
import { steps } from './tables';

const STEP = { zh: '清单模板事项', en: 'step' };

export const stepActions = editActions(
  'checklistStep',
  { zh: STEP.zh, en: "a checklist's step" },
  {
    title: { zh: '事项', en: 'Task' },
    duty: { zh: '负责人', en: 'Owner' },
    offsetDays: { zh: '期限（天）', en: 'Due (days)' },
  },
);

type BuiltIn = [Duty, offsetDays: number, zh: string, en: string, isForInterns?: false];

/** The 30 and 15 days are the Social Insurance Law's, art. 58, and the Labour Contract Law's, art. 50. */
const BUILT_IN: Record<ChecklistKind, BuiltIn[]> = {
  joining: [
    ['it', -1, '开通邮箱和账号', 'Open their mailbox and accounts'],
    ['it', 0, '发放电脑和门禁卡', 'Issue a computer and a door card'],
    ['hr', 0, '核对证件原件', 'See the original documents'],
    ['manager', 0, '介绍团队，指定导师', 'Introduce the team, and name a mentor'],
    ['person', 3, '阅读员工手册', 'Read the staff handbook'],
    ['hr', 7, '签订合同', 'Have the contract signed'],
    ['manager', 7, '商定头几个月的目标', 'Agree goals for the first months'],
    ['hr', 29, '办理社保和公积金', 'Register for social insurance and the housing fund', false],
  ],
  leaving: [
    ['person', -3, '整理并移交工作', 'Write up and hand over the work'],
    ['manager', -1, '确认工作已交接', 'Confirm the hand-over'],
    ['finance', -1, '结清借款和报销', 'Settle advances and claims'],
    ['it', 0, '收回电脑和门禁卡', 'Take back the computer and the door card'],
    ['it', 0, '关闭邮箱和其他系统的账号', 'Close their mailbox and accounts in other systems'],
    ['hr', 0, '结算未休年假', 'Settle untaken annual leave', false],
    ['hr', 0, '出具离职证明', 'Issue the leaving certificate'],
    ['hr', 15, '转出社保、公积金和档案', 'Move their insurance, fund and records', false],
  ],
};

export function installSteps({ db }: Services): Promise<void> {
  const rows = Object.entries(BUILT_IN).flatMap(([kind, list]) =>
    list.map(([duty, offsetDays, title, titleEn, isForInterns]) => ({
      kind: kind as ChecklistKind,
      ...{ duty, offsetDays, title, titleEn, isForInterns },
    })),
  );
  return installOnce(db, 'checklist-steps', (tx) => tx.insert(steps).values(rows));
}

async function requireRoom(tx: Tx, kind: ChecklistKind): Promise<void> {
  if ((await tx.$count(steps, eq(steps.kind, kind))) <= MOST_TASKS) return;
  throw refused({
    zh: `一份清单最多 ${MOST_TASKS} 项`,
    en: `A checklist holds up to ${MOST_TASKS} tasks`,
  });
}

export const stepRoutes: Route[] = [
  handle(listSteps, ({ db, input }) => {
    const where = input.kind && eq(steps.kind, input.kind);
    const rows = db
      .select()
      .from(steps)
      .where(where)
      .orderBy(steps.kind, steps.offsetDays, steps.id);
    return readPage(rows, db.$count(steps, where), input);
  }),

  handle(createStep, (caller) =>
    caller.db.transaction(async (tx) => {
      const step = only(await tx.insert(steps).values(caller.input).returning());
      await requireRoom(tx, step.kind);
      await audit(tx, caller, stepActions.add, { target: step.title, after: asText(step) });
      return step;
    }),
  ),

  handle(updateStep, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, version, ...values } = caller.input;
      const before = asText(await lockRow(tx, steps, STEP, { id, version }));
      await tx
        .update(steps)
        .set({ ...values, version: version + 1 })
        .where(eq(steps.id, id));
      await requireRoom(tx, values.kind);
      await audit(tx, caller, stepActions.change, {
        target: values.title,
        before,
        after: asText(values),
      });
    }),
  ),

  handle(deleteStep, (caller) =>
    caller.db.transaction(async (tx) => {
      const step = await lockRow(tx, steps, STEP, caller.input);
      await tx.delete(steps).where(eq(steps.id, step.id));
      await audit(tx, caller, stepActions.remove, { target: step.title, before: asText(step) });
    }),
  ),
];
