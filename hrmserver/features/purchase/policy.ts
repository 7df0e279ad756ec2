import { and, eq, inArray, isNotNull, type SQL } from 'drizzle-orm';
import { mayOpenRequest, notInvolved, requests } from '@/hrmserver/features/approvals/public';
import { peopleInScope, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import type { Services } from '@/hrmserver/platform/services';
import { BUY, PURCHASE_ACTIONS, type PurchaseAction } from '@/lib/contract/purchase';
import { PURCHASE, purchases, quotes, type Purchase } from './tables';

/** What a person is to a purchase. Nobody is the buyer of their own. */
export type Part = 'applicant' | 'buyer' | undefined;

/** A buyer sees nothing until it has been approved. */
export const isForBuyer = (db: Db, user: User): SQL | undefined =>
  and(
    isNotNull(purchases.approvedAmount),
    reachesEveryone(user, BUY)
      ? undefined
      : inArray(
          purchases.userId,
          db.select({ id: users.id }).from(users).where(peopleInScope(user, BUY)),
        ),
  );

export const mayBuy = async (db: Db, user: User, id: number): Promise<boolean> =>
  (await db.$count(purchases, and(eq(purchases.id, id), isForBuyer(db, user)))) > 0;

export async function partOf(db: Db, user: User, { id, userId }: Purchase): Promise<Part> {
  if (userId === user.id) return 'applicant';
  return (await mayBuy(db, user, id)) ? 'buyer' : undefined;
}

/** Locks its request and then it, for its applicant or a buyer. */
export async function lockPurchase(
  tx: Tx,
  user: User,
  id: number,
): Promise<{ purchase: Purchase; part: Part }> {
  await lockRow(tx, requests, PURCHASE, { id });
  const purchase = await lockRow(tx, purchases, PURCHASE, { id });
  const part = await partOf(tx, user, purchase);
  if (!part) throw notInvolved();
  return { purchase, part };
}

export function actionsOf(
  { state, claimId, orderedAt }: Purchase,
  part: Part,
  isPayable = false,
): PurchaseAction[] {
  const [isBuyer, isUnclaimed] = [part === 'buyer', claimId === null];
  const allowed: Record<PurchaseAction, boolean> = {
    order: isBuyer && state === 'approved',
    receive: part !== undefined && (state === 'ordered' || state === 'partial'),
    claim: isPayable,
    amend: isBuyer && isUnclaimed && orderedAt !== null && state !== 'cancelled',
    close: part !== undefined && state === 'partial',
    cancel:
      (part !== undefined && state === 'approved') ||
      (isBuyer && isUnclaimed && state === 'ordered'),
  };
  return PURCHASE_ACTIONS.filter((action) => allowed[action]);
}

export async function mayReadQuote(
  db: Db,
  user: User,
  quoteId: number,
  services: Services,
): Promise<boolean> {
  const [quote] = await db.select().from(quotes).where(eq(quotes.id, quoteId));
  return quote !== undefined && mayOpenRequest(db, services, user, quote.purchaseId);
}
