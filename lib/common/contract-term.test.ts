import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { lastDayOf, longestProbation } from './contract-term';
import { countDays, dayAfter } from './days';

test.each([
  ['2026-01-01', 36, '2028-12-31'],
  ['2026-03-17', 1, '2026-04-16'],
  ['2026-01-28', 1, '2026-02-27'],
  ['2026-01-31', 1, '2026-02-28'],
  ['2028-02-29', 12, '2029-02-28'],
])('a term from %s of %d months ends on %s', (start, months, last) => {
  expect(lastDayOf(start, months)).toBe(last);
});

test('a term has 28 to 31 days for each of its months', () => {
  const terms = fc.tuple(fc.integer({ min: 0, max: 3000 }), fc.integer({ min: 1, max: 120 }));
  fc.assert(
    fc.property(terms, ([steps, months]) => {
      const start = dayAfter('2024-01-01', steps);
      const days = countDays(start, lastDayOf(start, months));
      return days >= 28 * months && days <= 31 * months;
    }),
    { seed: 1 },
  );
});

test.each([
  ['2026-03-30', 0],
  ['2026-03-31', 1],
  ['2026-12-30', 1],
  ['2026-12-31', 2],
  ['2028-12-30', 2],
  ['2028-12-31', 6],
  ['', 6],
])('a contract from 2026-01-01 to "%s" allows %d months of probation', (end, months) => {
  expect(longestProbation('2026-01-01', end)).toBe(months);
});
