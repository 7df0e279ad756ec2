import type * as z from 'zod';
import { dayAfter, daysFrom, isWeekend } from '@/lib/common/days';
import type { specialDay } from '@/lib/contract/calendar';
import { festivalDays } from './festivals';

export type SpecialDay = z.output<typeof specialDay>;

/** A day as the State Council announces it. */
export interface AnnouncedDay {
  date: string;
  name: string;
  isOffDay: boolean;
}

/**
 * The days off by law, which earn triple pay: 全国年节及纪念日放假办法, art. 2. Its 2024 revision added
 * the lunar New Year's Eve and 2 May.
 */
export function statutoryDays(year: number): string[] {
  const { springFestival, qingming, dragonBoat, midAutumn } = festivalDays(year);
  return [
    ...['01-01', '05-01', '10-01', '10-02', '10-03'].map((day) => `${year}-${day}`),
    ...daysFrom(springFestival, dayAfter(springFestival, 2)),
    qingming,
    dragonBoat,
    midAutumn,
    ...(year >= 2025 ? [dayAfter(springFestival, -1), `${year}-05-02`] : []),
  ];
}

export function specialDaysOf(year: number, announced: AnnouncedDay[]): SpecialDay[] {
  const statutory = statutoryDays(year);
  const kindOf = ({ date, isOffDay }: AnnouncedDay): SpecialDay['kind'] => {
    if (!isOffDay) return 'work';
    return statutory.includes(date) ? 'statutory' : 'off';
  };
  const byDate = new Map(
    announced.map((day) => [day.date, { date: day.date, name: day.name, kind: kindOf(day) }]),
  );
  return [...byDate.values()].sort((a, b) => a.date.localeCompare(b.date));
}

export function workdaysAmong(days: string[], special: SpecialDay[]): string[] {
  const kinds = new Map(special.map(({ date, kind }) => [date, kind]));
  return days.filter((day) => (kinds.has(day) ? kinds.get(day) === 'work' : !isWeekend(day)));
}
