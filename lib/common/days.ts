// Days are `yyyy-MM-dd` on the company's calendar. UTC only serves for the arithmetic.

const DAY_MS = 86_400_000;

export function dayAfter(day: string, steps: number): string {
  return new Date(Date.parse(day) + steps * DAY_MS).toISOString().slice(0, 10);
}

/** Both ends count. */
export function daysFrom(first: string, last: string): string[] {
  return Array.from({ length: countDays(first, last) }, (_, steps) => dayAfter(first, steps));
}

/** Monday is 0. */
export function weekdayOf(day: string): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function isWeekend(day: string): boolean {
  return weekdayOf(day) >= 5;
}

/** It may be no real day, such as 30 February. */
export function dayOf(year: number, month: number, date: number): string {
  return `${year}-${String(month).padStart(2, '0')}-${String(date).padStart(2, '0')}`;
}

/** Both ends count; 0 if the last is before the first. */
export function countDays(first: string, last: string): number {
  return Math.max(0, (Date.parse(last) - Date.parse(first)) / DAY_MS + 1);
}

/** The anniversary of 29 February is 1 March in a common year. */
export function yearsAfter(day: string, years: number): string {
  const date = new Date(day);
  date.setUTCFullYear(date.getUTCFullYear() + years);
  return date.toISOString().slice(0, 10);
}
