import { dayAfter } from '@/lib/common/days';

/** A room and a time, as a form holds them. The times are `HH:mm`, and an end of 00:00 is midnight. */
export interface Slot {
  roomId: string;
  day: string;
  startTime: string;
  endTime: string;
}

export function timesOf({ day, startTime, endTime }: Omit<Slot, 'roomId'>): {
  startTime: string;
  endTime: string;
} {
  const endDay = endTime === '00:00' && day ? dayAfter(day, 1) : day;
  return { startTime: `${day} ${startTime}:00`, endTime: `${endDay} ${endTime}:00` };
}

export const minutesOf = (clock: string): number =>
  Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3, 5));

export const clockOf = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

export const slotFrom = (roomId: string, day: string, start: number, end: number): Slot => ({
  roomId,
  day,
  startTime: clockOf(start),
  endTime: clockOf(end % 1440),
});

/** The next half hour today, or the start of the working day on any other. */
export function firstMinute(day: string, now: string): number {
  const next = Math.ceil(minutesOf(now.slice(11)) / 30) * 30;
  return day === now.slice(0, 10) ? Math.min(Math.max(next, 9 * 60), 23 * 60) : 9 * 60;
}
