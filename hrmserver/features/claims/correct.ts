/** What finance can do to one approved claim or advance. */
import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { noteOn, numberOf } from '@/hrmserver/features/approvals/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { exceeds, minus, withSign } from '@/lib/common/money';
import type { repayAdvance } from '@/lib/contract/claim-payments';
import { lockMoney, settleAdvance } from './advances';
import { findClaimant } from './claimant';
import { maskedAccount } from './find-batches';
import { publishChange, tellClaimant } from './news';
import { release } from './outcome';
import { CLAIM, requirePayerOf } from './policy';
import { claims, settlements, type Claim } from './tables';

export const correctionActions = {
  payee: {
    name: 'claim.payee',
    label: { zh: '更新收款账户', en: "Changed a claim's bank account" },
    fields: { account: { zh: '收款账号', en: 'Account' } },
  },
  void: {
    name: 'claim.void',
    label: { zh: '作废报销单', en: 'Voided a claim' },
    fields: { reason: { zh: '原因', en: 'Reason' } },
  },
  repay: {
    name: 'claim.repay',
    label: { zh: '登记还款', en: 'Recorded a repayment' },
    fields: { amount: { zh: '金额', en: 'Amount' } },
  },
} satisfies Record<string, AuditAction>;

const isWaiting = ({ payState }: Claim): boolean => payState === 'unpaid' || payState === 'failed';

function correct(
  caller: SignedIn,
  id: number,
  change: (tx: Tx, claim: Claim) => Promise<void>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockMoney(tx);
    await requirePayerOf(tx, caller.user, [id]);
    const claim = await requireRow(tx, claims, CLAIM, id);
    await change(tx, claim);
    await publishChange(tx, [claim]);
  });
}

export function takeCurrentAccount(caller: SignedIn, id: number): Promise<void> {
  return correct(caller, id, async (tx, claim) => {
    if (!claim.payee || !isWaiting(claim))
      throw refused({ zh: '这张单据不在待付款状态', en: 'That claim is not awaiting payment' });
    const { payee } = await findClaimant(tx, claim.userId);
    if (!payee.account)
      throw refused({
        zh: `${payee.name}的员工档案中没有银行账号，请先联系人事`,
        en: `The staff record of ${payee.name} has no bank account; ask HR`,
      });
    await tx.update(claims).set({ payee }).where(eq(claims.id, id));
    await audit(tx, caller, correctionActions.payee, {
      target: numberOf(id),
      before: { account: maskedAccount(caller, claim.payee) },
      after: { account: maskedAccount(caller, payee) },
    });
  });
}

export function makeVoid(caller: SignedIn, id: number, reason: string): Promise<void> {
  return correct(caller, id, async (tx, claim) => {
    if (claim.payState === 'void') return;
    if (!isWaiting(claim) && !(claim.payState === 'paid' && claim.offset === claim.approved))
      throw refused({
        zh: '只能作废已通过、且还没有付款的单据',
        en: 'Only an approved claim for which no money has gone out can be voided',
      });
    for (const share of await tx.select().from(settlements).where(eq(settlements.claimId, id))) {
      const amount = minus('0', share.amount);
      await settleAdvance(tx, caller, {
        advanceId: share.advanceId,
        claimId: id,
        amount,
        note: reason,
      });
    }
    await tx
      .update(claims)
      .set({ payState: 'void', paidOn: null, offset: '0', remark: reason })
      .where(eq(claims.id, id));
    await release(tx, id);
    const news = { zh: `已作废：${reason}`, en: `Voided: ${reason}` };
    await noteOn(tx, caller, id, news[caller.locale]);
    await audit(tx, caller, correctionActions.void, { target: numberOf(id), after: { reason } });
    await tellClaimant(tx, caller, claim, 'void', news);
  });
}

export function repay(
  caller: SignedIn,
  { id, amount, note, requestKey }: z.output<typeof repayAdvance.request>,
): Promise<void> {
  return correct(caller, id, async (tx, advance) => {
    const isRepeat = and(eq(settlements.advanceId, id), eq(settlements.requestKey, requestKey));
    if ((await tx.$count(settlements, isRepeat)) > 0) return;
    if (advance.type !== 'advance' || advance.payState !== 'paid')
      throw refused({
        zh: '只有已付出的借款可以还款',
        en: 'Only an advance that was paid can be repaid',
      });
    const left = minus(advance.approved, advance.settled);
    if (exceeds(amount, left))
      throw badValue('amount', {
        zh: `不能超过未结清的 ${withSign(left)}`,
        en: `Cannot exceed the ${withSign(left)} that is outstanding`,
      });
    await settleAdvance(tx, caller, { advanceId: id, amount, note, requestKey });
    await audit(tx, caller, correctionActions.repay, { target: numberOf(id), after: { amount } });
    const [repaid, rest] = [withSign(amount), withSign(minus(left, amount))];
    await tellClaimant(tx, caller, advance, `repaid:${requestKey}`, {
      zh: `已收到还款 ${repaid}，还剩 ${rest}`,
      en: `${repaid} has been repaid, and ${rest} is left`,
    });
  });
}
