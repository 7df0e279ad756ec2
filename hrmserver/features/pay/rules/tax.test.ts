import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { contributionsOn, percentOf } from '@/lib/common/contributions';
import { decimalOf, scaled } from '@/lib/common/decimals';
import { sumOf } from '@/lib/common/money';
import { BEIJING, NATIONAL } from '../presets';
import { taxOnBonusApart, withhold } from './tax';

const USUAL = { startMonth: 1, firstWagesOfYear: false, wholeAllowance: false };
const wages = (count: number, ...[income, contributions, additional]: number[]) =>
  Array(count).fill({
    income: `${income}`,
    contributions: `${contributions}`,
    additional: `${additional}`,
  });
const taxes = (months: any[], year = {}) =>
  withhold(NATIONAL, { ...USUAL, ...year }, months).map(({ tax }) => Number(tax));

test.each([
  [
    'a high wage',
    wages(12, 30_000, 4500, 2000),
    {},
    [555, 625, 1850, 1850, 1850, 1850, 1850, 2250, 3700, 3700, 3700, 3700],
  ],
  ['a low wage', wages(12, 10_000, 1500, 1000), {}, Array(12).fill(75)],
  ['a wage that passes 36,000 in April', wages(4, 20_000, 4500, 0), {}, [315, 315, 315, 735]],
  [
    'a July joiner',
    wages(6, 20_000, 3000, 0),
    { startMonth: 7 },
    [360, 360, 360, 1200, 1200, 1200],
  ],
  [
    "a July joiner's first wages of the year",
    wages(6, 20_000, 3000, 0),
    { startMonth: 7, firstWagesOfYear: true },
    [0, 0, 180, 360, 360, 780],
  ],
  [
    '60,000 deducted at once',
    wages(9, 10_000, 2000, 0),
    { wholeAllowance: true },
    [0, 0, 0, 0, 0, 0, 0, 120, 240],
  ],
  [
    'a month that comes out negative',
    [...wages(1, 25_000, 0, 0), ...wages(1, 1000, 0, 0), ...wages(1, 15_000, 0, 0)],
    {},
    [600, 0, 180],
  ],
])('withholding from %s', (_, months, year, expected) =>
  expect(taxes(months, year)).toEqual(expected),
);

test("the quick deductions that follow from the bands are the law's", () => {
  const quickAt = (taxable: number) =>
    withhold(NATIONAL, USUAL, wages(1, taxable + 5000, 0, 0))[0]!.quickDeduction;
  expect(
    [36_000, 144_000, 300_000, 420_000, 660_000, 960_000, 960_001].map(quickAt).map(Number),
  ).toEqual([0, 2520, 16_920, 31_920, 52_920, 85_920, 181_920]);
});

test.each([
  ['36000', '1080.00'],
  ['36000.01', '3390.00'],
  ['36001', '3390.10'],
  ['100000', '9790.00'],
  ['144000', '14190.00'],
  ['144001', '27390.20'],
])('a bonus of %s, taxed apart, pays %s', (bonus, tax) =>
  expect(taxOnBonusApart(NATIONAL, bonus)).toBe(tax),
);

test("a year's withholding is the highest tax that was due at any month's end, taken slice by slice", () => {
  const yuan = (most: number) =>
    fc.bigInt(0n, BigInt(most * 100)).map((fen) => decimalOf(fen * 100n, 2));
  const month = fc.record({
    income: yuan(200_000),
    contributions: yuan(9000),
    additional: yuan(8000),
  });
  fc.assert(
    fc.property(fc.array(month, { minLength: 1, maxLength: 12 }), (months) => {
      let [taxable, highest] = [0n, 0n];
      for (const { income, contributions, additional } of months) {
        taxable += scaled(income) - scaled(contributions) - scaled(additional) - scaled('5000');
        let due = 0n;
        for (const [at, { above, rate }] of NATIONAL.bands.entries()) {
          const next = NATIONAL.bands[at + 1];
          const top = next && taxable > scaled(next.above) ? scaled(next.above) : taxable;
          if (top > scaled(above)) due += (top - scaled(above)) * BigInt(rate);
        }
        if (due > highest) highest = due;
      }
      const list = withhold(NATIONAL, USUAL, months);
      expect(scaled(sumOf(list.map(({ tax }) => tax)))).toBe(((highest + 5000n) / 10_000n) * 100n);
      expect(list.map(({ net, tax }, at) => sumOf([net, tax, months[at]!.contributions]))).toEqual(
        months.map(({ income }) => income),
      );
    }),
    { seed: 11 },
  );
});

test.each([
  ['5000', ['581.60', '148.40', '36.35', '0.00', '600.00']],
  ['20000', ['1600.00', '403.00', '100.00', '0.00', '2400.00']],
  ['50000', ['2907.84', '729.96', '181.74', '0.00', '4362.00']],
])("Beijing's contributions on %s", (wage, own) =>
  expect(contributionsOn(wage, BEIJING).map((line) => line.own)).toEqual(own),
);

test('each way of rounding is exact at its edge', () => {
  const of = (amount: string, rounding: any) =>
    decimalOf(percentOf(scaled(amount), scaled('0.5'), rounding), 2);
  expect([
    of('201', 'fen'),
    of('200.99', 'fen'),
    of('200', 'jiaoUp'),
    of('200.01', 'jiaoUp'),
    of('300', 'yuan'),
    of('299.99', 'yuan'),
  ]).toEqual(['1.01', '1.00', '1.00', '1.10', '2.00', '1.00']);
});
