import { eq, inArray, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, numberOf, submit } from '@/hrmserver/features/approvals/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { findEnabledEntries } from '@/hrmserver/platform/dictionaries/values';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { findFilesAt } from '@/hrmserver/platform/storage/files';
import { setFilesOf } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import type { Text } from '@/lib/common/locale';
import { exceeds, withSign } from '@/lib/common/money';
import { positiveMoney } from '@/lib/contract/money';
import { PURCHASE_CATEGORY, totalOf, type requestPurchase } from '@/lib/contract/purchase';
import { purchaseKind } from './kind';
import { readSettings, type PurchaseSettings } from './settings';
import { findSplit } from './similar';
import { lines, purchases, QUOTE_FILE, quotes } from './tables';

type Input = z.output<typeof requestPurchase.request>;
type FiledQuote = Input['quotes'][number] & { files: StoredFile[] };

/** What an earlier round may have left, if it was returned over its cost. */
const UNORDERED = { approvedAmount: null, buyerId: null, supplier: '', cost: null, orderNote: '' };

function checkedTotal(input: Input): string {
  const total = totalOf(input.lines);
  if (positiveMoney.safeParse(total).success) return total;
  throw badValue('lines', {
    zh: '合计应大于 0、小于 10 亿',
    en: 'The total must be above 0 and below a billion',
  });
}

function checkQuotes(
  input: Input,
  total: string,
  { quotesFrom, quoteCount }: PurchaseSettings,
): void {
  const suppliers = input.quotes.map(({ supplier }) =>
    supplier.normalize('NFKC').replace(/\s/g, '').toLowerCase(),
  );
  const repeated = suppliers.findIndex((supplier, at) => suppliers.indexOf(supplier) < at);
  if (repeated >= 0)
    throw badValue(`quotes.${repeated}.supplier`, {
      zh: '这家供应商已有报价',
      en: 'That supplier has a quote already',
    });
  if (exceeds(quotesFrom, total) || suppliers.length >= quoteCount || input.soleReason) return;
  throw badValue('soleReason', {
    zh: `${withSign(quotesFrom)} 及以上须有 ${quoteCount} 家报价，或写明单一来源理由`,
    en: `From ${withSign(quotesFrom)} it needs ${quoteCount} quotes, or the reason for a sole supplier`,
  });
}

async function requireCategory(db: Db, value: string): Promise<Text> {
  const entry = (await findEnabledEntries(db, PURCHASE_CATEGORY)).find(
    (one) => one.value === value,
  );
  if (entry) return { zh: value, en: entry.labelEn || entry.label };
  throw badValue('category', { zh: '应为所列类别之一', en: 'Must be one of the categories' });
}

/** The new ones take their files before the old ones, which may hold the same, let go. */
async function replaceQuotes(
  tx: Tx,
  caller: SignedIn,
  purchaseId: number,
  filed: FiledQuote[],
): Promise<void> {
  const old = (await tx.select().from(quotes).where(eq(quotes.purchaseId, purchaseId))).map(
    ({ id }) => id,
  );
  for (const { supplier, amount, files } of filed) {
    const { id } = only(
      await tx.insert(quotes).values({ purchaseId, supplier, amount }).returning(),
    );
    await setFilesOf(tx, caller, { kind: QUOTE_FILE, id }, files);
  }
  for (const id of old) await setFilesOf(tx, caller, { kind: QUOTE_FILE, id }, []);
  await tx.delete(quotes).where(inArray(quotes.id, old));
}

export async function applyForPurchase(caller: SignedIn, input: Input): Promise<number> {
  const { db, user, clock } = caller;
  const { title, category, reason, neededBy, soleReason } = input;
  const [settings, total] = [await readSettings(caller), checkedTotal(input)];
  const categoryName = await requireCategory(db, category);
  checkQuotes(input, total, settings);
  const filed: FiledQuote[] = [];
  for (const [at, quote] of input.quotes.entries())
    filed.push({
      ...quote,
      files: await findFilesAt(caller, `quotes.${at}.fileUrl`, [quote.fileUrl]),
    });

  const kindId = await findKindId(db, purchaseKind.key);
  const asked = { title, category, reason, soleReason, total };
  const values = {
    ...asked,
    neededBy,
    lines: input.lines.map((one) => ({ ...one, unitPrice: withSign(one.unitPrice) })),
    quotes: filed.map(({ supplier, amount }) => ({ supplier, amount: withSign(amount) })),
    files: filed.map(({ fileUrl }) => ({ url: fileUrl })),
  };
  const split = await findSplit(caller, { kindId, id: input.id, values }, settings);
  const request = {
    id: input.id,
    choices: input.choices,
    requestKey: input.requestKey,
    kindId,
    values: {
      ...values,
      similar: split?.warning.zh,
      similarTo: split?.ids.map(numberOf).join(', '),
    },
    labels: { category: [categoryName], similar: split ? [split.warning] : [] },
  };

  return submit(caller, request, async (tx, id) => {
    const row = {
      ...asked,
      neededBy: neededBy || null,
      similarIds: split?.ids ?? [],
      submittedAt: clock.now(),
    };
    await tx
      .insert(purchases)
      .values({ ...row, id, userId: user.id, state: 'pending' })
      .onConflictDoUpdate({
        target: purchases.id,
        set: { ...row, ...UNORDERED, version: sql`${purchases.version} + 1` },
      });
    await tx.delete(lines).where(eq(lines.purchaseId, id));
    await tx.insert(lines).values(input.lines.map((one) => ({ ...one, purchaseId: id })));
    await replaceQuotes(tx, caller, id, filed);
  });
}
