import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dayAfter, daysFrom } from '@/lib/common/days';
import { numberAfter } from '@/lib/common/number-after';
import { isOpenEndedDue, overlaps, type Span } from './rules';

const span = (startDate: string, lastDay: string | null): Span => ({
  kind: 'labour',
  startDate,
  lastDay,
});

test('two terms overlap exactly when some day is in both', () => {
  const term = fc
    .tuple(fc.nat(20), fc.option(fc.nat(10)))
    .map(([from, days]) =>
      span(
        dayAfter('2028-02-20', from),
        days === null ? null : dayAfter('2028-02-20', from + days),
      ),
    );
  const daysOf = ({ startDate, lastDay }: Span) => daysFrom(startDate, lastDay ?? '2028-04-30');
  fc.assert(
    fc.property(term, term, (one, other) => {
      expect(overlaps(one, other)).toBe(daysOf(one).some((day) => daysOf(other).includes(day)));
    }),
    { seed: 9 },
  );
});

test('an open-ended contract is due after two fixed terms of this employment, or ten years', () => {
  const served = [span('2020-01-01', '2022-12-31'), span('2023-01-01', '2025-12-31')];
  expect(isOpenEndedDue('2026-01-01', '2020-01-01', served)).toBe(true);
  expect(isOpenEndedDue('2026-01-01', '2023-01-01', served)).toBe(false);
  expect(isOpenEndedDue('2026-01-01', '2016-01-01', [])).toBe(true);
  expect(isOpenEndedDue('2026-01-01', '2016-01-02', [])).toBe(false);
});

test.each([
  ['HT-2027-0009', 'HT-2027-0010'],
  ['A99', 'A100'],
  ['20270000000000000099', '20270000000000000100'],
])('%s is followed by %s', (number, next) => expect(numberAfter(number)).toBe(next));
