import { eq, or } from 'drizzle-orm';
import type * as z from 'zod';
import {
  findApprovals,
  findKindId,
  findStanding,
  notInvolved,
  numberOf,
} from '@/hrmserver/features/approvals/public';
import { findPayable } from '@/hrmserver/features/purchase/public';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { notFound } from '@/hrmserver/platform/refusal';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import { isZero } from '@/lib/common/money';
import { hasPermission } from '@/lib/common/permissions';
import { nameOfCategory } from '@/lib/contract/claim-rules';
import { REVIEW_CLAIMS, type claimDetail, type getClaimForm } from '@/lib/contract/claims';
import { findOutstanding } from './advances';
import { findClaimant, findEntities, findOwnCategories } from './claimant';
import { readRows, shownRow, type ClaimRow } from './find-claims';
import { batchNumberOf, maskedAccount } from './find-batches';
import { CLAIM, INVOICE_FILE, isFinanceOf, mayPay } from './policy';
import { categories, lines, payments, settlements } from './tables';

type Detail = z.output<typeof claimDetail>;

async function findLines({ db, locale }: SignedIn, id: number): Promise<Detail['lines']> {
  const rows = await db
    .select({ line: lines, category: categories })
    .from(lines)
    .innerJoin(categories, eq(categories.id, lines.categoryId))
    .where(eq(lines.claimId, id))
    .orderBy(lines.place);
  const files = await findFilesOf(
    db,
    INVOICE_FILE,
    rows.map(({ line }) => line.id),
    'attachment',
  );
  return rows.map(({ line, category }) => ({
    ...line,
    categoryName: nameOfCategory(category)[locale],
    unit: category.unit,
    allowed: line.allowed ?? '',
    files: (files.get(line.id) ?? []).map(describeFile),
  }));
}

async function findSettlements(
  { db, clock }: SignedIn,
  id: number,
): Promise<Detail['settlements']> {
  const rows = await db
    .select()
    .from(settlements)
    .where(or(eq(settlements.advanceId, id), eq(settlements.claimId, id)))
    .orderBy(settlements.id);
  return rows.map((row) => {
    const other = row.advanceId === id ? row.claimId : row.advanceId;
    return {
      ...row,
      number: other ? numberOf(other) : '',
      createDate: clock.format(row.createdAt),
    };
  });
}

async function actionsOf(
  { db, user }: SignedIn,
  row: ClaimRow,
  isTurn: boolean,
): Promise<Detail['actions']> {
  const { type, state, payable, settled, outstanding } = row;
  const isPayer = await mayPay(db, user, row);
  const isWaiting = state === 'unpaid' || state === 'failed';
  const isPaidOut = state === 'paid' && !isZero(payable);
  const allowed = {
    cut: type === 'claim' && isTurn && hasPermission(user, [REVIEW_CLAIMS]),
    renewPayee: isPayer && isWaiting,
    void: isPayer && (isWaiting || (state === 'paid' && !isPaidOut)),
    fail: isPayer && (state === 'paying' || (isPaidOut && isZero(settled))),
    repay: isPayer && outstanding !== '' && !isZero(outstanding),
  };
  return (Object.keys(allowed) as Detail['actions']).filter((action) => allowed[action]);
}

export async function readClaim(caller: SignedIn, id: number): Promise<Detail> {
  const { db, user } = caller;
  const [row] = await readRows(caller, [id]);
  if (!row) throw notFound(CLAIM);
  const standing = await findStanding(db, caller, user, id);
  if (!standing || standing.hiddenFields.length > 0) throw notInvolved();

  const seesAccount = standing.isApplicant || (await isFinanceOf(db, user, id));
  const isOpen = row.state === 'running' || row.state === 'returned';
  const advances = isOpen ? await findOutstanding(db, row.userId) : [];
  const paid = await db
    .select()
    .from(payments)
    .where(eq(payments.claimId, id))
    .orderBy(payments.id);
  return {
    ...shownRow(row),
    purchase: row.purchase ?? undefined,
    lines: await findLines(caller, id),
    advances: advances.map((one) => ({ ...one, isChosen: row.advanceIds.includes(one.id) })),
    settlements: await findSettlements(caller, id),
    payee:
      seesAccount && row.payee
        ? { ...row.payee, account: maskedAccount(caller, row.payee) }
        : undefined,
    payments: paid.map((one) => ({ ...one, batchNumber: batchNumberOf(one.batchId) })),
    approvals: await findApprovals(caller, id),
    actions: await actionsOf(caller, row, standing.task !== undefined),
  };
}

export async function readForm(
  caller: SignedIn,
  { type, fromId }: z.output<typeof getClaimForm.request>,
): Promise<z.output<typeof getClaimForm.reply>> {
  const { db, user } = caller;
  const from = fromId ? await readClaim(caller, fromId) : undefined;
  if (from && (from.userId !== user.id || from.type !== type)) throw notInvolved();
  const claimant = await findClaimant(db, user.id);
  return {
    from,
    kindId: await findKindId(db, type),
    categories: await findOwnCategories(db, claimant),
    entities: await findEntities(db),
    entityId: claimant.entityId,
    advances: await findOutstanding(db, user.id),
    purchases: await findPayable(db, user.id, from?.state === 'returned' ? fromId : undefined),
    hasAccount: claimant.payee.account !== '',
  };
}
