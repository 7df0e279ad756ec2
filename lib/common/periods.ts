import { endsOfMonth, monthAfter } from './months';

// A period is a year, `2026`, or a quarter, `2026-Q3`.

export const PERIOD = /^2[01]\d\d(-Q[1-4])?$/;

export const quarterOf = (day: string): string =>
  `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`;

export function spanOfPeriod(period: string): [first: string, last: string] {
  const january = `${period.slice(0, 4)}-01`;
  const [from, months] = period.length > 4 ? [(Number(period.slice(6)) - 1) * 3, 3] : [0, 12];
  return [
    `${monthAfter(january, from)}-01`,
    endsOfMonth(monthAfter(january, from + months - 1))[1],
  ];
}

export const quarterAfter = (quarter: string, steps: number): string =>
  quarterOf(monthAfter(spanOfPeriod(quarter)[0].slice(0, 7), steps * 3));
