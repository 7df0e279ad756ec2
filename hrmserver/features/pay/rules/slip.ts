import { decimalOf, scaled } from '@/lib/common/decimals';
import { minus, sumOf } from '@/lib/common/money';
import type { LineType, Totals } from '@/lib/contract/pay-words';
import type { Book, Item } from './book';
import { coverLines, type Cover } from './cover-lines';
import { itemLines, type WageFacts } from './item-lines';
import type { Line } from './line';
import { taxLines, type Return, type Taxed, type TaxFacts, type YearSoFar } from './tax-lines';

/** The key of the item that is taxed by the monthly table. */
export const BONUS_APART = 'bonusApart';

export interface Worked {
  lines: Line[];
  totals: Totals;
  taxed: Taxed;
  year: YearSoFar;
  filed: Return;
  /** The earnings that count in the average wage. */
  averaged: string;
}

export const totalOf = (lines: Line[], type: LineType): string =>
  sumOf(lines.filter((line) => line.type === type).map(({ amount }) => amount));

/** Every total is a sum of lines that are already rounded. */
export function workOut(book: Book, wages: WageFacts, tax: TaxFacts, cover?: Cover): Worked {
  const items = itemLines(book, wages);
  const contributions = cover ? coverLines(cover) : [];
  const where = (type: LineType, test: (item: Item) => boolean): string =>
    totalOf(
      items.filter(({ key }) => {
        const item = book.items.get(key);
        return item && test(item);
      }),
      type,
    );
  const taxed = {
    income: where('earning', ({ isTaxable, key }) => isTaxable && key !== BONUS_APART),
    bonus: where('earning', ({ key }) => key === BONUS_APART),
    contributions: totalOf(contributions, 'deduction'),
    other: where('deduction', ({ isTaxable }) => isTaxable),
  };
  const { lines: taxes, year, filed } = taxLines(tax, taxed);
  const lines = [...contributions, ...items, ...taxes];
  const [gross, employer] = [totalOf(lines, 'earning'), totalOf(lines, 'employer')];
  const totals = {
    gross,
    contributions: taxed.contributions,
    tax: totalOf(taxes, 'deduction'),
    otherDeductions: totalOf(items, 'deduction'),
    net: minus(gross, totalOf(lines, 'deduction')),
    employer,
    cost: sumOf([gross, employer]),
  };
  const averaged = where('earning', ({ isAveraged }) => isAveraged);
  return { lines, totals, taxed, year, filed, averaged };
}

/** By whole percentages that add up to 100. The odd fen go to the largest remainders. */
export function splitAmount(amount: string, percents: number[]): string[] {
  if (percents.length === 1) return [amount];
  const fen = scaled(amount) / scaled('0.01');
  const sign = fen < 0n ? -1n : 1n;
  const exact = percents.map((percent) => fen * sign * BigInt(percent));
  const odd = fen * sign - exact.reduce((sum, part) => sum + part / 100n, 0n);
  const byRemainder = exact
    .map((part, at) => ({ at, remainder: Number(part % 100n) }))
    .sort((a, b) => b.remainder - a.remainder);
  return exact.map((part, at) => {
    const more = byRemainder.findIndex((one) => one.at === at) < odd ? 1n : 0n;
    return decimalOf((part / 100n + more) * sign * scaled('0.01'), 2);
  });
}
