// `Intl`'s Chinese calendar is a day out in 2027 and 2030, so the lunar dates come from tyme4ts.
import { LunarDay, SolarDay, SolarTerm } from 'tyme4ts';
import { dayAfter, dayOf, weekdayOf } from '@/lib/common/days';
import { FESTIVAL_KEYS, type Festival } from '@/lib/common/festivals';

const THURSDAY = 3;

const textOf = (day: SolarDay): string => dayOf(day.getYear(), day.getMonth(), day.getDay());

/** A lunar festival belongs to the ordinary month, never to its leap month. */
export function festivalDays(year: number): Record<Festival, string> {
  const lunar = (month: number, day: number): string =>
    textOf(LunarDay.fromYmd(year, month, day).getSolarDay());
  const november22 = `${year}-11-22`;
  return {
    newYear: `${year}-01-01`,
    springFestival: lunar(1, 1),
    lantern: lunar(1, 15),
    qingming: textOf(SolarTerm.fromName(year, '清明').getJulianDay().getSolarDay()),
    labourDay: `${year}-05-01`,
    dragonBoat: lunar(5, 5),
    midAutumn: lunar(8, 15),
    nationalDay: `${year}-10-01`,
    qixi: lunar(7, 7),
    valentine: `${year}-02-14`,
    christmas: `${year}-12-25`,
    // As in the United States: the fourth Thursday, which is the first from the 22nd on.
    thanksgiving: dayAfter(november22, (THURSDAY - weekdayOf(november22) + 7) % 7),
  };
}

export function festivalsOf(year: number): { key: Festival; date: string }[] {
  const days = festivalDays(year);
  return FESTIVAL_KEYS.map((key) => ({ key, date: days[key] })).sort((a, b) =>
    a.date.localeCompare(b.date),
  );
}

export interface LunarDate {
  month: number;
  day: number;
  isLeapMonth: boolean;
  /** 29 or 30. */
  daysInMonth: number;
}

export function lunarDateOf(date: string): LunarDate {
  const [year = NaN, month = NaN, day = NaN] = date.split('-').map(Number);
  const lunar = SolarDay.fromYmd(year, month, day).getLunarDay();
  const lunarMonth = lunar.getLunarMonth();
  return {
    month: lunarMonth.getMonth(),
    day: lunar.getDay(),
    isLeapMonth: lunarMonth.isLeap(),
    daysInMonth: lunarMonth.getDayCount(),
  };
}
