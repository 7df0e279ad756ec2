import { daysFrom } from '@/lib/common/days';
import type { Locale } from '@/lib/common/locale';
import { HALVES, type Half, type Period } from '@/lib/contract/leave';

export interface HalfDay {
  day: string;
  half: Half;
}

/** Text that sorts in the order of time. */
export const momentOf = ({ day, half }: HalfDay): string => `${day} ${half}`;

export function halfDaysOf({ firstDay, firstHalf, lastDay, lastHalf }: Period): HalfDay[] {
  const first = momentOf({ day: firstDay, half: firstHalf });
  const last = momentOf({ day: lastDay, half: lastHalf });
  return daysFrom(firstDay, lastDay)
    .flatMap((day) => HALVES.map((half) => ({ day, half })))
    .filter((one) => momentOf(one) >= first && momentOf(one) <= last);
}

const HALF_NAMES = { am: { zh: '上午', en: 'AM' }, pm: { zh: '下午', en: 'PM' } };

export const wordHalfDay = ({ day, half }: HalfDay, locale: Locale): string =>
  `${day} ${HALF_NAMES[half][locale]}`;
