import { and, eq } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { releaseClaim } from '@/hrmserver/features/purchase/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Services } from '@/hrmserver/platform/services';
import { isZero, minus, sumOf, withSign } from '@/lib/common/money';
import { findOutstanding, lockMoney, settleAdvance } from './advances';
import { findClaimant } from './claimant';
import { publishChange, tellClaimant } from './news';
import { CLAIM } from './policy';
import { offsetsOf } from './rules/offset';
import { claims, lines } from './tables';

/** For a claim that will pay nothing: its invoices and its purchase can go on another. */
export async function release(tx: Tx, claimId: number): Promise<void> {
  await tx.update(lines).set({ invoiceKey: null }).where(eq(lines.claimId, claimId));
  await releaseClaim(tx, claimId);
}

export async function decideClaim(
  tx: Tx,
  services: Services,
  { requestId: id, status }: Ending,
): Promise<void> {
  const claim = await requireRow(tx, claims, CLAIM, id);
  await publishChange(tx, [claim]);
  if (status !== 'approved') return release(tx, id);
  await lockMoney(tx);
  const { userId, amount, approved, advanceIds } = claim;
  const chosen = (await findOutstanding(tx, userId)).filter((one) => advanceIds.includes(one.id));
  const shares = offsetsOf(approved, chosen);
  for (const share of shares)
    await settleAdvance(tx, services, { advanceId: share.id, claimId: id, amount: share.amount });

  const offset = sumOf(shares.map((share) => share.amount));
  const payable = minus(approved, offset);
  const { payee } = await findClaimant(tx, userId);
  const state = isZero(payable)
    ? { payState: 'paid' as const, paidOn: services.clock.today() }
    : { payState: 'unpaid' as const };
  await tx
    .update(claims)
    .set({ offset, payee, ...state })
    .where(eq(claims.id, id));
  await tx
    .update(lines)
    .set({ invoiceKey: null })
    .where(and(eq(lines.claimId, id), eq(lines.approved, '0')));
  if (payable === amount) return;

  const [asked, given, covered, paid] = [amount, approved, offset, payable].map(withSign);
  await tellClaimant(tx, services, claim, 'approved', {
    zh: `申报 ${asked}，核准 ${given}，冲抵借款 ${covered}，应付 ${paid}`,
    en: `Claimed ${asked}, approved ${given}, covered by advances ${covered}, to be paid ${paid}`,
  });
}

/** Nothing changes hands: what they are owed is still paid, and what they owe stays on finance's list. */
export const claimsHandOver: HandOver = {
  async describe(db, leaverId) {
    const owed = await findOutstanding(db, leaverId);
    if (owed.length === 0) return [];
    const total = withSign(sumOf(owed.map(({ amount }) => amount)));
    const numbers = owed.map(({ id }) => numberOf(id)).join(', ');
    return [
      {
        zh: `还有 ${total} 借款未结清，请与财务结算：${numbers}`,
        en: `They owe ${total} in advances, to be settled with finance: ${numbers}`,
      },
    ];
  },
  run: () => Promise.resolve(),
};
