import { decimalOf, scaled, withThousands as shown } from '@/lib/common/decimals';
import { exceeds, isZero, minus, sumOf } from '@/lib/common/money';
import type { AllowanceRule, Opening } from '@/lib/contract/pay-people';
import { DEDUCTION_KINDS, type DeductionKind } from '@/lib/contract/pay-words';
import { Fraction } from './fraction';
import type { Line, Step } from './line';
import { bonusRow, taxOnBonusApart, taxSoFar, type TaxTable } from './tax';

/** What one slip brings to the tax. `other` is the deductions before tax that are not contributions. */
export type Taxed = Record<'income' | 'contributions' | 'other' | 'bonus', string>;

/**
 * One employer's slips of a year added up, which each slip hands on to the next. Opening totals are not
 * in it, so that a correction to them counts from the next slip.
 */
export interface YearSoFar extends Taxed {
  year: number;
  tax: string;
  /** The months of payment that count, from 1. */
  months: number[];
  /** Last year's pay was so low that the whole allowance is deducted from January. */
  isWhole: boolean;
  /** So far it is, with the opening totals, a full year of such pay. */
  earnsWhole: boolean;
}

export interface Claimed {
  kind: DeductionKind;
  amount: string;
  fromMonth: string;
  toMonth: string;
}

export interface TaxFacts {
  table: TaxTable;
  /** `yyyy-MM`. */
  payMonth: string;
  /** From their latest locked slip, which may be last year's. */
  before?: YearSoFar;
  rule: AllowanceRule;
  opening?: Opening;
  deductions: Claimed[];
  /** The month since which they have been employed without a break; absent for a leaver. */
  employedSince?: string;
}

/** What the withholding return asks for. All but the last two are for the year so far. */
export interface Return extends Record<'allowance' | 'taxable' | 'rate' | 'withheld', string> {
  additional: Partial<Record<DeductionKind, string>>;
  openingAdditional: string;
  yearIncome: string;
  tax: string;
  bonusTax: string;
}

const monthsFrom = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);

export const yearOf = (month: string): number => Number(month.slice(0, 4));
export const numberOfMonth = (month: string): number => Number(month.slice(5, 7));
const monthOf = (year: number, month: number): string =>
  `${year}-${String(month).padStart(2, '0')}`;

/** A month in which nothing was paid still counts for someone who was employed in it. */
function monthsCounted(facts: TaxFacts, earlier: number[]): number[] {
  const [year, month] = [yearOf(facts.payMonth), numberOfMonth(facts.payMonth)];
  const last = Math.max(facts.opening?.lastMonth ?? 0, ...earlier);
  const gap = monthsFrom(last ? last + 1 : month, month - 1).filter(
    (one) => monthOf(year, one) > (facts.employedSince ?? '9999'),
  );
  return [...new Set([...earlier, ...gap, month])];
}

/** Worked out for the whole year each time, so one that is declared late catches up. */
function additionalOf({ deductions }: TaxFacts, { year, months }: YearSoFar): Return['additional'] {
  const kinds = DEDUCTION_KINDS.filter((kind) => deductions.some((one) => one.kind === kind));
  const sums = kinds.map((kind) => {
    const amounts = deductions
      .filter((one) => one.kind === kind)
      .flatMap(({ amount, fromMonth, toMonth }) =>
        months
          .map((month) => monthOf(year, month))
          .filter((month) => fromMonth <= month && month <= (toMonth || '9999'))
          .map(() => amount),
      );
    return [kind, sumOf(amounts)] as const;
  });
  return Object.fromEntries(sums.filter(([, sum]) => !isZero(sum)));
}

function bonusLine(table: TaxTable, bonus: string): Line {
  const { rate, quickDeduction } = bonusRow(table, bonus);
  const amount = taxOnBonusApart(table, bonus);
  return {
    key: 'bonusTax',
    name: { zh: '年终奖个税', en: 'Tax on the annual bonus' },
    type: 'deduction',
    amount,
    steps: [
      ['twelfth', `${shown(bonus)} ÷ 12 ${Fraction.of(bonus).over(Fraction.of(12)).asResult()}`],
      ['arithmetic', `${shown(bonus)} × ${rate}% − ${shown(quickDeduction)} = ${shown(amount)}`],
    ],
  };
}

