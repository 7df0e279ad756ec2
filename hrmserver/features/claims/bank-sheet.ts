import { eq } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { refused } from '@/hrmserver/platform/refusal';
import { BATCH, batchNumberOf } from './find-batches';
import { batchActions, deedOf, isSentIn, NOT_OPEN } from './pay';
import { requirePayerOf } from './policy';
import { batches, claims, payments } from './tables';
import { transferSheet } from './transfer-sheet';

/** The bank reads these, so they are Chinese whoever downloads them. */
const MEMOS = { claim: '报销款', advance: '借款' };

/** Only while the batch is open, and without what has failed, so that nothing is sent in twice. */
export async function bankSheet(caller: SignedIn, id: number): Promise<Response> {
  const { db, cipher, user } = caller;
  const { state, entityName } = await requireRow(db, batches, BATCH, id);
  if (state !== 'open') throw refused(NOT_OPEN);
  const { claimId, amount, payee } = payments;
  const rows = await db
    .select({ claimId, amount, payee, type: claims.type, staffNo: users.staffNo })
    .from(payments)
    .innerJoin(claims, eq(claims.id, claimId))
    .innerJoin(users, eq(users.id, claims.userId))
    .where(isSentIn(id))
    .orderBy(payments.id);
  await requirePayerOf(
    db,
    user,
    rows.map((row) => row.claimId),
  );
  await audit(db, caller, batchActions.sheet, deedOf(id, rows));
  const transfers = rows.map((row) => ({
    payeeName: row.payee.name,
    account: cipher.decrypt(row.payee.account),
    bankName: row.payee.bankName,
    amount: row.amount,
    number: numberOf(row.claimId),
    memo: `${MEMOS[row.type]}${numberOf(row.claimId)}`,
    staffNo: row.staffNo ?? '',
    entityName,
  }));
  return transferSheet(caller, batchNumberOf(id), transfers);
}
