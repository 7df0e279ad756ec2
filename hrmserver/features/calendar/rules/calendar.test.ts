import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dayAfter, daysFrom } from '@/lib/common/days';
import { OFFICIAL_YEARS } from '../official-years';
import { NOTICE_2026 } from '../testing/notice';
import { readYear } from './read-year';
import { specialDaysOf, statutoryDays, workdaysAmong } from './special-days';

const official = OFFICIAL_YEARS.flatMap(({ year, days }) => specialDaysOf(year, days));
const count = (from: string, to: string) => workdaysAmong(daysFrom(from, to), official).length;

test.each([
  [2025, '19 19 21 22 19 20 23 21 23 18 20 23'],
  [2026, '21 16 22 21 19 21 23 21 22 18 21 23'],
  [2027, '21 15 23 21 19 21 22 22 22 17 22 23'],
])('the workdays in each month of %i, and its 13 statutory days', (year, expected) => {
  const workdays = workdaysAmong(daysFrom(`${year}-01-01`, `${year}-12-31`), official);
  const byMonth = Array.from(
    { length: 12 },
    (_, at) => workdays.filter((day) => Number(day.slice(5, 7)) === at + 1).length,
  );
  expect(byMonth.join(' ')).toBe(expected);
  expect(
    official.filter(({ date, kind }) => kind === 'statutory' && date.startsWith(`${year}`)),
  ).toHaveLength(13);
});

test('the lunar days are right in the years that trip other calendars', () => {
  expect(statutoryDays(2027)).toEqual(
    expect.arrayContaining(['2027-02-05', '2027-02-08', '2027-04-05']),
  );
  expect(statutoryDays(2028)).toContain('2028-05-28');
  expect(statutoryDays(2030)).not.toContain('2030-02-01');
});

test('workdays add up however a period is cut', () => {
  fc.assert(
    fc.property(fc.nat(360), fc.nat(360), fc.nat(360), (start, one, other) => {
      const from = dayAfter('2025-01-01', start);
      const [cut, to] = [dayAfter(from, one), dayAfter(from, one + other + 1)];
      return count(from, cut) + count(dayAfter(cut, 1), to) === count(from, to);
    }),
    { seed: 1 },
  );
});

test.each([
  ['as published', NOTICE_2026],
  ['on one line', NOTICE_2026.replaceAll('\n', '')],
  [
    'copied from a PDF',
    NOTICE_2026.normalize('NFKC').replace(/\d+/g, ' $& ').replace(/.{30}/g, '$&\r\n'),
  ],
  ['as JSON', JSON.stringify({ year: 2026, days: OFFICIAL_YEARS[1]!.days })],
])('a notice %s gives the official days', (_, text) => {
  expect(specialDaysOf(2026, readYear(text, 2026).days)).toEqual(
    official.filter(({ date }) => date.startsWith('2026')),
  );
});

test('a New Year holiday may begin in December', () => {
  const text = NOTICE_2026.replace(
    /1月1日.*?共3天/,
    '2025年12月31日（周三）至2026年1月3日放假，共4天',
  );
  expect(readYear(text, 2026).days[0]).toEqual({
    date: '2025-12-31',
    name: '元旦',
    isOffDay: true,
  });
});

test.each([
  [NOTICE_2026, 2028, 'does not fit 2028'],
  [NOTICE_2026.replace('共9天', '共8天'), 2026, '春节: 9 days off'],
  [NOTICE_2026.split('七、国庆')[0]!, 2026, '2026-10-01 is missing'],
  ['明年放假', 2026, 'No holidays'],
  ['{"days":[]}', 2026, 'No holidays'],
  ['{"days":', 2026, 'not valid JSON'],
  [
    '{"days":[{"name":"a","date":"1/2/2026","isOffDay":true}]}',
    2026,
    'days.0.date: Must be a real date',
  ],
])('a faulty notice (%#) is refused with the cause', (text, year, cause) => {
  expect(() => readYear(text, year)).toThrow(cause);
});
