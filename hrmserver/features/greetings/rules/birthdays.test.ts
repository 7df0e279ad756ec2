import { expect, test } from '@jest/globals';
import { dayAfter, daysFrom } from '@/lib/common/days';
import { birthdayKey } from '../../organisation/public';
import { birthdaysOn } from './birthdays';

const keptOn = (year: number, ...birthday: Parameters<typeof birthdayKey>) =>
  daysFrom(`${year}-01-01`, `${year}-12-31`).filter((day) =>
    birthdaysOn(day).includes(birthdayKey(...birthday)),
  );

test('29 February is kept on the 28th in other years', () => {
  expect(keptOn(2027, 'solar', 2, 29)).toEqual(['2027-02-28']);
  expect(keptOn(2028, 'solar', 2, 29)).toEqual(['2028-02-29']);
});

// The lunar dates are the Hong Kong Observatory's.
test('a lunar 30th is kept on the last day of a short month, and nothing in a leap month', () => {
  expect(keptOn(2026, 'lunar', 2, 30)).toEqual(['2026-04-16']);
  expect(keptOn(2025, 'lunar', 6, 10)).toEqual(['2025-07-04']);
  expect(keptOn(2027, 'lunar', 11, 30)).toEqual(['2027-01-07', '2027-12-27']);
});

test.each([
  ['2025-01-29', '2026-02-17'],
  ['2026-02-17', '2027-02-06'],
  ['2028-01-26', '2029-02-13'],
])('each of the 360 lunar birthdays comes once in the lunar year from %s', (first, next) => {
  const keys = daysFrom(first, dayAfter(next, -1))
    .flatMap(birthdaysOn)
    .filter((key) => key > birthdayKey('solar', 12, 31));
  expect(keys).toHaveLength(360);
  expect(new Set(keys).size).toBe(360);
});
