import { and, eq, isNotNull } from 'drizzle-orm';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import type { Hooks } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Text } from '@/lib/common/locale';
import { monthAfter } from '@/lib/common/months';
import { PAY_RUNS, RUN_STATES, SLIPS_PATH, type RunState } from '@/lib/contract/pay-words';
import { payActions } from '../audit-actions';
import { RUN, runs, slips, type Run } from '../tables';
import { nameOfRun, requireRun } from './policy';
import { isSlipOf } from './roster';

interface Move {
  from: RunState;
  set: Partial<Run>;
  action: AuditAction;
  tooEarly: Text;
  tooLate: Text;
}

async function move(tx: Tx, caller: SignedIn, id: number, step: Move): Promise<Run> {
  await requireRun(tx, caller.user, PAY_RUNS, id);
  const run = await lockRow(tx, runs, RUN, { id });
  const ahead = RUN_STATES.indexOf(run.state) - RUN_STATES.indexOf(step.from);
  if (ahead !== 0) throw refused(ahead < 0 ? step.tooEarly : step.tooLate);
  await tx
    .update(runs)
    .set({ ...step.set, version: run.version + 1 })
    .where(eq(runs.id, id));
  await audit(tx, caller, step.action, { target: nameOfRun(run) });
  return run;
}

export const NOT_LOCKED = {
  zh: '这个批次尚未批准锁定',
  en: 'That run is not approved and locked yet',
};
export const PAID_ALREADY = {
  zh: '这个批次已登记发放',
  en: 'That run is recorded as paid already',
};

export async function markPaid(caller: SignedIn, id: number, paidOn: string): Promise<void> {
  const { month } = await requireRun(caller.db, caller.user, PAY_RUNS, id);
  const [first, today] = [`${monthAfter(month, -1)}-01`, caller.clock.today()];
  if (paidOn > today) throw badValue('paidOn', { zh: '不能晚于今天', en: "Can't be after today" });
  if (paidOn < first)
    throw badValue('paidOn', { zh: `不能早于 ${first}`, en: `Can't be before ${first}` });
  await caller.db.transaction((tx) =>
    move(tx, caller, id, {
      ...{ from: 'locked', set: { state: 'paid', paidOn }, action: payActions.pay },
      ...{ tooEarly: NOT_LOCKED, tooLate: PAID_ALREADY },
    }),
  );
}

export function publish(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const run = await move(tx, caller, id, {
      ...{ from: 'paid', set: { state: 'published' }, action: payActions.publish },
      tooEarly: { zh: '请先登记发放', en: 'Record it as paid first' },
      tooLate: { zh: '工资条已经发布', en: 'Its slips are published already' },
    });
    if (isQuiet(caller)) return;
    const owners = await tx.select({ id: slips.userId }).from(slips).where(isSlipOf(run));
    await tell(
      tx,
      caller,
      owners.map((owner) => owner.id),
      {
        key: `payslip:${id}`,
        type: 'info',
        title: { zh: '工资条已发布', en: 'Your payslip is ready' },
        content: { zh: nameOfRun(run, 'zh'), en: nameOfRun(run, 'en') },
        link: SLIPS_PATH,
      },
    );
  });
}

export const isMonthPaid: Hooks['isMonthPaid'] = async (db, userId, month) => {
  const found = await db
    .select({ id: slips.id })
    .from(slips)
    .innerJoin(runs, eq(runs.id, slips.runId))
    .where(
      and(
        eq(slips.userId, userId),
        eq(runs.month, month),
        eq(runs.kind, 'regular'),
        isNotNull(runs.lockedAt),
      ),
    );
  return found.length > 0;
};
