import type * as z from 'zod';
import type { Locale } from '@/lib/common/locale';
import type { previewScheme } from '@/lib/contract/pay-schemes';
import { INPUTS } from '@/lib/contract/pay-words';
import { checkLines, formulasOf, nameOfKey, type Items } from './book';
import { Fraction, greater, lesser, ZERO } from './fraction';
import { itemLines, LineError } from './item-lines';

const WORKDAYS = 22;
const ALWAYS_ASKED = ['wage', 'unpaidDays', 'sickDays'];
const ASKED_IF_NAMED: string[] = [...INPUTS, 'serviceYears'];

/** A scheme's lines for a made-up person, by the rules that a run uses. */
export function previewLines(
  { lines, sample, ...terms }: z.output<typeof previewScheme.request>,
  items: Items,
  locale: Locale,
): z.output<typeof previewScheme.reply> {
  const checked = checkLines(lines, items);
  const formulas = formulasOf(
    checked.filter(({ fault }) => !fault),
    items,
  );
  const named = [...formulas.values()]
    .flatMap(({ keys }) => keys)
    .filter(
      (key) => ASKED_IF_NAMED.includes(key) || (items.get(key)?.source ?? 'formula') !== 'formula',
    );
  const asks = [...new Set([...ALWAYS_ASKED, ...named])].map((key) => ({
    key,
    label: nameOfKey(items, key)[locale],
  }));
  if (checked.some(({ fault }) => fault))
    return { asks, list: checked.map(({ fault }) => ({ fault: fault?.text[locale] })) };

  const count = (key: string, most: number): number => {
    const held = lesser(greater(Fraction.of(sample[key] ?? '0'), ZERO), Fraction.of(most));
    return Number(held.rounded(2n).toDecimal());
  };
  const unpaid = count('unpaidDays', WORKDAYS);
  const span = {
    ...{ first: '', last: '', schemeId: 1, isProbation: false, amounts: sample },
    ...{ workdays: WORKDAYS, holidays: 0, unpaid, sick: count('sickDays', WORKDAYS - unpaid) },
    wage: sample.wage ?? '0',
  };
  const book = { items, schemes: new Map([[1, { ...terms, coverDay: 1, formulas }]]) };
  const facts = { workdays: WORKDAYS, spans: [span], values: sample, note: '' };
  try {
    const worked = itemLines(book, { ...facts, serviceYears: count('serviceYears', 100) });
    const amountOf = (id: number): string =>
      worked.find(({ key }) => key === String(id))?.amount ?? '0.00';
    return { asks, list: lines.map(({ itemId }) => ({ amount: amountOf(itemId) })) };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    const fault = error.text[locale];
    return { asks, list: lines.map(({ itemId }) => (itemId === error.itemId ? { fault } : {})) };
  }
}
