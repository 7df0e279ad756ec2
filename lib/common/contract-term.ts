import { dayAfter } from './days';
import { endsOfMonth, monthAfter } from './months';

/** The last day of a term of whole months. Where that month has no matching day, it is its last. */
export function lastDayOf(start: string, months: number): string {
  const month = monthAfter(start.slice(0, 7), months);
  const [, last] = endsOfMonth(month);
  const sameDay = `${month}${start.slice(7)}`;
  return sameDay > last ? last : dayAfter(sameDay, -1);
}

/** In months, by the Labour Contract Law, art. 19. Both days count, and an `end` of '' is open. */
export function longestProbation(start: string, end: string): number {
  const lasts = (months: number): boolean => end === '' || end >= lastDayOf(start, months);
  if (lasts(36)) return 6;
  if (lasts(12)) return 2;
  return lasts(3) ? 1 : 0;
}
