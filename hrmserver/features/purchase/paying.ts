import { and, desc, eq, isNotNull, isNull, ne, or, type SQL } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { badValue } from '@/hrmserver/platform/refusal';
import { purchases, type Purchase } from './tables';

const MOST_OFFERED = 500;

export interface Payable {
  id: number;
  number: string;
  title: string;
  /** The actual cost. */
  amount: string;
}

export const isPayableBy = (userId: number, claimId?: number): SQL | undefined =>
  and(
    or(eq(purchases.userId, userId), eq(purchases.buyerId, userId)),
    isNotNull(purchases.orderedAt),
    ne(purchases.state, 'cancelled'),
    or(isNull(purchases.claimId), claimId ? eq(purchases.claimId, claimId) : undefined),
  );

const asPayable = ({ id, title, cost, total }: Purchase): Payable => ({
  id,
  number: numberOf(id),
  title,
  amount: cost ?? total,
});

/** What this person may claim for: the one that `claimId` pays already, and then the newest. */
export async function findPayable(db: Db, userId: number, claimId?: number): Promise<Payable[]> {
  const found = await db
    .select()
    .from(purchases)
    .where(isPayableBy(userId, claimId))
    .orderBy(isNull(purchases.claimId), desc(purchases.id))
    .limit(MOST_OFFERED);
  return found.map(asPayable);
}

/** One statement tests and takes the row, so that of two claims only the first gets it. */
export async function payByClaim(
  tx: Tx,
  userId: number,
  purchaseId: number,
  claimId: number,
): Promise<Omit<Payable, 'id'>> {
  const [paid] = await tx
    .update(purchases)
    .set({ claimId })
    .where(and(eq(purchases.id, purchaseId), isPayableBy(userId, claimId)))
    .returning();
  if (!paid)
    throw badValue('purchaseId', {
      zh: '只能报销由您申请或下单、已经下单且没有其他报销单的采购',
      en: 'Must be a purchase that you asked for or ordered, that is ordered, and that no other claim pays',
    });
  const { number, title, amount } = asPayable(paid);
  return { number, title, amount };
}

export async function releaseClaim(tx: Tx, claimId: number): Promise<void> {
  await tx.update(purchases).set({ claimId: null }).where(eq(purchases.claimId, claimId));
}
