import { and, desc, eq, exists, gt, inArray, ne, notInArray, or, sql } from 'drizzle-orm';
import { preview } from '@/hrmserver/features/approvals/public';
import { DAY } from '@/hrmserver/platform/clock';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Text } from '@/lib/common/locale';
import { exceeds, sumOf, withSign } from '@/lib/common/money';
import type { PurchaseSettings } from './settings';
import { lines, purchases } from './tables';

const MOST_SIMILAR = 100;

interface Asked {
  kindId: number;
  /** When it is being resubmitted. */
  id?: number;
  values: { total: string; category: string; lines: { item: string }[] };
}

/**
 * The applicant's recent purchases of the same category or item, if together with this one they
 * would have needed another approver, or quotes.
 */
export async function findSplit(
  caller: SignedIn,
  { kindId, id, values }: Asked,
  { splitDays, quotesFrom }: PurchaseSettings,
): Promise<{ ids: number[]; warning: Text } | undefined> {
  const { db, user, clock } = caller;
  const items = values.lines.map(({ item }) => sql`lower(${item})`);
  const sharesAnItem = db
    .select({ id: lines.id })
    .from(lines)
    .where(and(eq(lines.purchaseId, purchases.id), inArray(sql`lower(${lines.item})`, items)));
  const similar = await db
    .select({ id: purchases.id, total: purchases.total })
    .from(purchases)
    .where(
      and(
        eq(purchases.userId, user.id),
        ne(purchases.id, id ?? 0),
        gt(purchases.submittedAt, clock.after(-splitDays * DAY)),
        notInArray(purchases.state, ['rejected', 'cancelled']),
        or(eq(purchases.category, values.category), exists(sharesAnItem)),
      ),
    )
    .orderBy(desc(purchases.id))
    .limit(MOST_SIMILAR);
  if (similar.length === 0) return undefined;

  const together = sumOf([values, ...similar].map(({ total }) => total));
  const approversAt = async (total: string): Promise<string[]> => {
    const route = await preview(caller, { kindId, id, values: { ...values, total }, choices: {} });
    return route
      .filter(({ type }) => type === 'approver')
      .flatMap(({ people }) => people.map((one) => String(one.id)));
  };
  const [alone, joined] = [await approversAt(values.total), await approversAt(together)];
  const sparesQuotes = exceeds(quotesFrom, values.total) && !exceeds(quotesFrom, together);
  if (!sparesQuotes && joined.every((approver) => alone.includes(approver))) return undefined;

  return {
    ids: similar.map((one) => one.id),
    warning: {
      zh: `疑似拆单：${splitDays} 天内同类合计 ${withSign(together)}`,
      en: `May be split: ${withSign(together)} in ${splitDays} days`,
    },
  };
}
