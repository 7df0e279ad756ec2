import { decimalOf, scaled } from '@/lib/common/decimals';

export interface TaxTable {
  allowance: string;
  /** In rising order, from 0. An amount that equals a band's `above` is in the band before. */
  bands: { above: string; rate: string }[];
}

const [FEN, HUNDRED] = [scaled('0.01'), scaled('100')];

/** A product of an amount and a percentage, both as `scaled` gives them, rounded half up to the fen. */
const inFen = (product: bigint, divisor = 1n): bigint => {
  const fen = FEN * HUNDRED * divisor;
  return ((product + fen / 2n) / fen) * FEN;
};

/** The quick deduction follows from the bands, so it can't disagree with them. It is an unrounded product. */
function bandOf({ bands }: TaxTable, taxable: bigint): { rate: bigint; quick: bigint } {
  let [rate, quick] = [0n, 0n];
  for (const [at, band] of bands.entries()) {
    if (at > 0 && taxable <= scaled(band.above)) break;
    quick += scaled(band.above) * (scaled(band.rate) - rate);
    rate = scaled(band.rate);
  }
  return { rate, quick };
}

export type Wages = Record<'income' | 'contributions' | 'additional', string>;

export interface TaxYear {
  startMonth: number;
  firstWagesOfYear: boolean;
  wholeAllowance: boolean;
}

/** STA announcements 2018 No. 61 art. 6, 2020 No. 13 and 2020 No. 19, in that order. */
function monthsAllowed(
  { startMonth, firstWagesOfYear, wholeAllowance }: TaxYear,
  month: number,
): number {
  if (wholeAllowance) return 12;
  return firstWagesOfYear ? month : month - startMonth + 1;
}

export interface Withholding extends Record<
  'taxable' | 'rate' | 'quickDeduction' | 'withheld' | 'tax' | 'net',
  string
> {
  month: number;
}

export interface TaxSoFar extends Omit<Withholding, 'month' | 'net'> {
  /** For the year so far. */
  due: string;
}

/**
 * Cumulative withholding. `left` is the year's income so far, less all that is deducted. A month that
 * comes out below zero withholds nothing, and refunds nothing.
 */
export function taxSoFar(table: TaxTable, left: bigint, withheld: bigint): TaxSoFar {
  const taxable = left > 0n ? left : 0n;
  const { rate, quick } = bandOf(table, taxable);
  const due = inFen(taxable * rate - quick);
  return {
    taxable: decimalOf(taxable, 2),
    rate: decimalOf(rate),
    quickDeduction: decimalOf(inFen(quick), 2),
    due: decimalOf(due, 2),
    withheld: decimalOf(withheld, 2),
    tax: decimalOf(due > withheld ? due - withheld : 0n, 2),
  };
}

export function withhold(table: TaxTable, year: TaxYear, months: Wages[]): Withholding[] {
  let [earned, withheld] = [0n, 0n];
  return months.map(({ income, contributions, additional }, at) => {
    const month = year.startMonth + at;
    earned += scaled(income) - scaled(contributions) - scaled(additional);
    const left = earned - scaled(table.allowance) * BigInt(monthsAllowed(year, month));
    const soFar = taxSoFar(table, left, withheld);
    withheld += scaled(soFar.tax);
    const net = decimalOf(scaled(income) - scaled(contributions) - scaled(soFar.tax), 2);
    return { ...soFar, month, net };
  });
}

/**
 * MOF and STA announcement 2023 No. 30: a twelfth of the bonus picks the row of the monthly table, which is
 * the yearly one divided by twelve. Its quick deduction is taken once, so the jumps between rows are real.
 */
export function taxOnBonusApart(table: TaxTable, bonus: string): string {
  const { rate, quick } = bandOf(table, scaled(bonus));
  return decimalOf(inFen(scaled(bonus) * rate * 12n - quick, 12n), 2);
}

/** The row of the monthly table that a bonus falls in. */
export function bonusRow(
  table: TaxTable,
  bonus: string,
): Record<'rate' | 'quickDeduction', string> {
  const { rate, quick } = bandOf(table, scaled(bonus));
  return { rate: decimalOf(rate), quickDeduction: decimalOf(inFen(quick, 12n), 2) };
}
