import { dayAfter } from './days';

/** `yyyy-MM`, some months on or back. */
export function monthAfter(month: string, steps: number): string {
  const index = Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1 + steps;
  return `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, '0')}`;
}

export function endsOfMonth(month: string): [first: string, last: string] {
  return [`${month}-01`, dayAfter(`${monthAfter(month, 1)}-01`, -1)];
}