/** STA announcements 2018 No. 61, and 2020 Nos. 13 and 19. */
export function taxLines(
  facts: TaxFacts,
  now: Taxed,
): { lines: Line[]; year: YearSoFar; filed: Return } {
  const { table, payMonth, rule, opening } = facts;
  const before = facts.before?.year === yearOf(payMonth) ? facts.before : undefined;
  const added = (key: keyof Taxed): string => sumOf([before?.[key] ?? '0', now[key]]);
  const wasLow = facts.before?.year === yearOf(payMonth) - 1 && facts.before.earnsWhole;
  const year: YearSoFar = {
    ...{ income: added('income'), contributions: added('contributions') },
    ...{ other: added('other'), bonus: added('bonus') },
    year: yearOf(payMonth),
    tax: before?.tax ?? '0.00',
    months: monthsCounted(facts, before?.months ?? []),
    isWhole: before?.isWhole ?? (wasLow && numberOfMonth(payMonth) === 1),
    earnsWhole: false,
  };

  const counted = [
    ...monthsFrom(opening?.firstMonth ?? 1, opening?.lastMonth ?? 0),
    ...year.months,
  ];
  const isWhole = rule === 'whole' || (rule === 'auto' && year.isWhole);
  const early = rule === 'fromJanuary' ? Math.min(...counted) - 1 : 0;
  const count = isWhole ? 12 : counted.length + early;
  const allowanceFor = (months: number): string =>
    decimalOf(scaled(table.allowance) * BigInt(months), 2);
  const withOpening = (key: 'income' | 'contributions' | 'tax' | 'bonus'): string =>
    sumOf([year[key], opening?.[key] ?? '0']);
  const [yearIncome, additional] = [withOpening('income'), additionalOf(facts, year)];
  const openingAdditional = opening?.additional ?? '0.00';
  const less = Object.entries({
    yearContributions: withOpening('contributions'),
    openingAdditional,
    ...additional,
    yearOther: year.other,
  }).filter(([, amount]) => !isZero(amount));
  const deducted = sumOf([allowanceFor(count), ...less.map(([, amount]) => amount)]);

  const soFar = taxSoFar(table, scaled(minus(yearIncome, deducted)), scaled(withOpening('tax')));
  const { taxable, rate, quickDeduction, due, withheld, tax } = soFar;
  const steps: Step[] = [
    ['taxMonth', payMonth],
    ['income', shown(now.income)],
    ['yearIncome', shown(yearIncome)],
    ['allowance', `${shown(table.allowance)} × ${count} = ${shown(allowanceFor(count))}`],
    ...less.map(([key, amount]): Step => [key, shown(amount)]),
    [
      'taxable',
      `${shown(yearIncome)} − ${shown(deducted)} ${isZero(taxable) ? '→' : '='} ${shown(taxable)}`,
    ],
    ['due', `${shown(taxable)} × ${rate}% − ${shown(quickDeduction)} = ${shown(due)}`],
    ['withheld', shown(withheld)],
    exceeds(withheld, due)
      ? ['noRefund', shown(minus(withheld, due))]
      : ['arithmetic', `${shown(due)} − ${shown(withheld)} = ${shown(tax)}`],
  ];
  const name = { zh: '个人所得税', en: 'Income tax' };
  const onBonus = exceeds(now.bonus, '0') ? [bonusLine(table, now.bonus)] : [];
  const isLow = !exceeds(sumOf([yearIncome, withOpening('bonus')]), allowanceFor(12));
  return {
    lines: [{ key: 'tax', name, type: 'deduction', amount: tax, steps }, ...onBonus],
    year: { ...year, tax: sumOf([year.tax, tax]), earnsWhole: counted.length === 12 && isLow },
    filed: {
      ...{ yearIncome, additional, openingAdditional, taxable, rate, withheld, tax },
      allowance: allowanceFor(count),
      bonusTax: onBonus[0]?.amount ?? '0.00',
    },
  };
}
