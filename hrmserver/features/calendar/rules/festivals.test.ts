import { expect, test } from '@jest/globals';
import { festivalDays, festivalsOf } from './festivals';

/**
 * Spring Festival, Lantern, Qingming, Dragon Boat, Qixi and Mid-Autumn are from the Hong Kong
 * Observatory's Gregorian-lunar conversion tables. Last is the fourth Thursday of November.
 */
const DATES = {
  2025: '01-29 02-12 04-04 05-31 08-29 10-06 11-27',
  2026: '02-17 03-03 04-05 06-19 08-19 09-25 11-26',
  2027: '02-06 02-20 04-05 06-09 08-08 09-15 11-25',
  2028: '01-26 02-09 04-04 05-28 08-26 10-03 11-23',
  2029: '02-13 02-27 04-04 06-16 08-16 09-22 11-22',
};

test.each(Object.entries(DATES))('the festivals of %s', (year, dates) => {
  const [springFestival, lantern, qingming, dragonBoat, qixi, midAutumn, thanksgiving] = dates
    .split(' ')
    .map((day) => `${year}-${day}`);
  expect(festivalDays(Number(year))).toEqual({
    springFestival,
    lantern,
    qingming,
    dragonBoat,
    qixi,
    midAutumn,
    thanksgiving,
    newYear: `${year}-01-01`,
    valentine: `${year}-02-14`,
    labourDay: `${year}-05-01`,
    nationalDay: `${year}-10-01`,
    christmas: `${year}-12-25`,
  });
});

test('two festivals can share a day', () => {
  const on = (year: number, day: string) =>
    festivalsOf(year)
      .filter(({ date }) => date === `${year}-${day}`)
      .map(({ key }) => key);
  expect(on(2031, '10-01')).toEqual(['midAutumn', 'nationalDay']);
  expect(on(2033, '02-14')).toEqual(['lantern', 'valentine']);
  expect(on(2030, '02-03')).toEqual(['springFestival']);
});
