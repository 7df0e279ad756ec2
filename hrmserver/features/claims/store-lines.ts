import { eq, inArray } from 'drizzle-orm';
import { numberOf } from '@/hrmserver/features/approvals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import { Refusal } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { Errno } from '@/lib/contract/errno';
import { INVOICE_FILE } from './policy';
import type { LineFault, ReadLine } from './rules/lines';
import { lines } from './tables';

/** Its message names the first, and a form marks them all. */
export function refusalOfLines(faults: [number, string, LineFault[2]][]): Refusal {
  const [at, , { zh, en }] = only(faults);
  return new Refusal(
    Errno.badValue,
    { zh: `第 ${at + 1} 项：${zh}`, en: `Line ${at + 1}: ${en}` },
    Object.fromEntries(faults.map(([place, field, fault]) => [`lines.${place}.${field}`, fault])),
  );
}

/** The unique index is the guard. The lock is so that the loser of a race is told who has it. */
async function requireFreeInvoices(tx: Tx, read: ReadLine[]): Promise<void> {
  await oneAtATime(tx, 'claims:invoices');
  const keys = read.flatMap(({ invoiceKey }) => invoiceKey ?? []);
  const held = await tx.select().from(lines).where(inArray(lines.invoiceKey, keys));
  const faults = read.flatMap(({ invoiceKey }, at): LineFault[] => {
    const other = held.find((line) => line.invoiceKey === invoiceKey);
    if (!other) return [];
    const number = numberOf(other.claimId);
    const fault = {
      zh: `这张发票已在 ${number} 中报销`,
      en: `This invoice is already on claim ${number}`,
    };
    return [[at, 'invoiceNo', fault]];
  });
  if (faults.length > 0) throw refusalOfLines(faults);
}

/** Replaces a claim's lines. Their cuts go with the old ones. */
export async function storeLines(
  tx: Tx,
  services: Services,
  claimId: number,
  read: ReadLine[],
  files: StoredFile[][],
): Promise<void> {
  const old = await tx.delete(lines).where(eq(lines.claimId, claimId)).returning();
  await requireFreeInvoices(tx, read);
  const made = await tx
    .insert(lines)
    .values(read.map((line, place) => ({ ...line, claimId, place, approved: line.amount })))
    .returning();
  for (const { id, place } of made)
    await setFilesOf(tx, services, { kind: INVOICE_FILE, id }, files[place] ?? []);
  for (const { id } of old) await setFilesOf(tx, services, { kind: INVOICE_FILE, id }, []);
}
