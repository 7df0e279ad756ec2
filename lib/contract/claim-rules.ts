/** What a claim's form and the server both work out. */
import type * as z from 'zod';
import { decimalOf, scaled } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import { exceeds, yuanOf } from '@/lib/common/money';
import type { ownCategory } from './claims';

type OwnCategory = Omit<z.output<typeof ownCategory>, 'id'>;

interface Spent {
  city: string;
  quantity: number | string;
  amount: string;
}

export const OVER_LIMIT: Text = { zh: '超标', en: 'Over the limit' };

export const nameOfCategory = ({ name, nameEn }: { name: string; nameEn: string }): Text => ({
  zh: name,
  en: nameEn || name,
});

/** The most that a line may claim, or '' where there is no limit. */
export function allowedFor(category: OwnCategory, { city, quantity }: Spent): string {
  const limit = category.cities.find((one) => one.city === city)?.limit ?? category.limit;
  const count = category.unit !== 'line' && /^\d{1,3}$/.test(String(quantity)) ? quantity : 1;
  return limit && decimalOf(scaled(limit) * BigInt(count), 2);
}

export const isOver = (amount: string, allowed: string | null): boolean =>
  Boolean(allowed) && exceeds(yuanOf(amount), allowed ?? '');

/** What a flow can branch on, apart from the legal entity. */
export function claimFacts(
  title: string,
  lines: (Spent & { category?: OwnCategory; day: string; description: string })[],
): Record<string, unknown> {
  const names = new Set(lines.flatMap(({ category }) => category?.name ?? []));
  const isOverLimit = lines.some(
    (line) => line.category && isOver(line.amount, allowedFor(line.category, line)),
  );
  return {
    title,
    lines: lines.map(({ day, category, description, amount }) => ({
      day,
      category: category?.name,
      description,
      amount,
    })),
    categories: [...names].join('、'),
    overLimit: isOverLimit ? OVER_LIMIT.zh : '',
  };
}
