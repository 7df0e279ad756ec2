import { and, desc, eq, isNull } from 'drizzle-orm';
import type * as z from 'zod';
import { findWorkdays } from '@/hrmserver/features/calendar/public';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { endsOfMonth, monthAfter } from '@/lib/common/months';
import type { runForm, setPayDate } from '@/lib/contract/pay-runs';
import { PREPARE_RUNS } from '@/lib/contract/pay-words';
import { payActions } from '../audit-actions';
import { runs } from '../tables';
import { beyondScope, lockToEdit, nameOfRun, prepare, reachesRun } from './policy';

type Form = z.output<typeof runForm>;

const MONTHS_AHEAD = 2;

/** Tax is withheld in the order of payment, so a day that was mistyped and locked would hold up every later run. */
async function checkPayDate(tx: Tx, { clock }: SignedIn, form: Form, id = 0): Promise<void> {
  const latest = await tx
    .select({ id: runs.id, payDate: runs.payDate })
    .from(runs)
    .where(eq(runs.entityId, form.entityId))
    .orderBy(desc(runs.id))
    .limit(2);
  const paidIn = latest.find((one) => one.id !== id)?.payDate.slice(0, 7) ?? '';
  if (form.payDate < paidIn)
    throw badValue('payDate', {
      zh: `已有在 ${paidIn} 发放的批次，个税须按发放顺序计算`,
      en: `A run was paid in ${paidIn}, and tax is withheld in the order of payment`,
    });
  const first = `${monthAfter(form.month, -1)}-01`;
  const [, last] = endsOfMonth(monthAfter(clock.today().slice(0, 7), MONTHS_AHEAD));
  if (form.payDate < first)
    throw badValue('payDate', { zh: `不能早于 ${first}`, en: `Can't be before ${first}` });
  if (form.payDate > last)
    throw badValue('payDate', { zh: `不能晚于 ${last}`, en: `Can't be after ${last}` });
}

export function begin(caller: SignedIn, form: Form): Promise<{ id: number }> {
  const { user } = caller;
  return caller.db.transaction(async (tx) => {
    const what = { zh: '法人主体', en: 'legal entity' };
    const entity = await lockRow(tx, legalEntities, what, { id: form.entityId });
    const isOwn = eq(runs.entityId, entity.id);
    const [open] = await tx
      .select({ month: runs.month })
      .from(runs)
      .where(and(isOwn, isNull(runs.lockedAt)));
    if (open)
      throw badValue('entityId', {
        zh: `该主体 ${open.month} 的批次尚未锁定，请先完成或删除`,
        en: `Its run for ${open.month} is not locked yet; finish or delete that first`,
      });
    const isMonthly = and(isOwn, eq(runs.kind, 'regular'), eq(runs.month, form.month));
    if (form.kind === 'regular' && (await tx.$count(runs, isMonthly)) > 0)
      throw badValue('month', {
        zh: '该月已有月度工资；更正请放在以后的批次中',
        en: 'That month has its run already; corrections go into a later one',
      });
    await checkPayDate(tx, caller, form);
    await findWorkdays(tx, ...endsOfMonth(form.month));
    const run = only(
      await tx
        .insert(runs)
        .values({ ...form, entityName: entity.name, state: 'draft', preparerIds: [user.id] })
        .returning(),
    );
    if (!(await reachesRun(tx, user, PREPARE_RUNS, run.id))) throw beyondScope();
    await audit(tx, caller, payActions.create, { target: nameOfRun(run) });
    return run;
  });
}

export function changePayDate(
  caller: SignedIn,
  input: z.output<typeof setPayDate.request>,
): Promise<void> {
  const { payDate } = input;
  return caller.db.transaction(async (tx) => {
    const run = await lockToEdit(tx, caller, input);
    await checkPayDate(tx, caller, { ...run, payDate }, run.id);
    await prepare(tx, caller, run, { payDate, state: 'draft' });
    await audit(tx, caller, payActions.change, { target: `${nameOfRun(run)} ${payDate}` });
  });
}

export function remove(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const run = await lockToEdit(tx, caller, { id });
    await tx.delete(runs).where(eq(runs.id, id));
    await audit(tx, caller, payActions.remove, { target: nameOfRun(run) });
  });
}
