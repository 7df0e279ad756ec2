/** Batches, from their making to the bank's answer. */
import { and, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, notFound, refused } from '@/hrmserver/platform/refusal';
import { groupBy } from '@/lib/common/group-by';
import { isZero, minus, sumOf, withSign } from '@/lib/common/money';
import type { confirmBatch, failPayment } from '@/lib/contract/claim-payments';
import { lockMoney } from './advances';
import { BATCH, batchNumberOf, maskedAccount } from './find-batches';
import { publishChange, tellClaimant } from './news';
import { CLAIM, requirePayerOf } from './policy';
import { batches, claims, payments, type Batch, type Claim, type Payment } from './tables';

const FIELDS = {
  count: { zh: '笔数', en: 'Payments' },
  total: { zh: '金额', en: 'Total' },
  reason: { zh: '原因', en: 'Reason' },
};
const action = (name: string, zh: string, en: string): AuditAction => ({
  name: `claimBatch.${name}`,
  label: { zh, en },
  fields: FIELDS,
});

export const batchActions = {
  make: action('make', '生成付款批次', 'Made a payment batch'),
  sheet: action('sheet', '下载银行付款表', 'Downloaded a bank sheet'),
  confirm: action('confirm', '确认付款', 'Confirmed a payment batch'),
  cancel: action('cancel', '撤销付款批次', 'Cancelled a payment batch'),
  fail: action('fail', '登记付款失败', 'Recorded a failed payment'),
};

export const deedOf = (id: number, rows: { amount: string }[]): Parameters<typeof audit>[3] => ({
  target: batchNumberOf(id),
  after: { count: String(rows.length), total: sumOf(rows.map(({ amount }) => amount)) },
});

function paymentOf({
  id,
  payState,
  payee,
  approved,
  offset,
}: Claim): Omit<Payment, 'id' | 'batchId'> {
  const number = numberOf(id);
  if (!payee || (payState !== 'unpaid' && payState !== 'failed'))
    throw refused({ zh: `${number} 不在待付款状态`, en: `${number} is not awaiting payment` });
  if (!payee.account)
    throw refused({
      zh: `${number} 没有收款账号：请人事补入${payee.name}的员工档案，再在单据中更新收款账户`,
      en: `${number} has no bank account: ask HR to add one for ${payee.name}, then update it on the claim`,
    });
  return { claimId: id, payee, amount: minus(approved, offset), state: 'sent', reason: '' };
}

export function makeBatches(caller: SignedIn, ids: number[]): Promise<number[]> {
  const { clock, user } = caller;
  return caller.db.transaction(async (tx) => {
    await lockMoney(tx);
    await requirePayerOf(tx, user, ids);
    const chosen = await tx.select().from(claims).where(inArray(claims.id, ids)).orderBy(claims.id);
    const made: number[] = [];
    for (const some of groupBy(chosen, ({ entityId }) => entityId).values()) {
      const rows = some.map(paymentOf);
      const { entityName } = only(some.slice(-1));
      const { id } = only(
        await tx
          .insert(batches)
          .values({ entityName, state: 'open', makerId: user.id, createdAt: clock.now() })
          .returning(),
      );
      await tx.insert(payments).values(rows.map((row) => ({ ...row, batchId: id })));
      await audit(tx, caller, batchActions.make, deedOf(id, rows));
      made.push(id);
    }
    await tx.update(claims).set({ payState: 'paying', remark: '' }).where(inArray(claims.id, ids));
    await publishChange(tx, chosen);
    return made;
  });
}

export const isSentIn = (id: number): ReturnType<typeof and> =>
  and(eq(payments.batchId, id), eq(payments.state, 'sent'));

export const NOT_OPEN = { zh: '这个批次已经结束', en: 'That batch is no longer open' };

