import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import {
  findKindId,
  mayOpenRequest,
  notInvolved,
  requests,
} from '@/hrmserver/features/approvals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import { ceilingOf, type getPurchaseForm, type purchaseDetail } from '@/lib/contract/purchase';
import { purchaseKind } from './kind';
import { findRows } from './list';
import { isPayableBy } from './paying';
import { actionsOf, partOf } from './policy';
import { readSettings } from './settings';
import { lines, PURCHASE, purchases, QUOTE_FILE, quotes, receipts, type Purchase } from './tables';

type Detail = z.output<typeof purchaseDetail>;

async function findContent(
  db: Db,
  { id, neededBy }: Purchase,
): Promise<Pick<Detail, 'lines' | 'quotes' | 'neededBy'>> {
  const quoted = await db.select().from(quotes).where(eq(quotes.purchaseId, id)).orderBy(quotes.id);
  const files = await findFilesOf(
    db,
    QUOTE_FILE,
    quoted.map((quote) => quote.id),
    'attachment',
  );
  return {
    neededBy: neededBy ?? '',
    lines: await db.select().from(lines).where(eq(lines.purchaseId, id)).orderBy(lines.id),
    quotes: quoted.map((quote) => ({
      ...quote,
      files: (files.get(quote.id) ?? []).map(describeFile),
    })),
  };
}

export async function readForm(
  caller: SignedIn,
  fromId?: number,
): Promise<z.output<typeof getPurchaseForm.reply>> {
  const { db, user } = caller;
  const blank = { ...(await readSettings(caller)), kindId: await findKindId(db, purchaseKind.key) };
  if (!fromId) return blank;
  const from = await requireRow(db, purchases, PURCHASE, fromId);
  if (from.userId !== user.id) throw notInvolved();
  const { status } = await requireRow(db, requests, PURCHASE, fromId);
  return {
    ...blank,
    from: { ...from, ...(await findContent(db, from)), isReturned: status === 'returned' },
  };
}

async function findOrder(
  { db, clock }: SignedIn,
  { buyerId, cost, supplier, orderNote, orderedAt }: Purchase,
): Promise<Detail['order']> {
  if (!buyerId || !cost) return undefined;
  const { name } = only(
    await db.select({ name: users.name }).from(users).where(eq(users.id, buyerId)),
  );
  return {
    buyerName: name,
    supplier,
    cost,
    note: orderNote,
    orderDate: orderedAt ? clock.format(orderedAt) : undefined,
  };
}

async function findReceipts({ db, clock }: SignedIn, id: number): Promise<Detail['receipts']> {
  const found = await db
    .select({ receipt: receipts, userName: users.name })
    .from(receipts)
    .innerJoin(users, eq(users.id, receipts.userId))
    .where(eq(receipts.purchaseId, id))
    .orderBy(receipts.id);
  return found.map(({ receipt, userName }) => ({
    ...receipt,
    userName,
    createDate: clock.format(receipt.createdAt),
  }));
}

async function findClaim(caller: SignedIn, { claimId }: Purchase): Promise<Detail['claim']> {
  const { db, user } = caller;
  if (!claimId) return undefined;
  const { id, status, applicantId } = await requireRow(db, requests, PURCHASE, claimId);
  return {
    id,
    status,
    isOwn: applicantId === user.id,
    mayOpen: await mayOpenRequest(db, caller, user, id),
  };
}

export async function readPurchase(caller: SignedIn, id: number): Promise<Detail> {
  const { db, user } = caller;
  const purchase = await requireRow(db, purchases, PURCHASE, id);
  const part = await partOf(db, user, purchase);
  if (!part && !(await mayOpenRequest(db, caller, user, id))) throw notInvolved();
  const { approvedAmount: amount, similarIds } = purchase;
  const [rows, content, order, received, claim, payable, { tolerancePercent }] = await Promise.all([
    findRows(caller, [id, ...similarIds]),
    findContent(db, purchase),
    findOrder(caller, purchase),
    findReceipts(caller, id),
    findClaim(caller, purchase),
    db.$count(purchases, and(eq(purchases.id, id), isPayableBy(user.id))),
    readSettings(caller),
  ]);
  return {
    ...purchase,
    ...only(rows.filter((row) => row.id === id)),
    ...content,
    approved: amount ? { amount, ceiling: ceilingOf(amount, tolerancePercent) } : undefined,
    order,
    receipts: received,
    claim,
    similar: rows.filter((row) => row.id !== id),
    actions: actionsOf(purchase, part, payable > 0),
  };
}
