import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import {
  cancelOpen,
  findKindId,
  submit,
  type BuiltInKind,
} from '@/hrmserver/features/approvals/public';
import { payOutLeave } from '@/hrmserver/features/leave/public';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Hooks } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import type { submitRun } from '@/lib/contract/pay-runs';
import {
  APPROVE_RUNS,
  PREPARE_RUNS,
  RUN_KIND_NAMES,
  RUN_KINDS,
  RUNS_PATH,
} from '@/lib/contract/pay-words';
import { payActions } from '../audit-actions';
import { seal, unseal } from '../sealed';
import { runs } from '../tables';
import { dropOtherPasses, workThrough } from './calculate';
import { lockToEdit, nameOfRun, prepare, reachesRun, requireEditable, requireRun } from './policy';

/** Lists and notices show a request's values to people who may not see pay, so none is an amount. */
export const payrollKind: BuiltInKind = {
  key: 'payroll',
  name: { zh: '工资审批', en: 'Payroll run' },
  sort: 85,
  applyPath: RUNS_PATH,
  outlivesApplicant: true,
  form: [
    { key: 'entity', type: 'text', label: '发薪主体', labelEn: 'Paid by' },
    { key: 'month', type: 'text', label: '工资月份', labelEn: 'Month' },
    {
      key: 'kind',
      type: 'choice',
      label: '类型',
      labelEn: 'Kind',
      options: RUN_KINDS.map((kind) => RUN_KIND_NAMES[kind].zh),
      optionsEn: RUN_KINDS.map((kind) => RUN_KIND_NAMES[kind]),
    },
    { key: 'people', type: 'number', label: '人数', labelEn: 'People' },
  ],
  flow: (role) => [{ key: 'approver', type: 'approver', by: 'role', ids: role('payApprover') }],
};

const OUT_OF_DATE = {
  zh: '计算之后，薪资、假勤或其他数据有变动，请重新计算',
  en: 'Salaries, leave or other records have changed since it was calculated; calculate it again',
};

export async function sendForApproval(
  caller: SignedIn,
  { id, choices }: z.output<typeof submitRun.request>,
): Promise<number> {
  const { db, user, cipher } = caller;
  const run = requireEditable(await requireRun(db, user, PREPARE_RUNS, id));
  if (run.state !== 'calculated' || !run.report)
    throw refused({ zh: '请先计算', en: 'Calculate it first' });
  const { totals, report } = await workThrough(caller, run);
  if (report.digest !== unseal(cipher, run.report).digest) throw refused(OUT_OF_DATE);
  if (totals.faults > 0)
    throw refused({
      zh: `还有 ${totals.faults} 个问题必须先解决，请重新计算后查看`,
      en: `It has faults to mend first (${totals.faults}); calculate it again to see them`,
    });
  if (totals.people === 0) throw refused({ zh: '批次中没有工资条', en: 'It has no slips' });
  const preparers = [...run.preparerIds, user.id];
  if ((await findPermitted(db, APPROVE_RUNS)).every((one) => preparers.includes(one)))
    throw refused({
      zh: '没有人可以审批：请让第一个账号把“工资审批”角色授予一位未参与编制的同事',
      en: 'Nobody can approve it: ask the first account to give the role “Payroll approver” to someone who has not prepared it',
    });

  const { entityName: entity, month } = run;
  const values = {
    entity,
    month,
    kind: RUN_KIND_NAMES[run.kind].zh,
    people: String(totals.people),
  };
  const kindId = await findKindId(db, payrollKind.key);
  return submit(caller, { kindId, choices, values }, async (tx, requestId) => {
    const locked = await lockToEdit(tx, caller, run);
    await prepare(tx, caller, locked, {
      ...{ state: 'approving', requestId, requestIds: [...run.requestIds, requestId] },
      // The slips are the same, and the approver sees the checks as they stand now.
      ...{ totals: seal(cipher, totals), report: seal(cipher, report) },
    });
    await dropOtherPasses(tx, run, run.pass);
    await audit(tx, caller, payActions.submit, { target: nameOfRun(run) });
  });
}

export async function reopen(caller: SignedIn, id: number): Promise<void> {
  const { db, user } = caller;
  const run = await requireRun(db, user, PREPARE_RUNS, id);
  await db.transaction(async (tx) => {
    if (run.requestId) await cancelOpen(tx, caller, run.requestId, { actorId: user.id });
    await lockToEdit(tx, caller, { id });
    await audit(tx, caller, payActions.reopen, { target: nameOfRun(run) });
  });
}

/** The flow is HR's to design, so this alone decides whose approval locks a run. */
export const endApproval: Hooks['approvalEnded'][string] = async (tx, services, ending) => {
  const { requestId, approver } = ending;
  const [run] = await tx.select().from(runs).where(eq(runs.requestId, requestId)).for('update');
  if (run?.state !== 'approving') return;
  const setState = (set: Partial<typeof run>): PromiseLike<unknown> =>
    tx
      .update(runs)
      .set({ ...set, version: run.version + 1 })
      .where(eq(runs.id, run.id));
  if (!approver) return void (await setState({ state: 'calculated' }));

  const { user } = approver;
  if (run.preparerIds.includes(user.id))
    throw forbidden({
      zh: '您参与了这个批次的编制，须由他人批准',
      en: 'You helped to prepare this run, so someone else must approve it',
    });
  if (!(await reachesRun(tx, user, APPROVE_RUNS, run.id)))
    throw forbidden({
      zh: '最终批准须由对这些员工有工资审批权限的人作出',
      en: "The last approval must come from someone who may approve these people's pay",
    });
  await setState({ state: 'locked', lockedAt: services.clock.now(), approverName: user.name });
  const payouts = run.report ? unseal(services.cipher, run.report).payouts : [];
  const note = { zh: `已随 ${run.month} 工资折现`, en: `Paid out with the pay for ${run.month}` };
  if (payouts.length > 0) await payOutLeave(tx, services, payouts, note);
  await audit(tx, approver, payActions.lock, { target: nameOfRun(run) });
};