/** Ends an open batch, and gives the payments that were still to be made. None, for a repeat. */
async function endBatch(
  tx: Tx,
  caller: SignedIn,
  id: number,
  ending: Pick<Batch, 'state' | 'paidOn'>,
): Promise<Payment[]> {
  await lockMoney(tx);
  const { state } = await requireRow(tx, batches, BATCH, id);
  if (state === ending.state) return [];
  if (state !== 'open') throw refused(NOT_OPEN);
  const isDone = ending.state === 'done';
  const ended = await tx
    .update(payments)
    .set({ state: isDone ? 'paid' : 'cancelled' })
    .where(isSentIn(id))
    .returning();
  const ids = ended.map(({ claimId }) => claimId);
  await requirePayerOf(tx, caller.user, ids);
  await tx.update(batches).set(ending).where(eq(batches.id, id));
  const changed = await tx
    .update(claims)
    .set({ payState: isDone ? 'paid' : 'unpaid', paidOn: ending.paidOn })
    .where(inArray(claims.id, ids))
    .returning();
  await publishChange(tx, changed);
  await audit(tx, caller, isDone ? batchActions.confirm : batchActions.cancel, deedOf(id, ended));
  return ended;
}

export async function confirm(
  caller: SignedIn,
  { id, paidOn }: z.output<typeof confirmBatch.request>,
): Promise<void> {
  const { db, clock } = caller;
  const madeOn = clock.format((await requireRow(db, batches, BATCH, id)).createdAt).slice(0, 10);
  if (paidOn < madeOn || paidOn > clock.today())
    throw badValue('paidOn', {
      zh: `付款日期应在 ${madeOn} 至今天之间`,
      en: `It must have been paid between ${madeOn} and today`,
    });
  await db.transaction(async (tx) => {
    for (const payment of await endBatch(tx, caller, id, { state: 'done', paidOn })) {
      const [amount, account] = [withSign(payment.amount), maskedAccount(caller, payment.payee)];
      const claim = await requireRow(tx, claims, CLAIM, payment.claimId);
      await tellClaimant(tx, caller, claim, `paid:${payment.id}`, {
        zh: `已付款 ${amount}，收款账号 ${account}`,
        en: `${amount} has been paid to ${account}`,
      });
    }
  });
}

export async function cancel(caller: SignedIn, id: number): Promise<void> {
  await caller.db.transaction((tx) =>
    endBatch(tx, caller, id, { state: 'cancelled', paidOn: null }),
  );
}

/** It names the batch too, so that a late repeat cannot fail the claim's next payment. */
export function fail(
  caller: SignedIn,
  { id, claimId, reason }: z.output<typeof failPayment.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockMoney(tx);
    await requirePayerOf(tx, caller.user, [claimId]);
    const [payment] = await tx
      .select()
      .from(payments)
      .where(and(eq(payments.batchId, id), eq(payments.claimId, claimId)));
    if (!payment) throw notFound({ zh: '付款记录', en: 'payment' });
    if (payment.state === 'failed') return;
    if (payment.state === 'cancelled') throw refused(NOT_OPEN);
    const claim = await requireRow(tx, claims, CLAIM, claimId);
    if (!isZero(claim.settled))
      throw refused({
        zh: '这笔借款已有冲抵或还款，不能再记为付款失败',
        en: 'Part of this advance has been settled, so its payment cannot have failed',
      });
    await tx.update(payments).set({ state: 'failed', reason }).where(eq(payments.id, payment.id));
    await tx
      .update(claims)
      .set({ payState: 'failed', paidOn: null, remark: reason })
      .where(eq(claims.id, claimId));
    if ((await tx.$count(payments, isSentIn(id))) === 0)
      await tx.update(batches).set({ state: 'done' }).where(eq(batches.id, id));
    await publishChange(tx, [claim]);
    await audit(tx, caller, batchActions.fail, {
      target: `${batchNumberOf(id)} ${numberOf(claimId)}`,
      after: { total: payment.amount, reason },
    });
    await tellClaimant(tx, caller, claim, `failed:${payment.id}`, {
      zh: `付款失败：${reason}。财务将重新付款`,
      en: `The payment failed: ${reason}. Finance will make it again`,
    });
  });
}
