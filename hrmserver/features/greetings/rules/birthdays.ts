import { dayAfter } from '@/lib/common/days';
import { lunarDateOf } from '../../calendar/public';
import { birthdayKey } from '../../organisation/public';

/**
 * The birthdays that are kept on a day. By custom, 29 February is kept on the 28th in other years,
 * a lunar 30th on the 29th of a short month, and no birthday in a leap month.
 */
export function birthdaysOn(day: string): number[] {
  const keys = [birthdayKey('solar', Number(day.slice(5, 7)), Number(day.slice(8)))];
  if (day.endsWith('-02-28') && dayAfter(day, 1).endsWith('-03-01')) {
    keys.push(birthdayKey('solar', 2, 29));
  }
  const lunar = lunarDateOf(day);
  if (lunar.isLeapMonth) return keys;
  keys.push(birthdayKey('lunar', lunar.month, lunar.day));
  if (lunar.day === 29 && lunar.daysInMonth === 29)
    keys.push(birthdayKey('lunar', lunar.month, 30));
  return keys;
}
