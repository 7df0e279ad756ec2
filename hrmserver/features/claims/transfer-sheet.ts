import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { workbookResponse } from '@/hrmserver/platform/http/spreadsheet';
import type { BankColumn } from '@/lib/contract/claim-settings';
import { settings } from './tables';

type Transfer = Record<Exclude<BankColumn['field'], 'fixed' | 'sequence' | 'amountInFen'>, string>;

/** Payments in the columns that finance has set for the company's bank. */
export async function transferSheet(
  caller: SignedIn,
  name: string,
  transfers: Transfer[],
): Promise<Response> {
  const { bankColumns } = only(await caller.db.select().from(settings));
  const cells = transfers.map((transfer, at) => {
    const amountInFen = String(BigInt(transfer.amount.replace('.', '')));
    const values = { ...transfer, sequence: String(at + 1), amountInFen };
    return bankColumns.map(({ field, text }) => (field === 'fixed' ? text : values[field]));
  });
  const columns = bankColumns.map(({ heading }) => ({ title: heading, width: 24 }));
  return workbookResponse(caller, name, [{ name, columns, batches: [cells] }]);
}
