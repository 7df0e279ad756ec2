import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { exceeds, withSign } from '@/lib/common/money';
import { PURCHASE_LIMITS, type closePurchase, type receivePurchase } from '@/lib/contract/purchase';
import { movePurchase } from './move';
import { claimed, notNow } from './order';
import { actionsOf, lockPurchase } from './policy';
import { lines, receipts, type Line } from './tables';

type Receipt = z.output<typeof receivePurchase.request>;

/** By line id: what will have been received of each once these are added. */
function tally(ordered: Line[], counts: Receipt['counts']): Map<number, number> {
  const received = new Map(ordered.map((line) => [line.id, line.received]));
  counts.forEach(({ lineId, quantity }, at) => {
    const line = ordered.find(({ id }) => id === lineId);
    if (!line)
      throw badValue(`counts.${at}.lineId`, {
        zh: '这项采购没有这一行',
        en: 'This purchase has no such line',
      });
    const had = received.get(lineId) ?? 0;
    const left = line.quantity - had;
    if (quantity > left)
      throw badValue(`counts.${at}.quantity`, {
        zh: `未到货的只有 ${left} 件`,
        en: `Still to come: only ${left}`,
      });
    received.set(lineId, had + quantity);
  });
  return received;
}

export function receive(
  caller: SignedIn,
  { id, requestKey, counts, note }: Receipt,
): Promise<void> {
  const { db, user, clock } = caller;
  return db.transaction(async (tx) => {
    const { purchase, part } = await lockPurchase(tx, user, id);
    const isOfIt = eq(receipts.purchaseId, id);
    if ((await tx.$count(receipts, and(isOfIt, eq(receipts.requestKey, requestKey)))) > 0) return;
    if (!actionsOf(purchase, part).includes('receive')) throw notNow(purchase);
    const ordered = await tx.select().from(lines).where(eq(lines.purchaseId, id));
    const received = tally(ordered, counts);
    const arrived = counts.filter(({ quantity }) => quantity > 0);
    if (arrived.length === 0)
      throw refused({ zh: '请至少填写一项到货数量', en: 'Enter a quantity for at least one line' });
    const isComplete = ordered.every((line) => received.get(line.id) === line.quantity);
    if (!isComplete && (await tx.$count(receipts, isOfIt)) >= PURCHASE_LIMITS.receipts - 1)
      throw refused({
        zh: `一项采购最多登记 ${PURCHASE_LIMITS.receipts} 次收货，其余的请一次登记`,
        en: `A purchase holds ${PURCHASE_LIMITS.receipts} receipts at most; record the rest as one`,
      });

    for (const { lineId } of arrived)
      await tx
        .update(lines)
        .set({ received: received.get(lineId) })
        .where(eq(lines.id, lineId));
    await tx.insert(receipts).values({
      purchaseId: id,
      requestKey,
      userId: user.id,
      counts: arrived,
      note,
      createdAt: clock.now(),
    });
    await movePurchase(tx, caller, purchase, { state: isComplete ? 'received' : 'partial' });
  });
}

export function closeRemainder(
  caller: SignedIn,
  { id, note, cost }: z.output<typeof closePurchase.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { purchase, part } = await lockPurchase(tx, caller.user, id);
    const ordered = purchase.cost ?? purchase.total;
    const owed = cost ?? ordered;
    if (purchase.state === 'closed' && owed === ordered) return;
    if (!actionsOf(purchase, part).includes('close')) throw notNow(purchase);
    if (exceeds(owed, ordered))
      throw badValue('cost', {
        zh: `不能高于 ${withSign(ordered)}`,
        en: `Cannot be above ${withSign(ordered)}`,
      });
    if (purchase.claimId && owed !== ordered) throw claimed();
    await movePurchase(tx, caller, purchase, { state: 'closed', endNote: note, cost: owed });
  });
}
