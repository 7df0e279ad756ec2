import { TZDate, tzOffset } from '@date-fns/tz';

/** `yyyy-MM-dd HH:mm:ss` on the company's wall clock, whatever this machine's zone is. */
export function formatTime(instant: Date, timeZone: string): string {
  // Every row of a list comes here, and a TZDate would look the offset up several times.
  const wallClock = new Date(instant.getTime() + Math.round(tzOffset(timeZone, instant) * 60_000));
  return wallClock.toISOString().slice(0, -5).replace('T', ' ');
}

/** Reads `yyyy-MM-dd HH:mm:ss`, or `yyyy-MM-dd` as that day's first moment. */
export function parseTime(text: string, timeZone: string): Date {
  const [year = NaN, month = 1, day = 1, hour = 0, minute = 0, second = 0] = text
    .split(/[- :]/)
    .map(Number);
  return new Date(new TZDate(year, month - 1, day, hour, minute, second, timeZone).getTime());
}

/** The first moment after a period that ends with this day, or with this second. */
export function momentAfter(text: string, timeZone: string): Date {
  const lastSecond = text.length === 10 ? `${text} 23:59:59` : text;
  return new Date(parseTime(lastSecond, timeZone).getTime() + 1000);
}
