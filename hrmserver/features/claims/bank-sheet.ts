import { eq } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { workbookResponse } from '@/hrmserver/platform/http/spreadsheet';
import { users } from '@/hrmserver/platform/identity/tables';
import { refused } from '@/hrmserver/platform/refusal';
import type { BankColumn } from '@/lib/contract/claim-settings';
import { BATCH, batchNumberOf } from './find-batches';
import { batchActions, deedOf, isSentIn, NOT_OPEN } from './pay';
import { requirePayerOf } from './policy';
import { batches, claims, payments, settings } from './tables';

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
  const { bankColumns } = only(await db.select().from(settings));

  const cells = rows.map((row, at) => {
    const values: Record<Exclude<BankColumn['field'], 'fixed'>, string> = {
      sequence: String(at + 1),
      payeeName: row.payee.name,
      account: cipher.decrypt(row.payee.account),
      bankName: row.payee.bankName,
      amount: row.amount,
      amountInFen: String(BigInt(row.amount.replace('.', ''))),
      number: numberOf(row.claimId),
      memo: `${MEMOS[row.type]}${numberOf(row.claimId)}`,
      staffNo: row.staffNo ?? '',
      entityName,
    };
    return bankColumns.map(({ field, text }) => (field === 'fixed' ? text : values[field]));
  });
  await audit(db, caller, batchActions.sheet, deedOf(id, rows));
  const name = batchNumberOf(id);
  const columns = bankColumns.map(({ heading }) => ({ title: heading, width: 24 }));
  return workbookResponse(caller, name, [{ name, columns, batches: [cells] }]);
}
