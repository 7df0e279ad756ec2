import { useState, type ReactNode } from 'react';
import { formatDay } from '@/lib/common/company-time';
import { usePortal } from './portal';

/** Leaves out what goes without saying: today's date, this year, the seconds. */
export function shortTime(time: string, today: string): string {
  if (!/^\d{4}-\d\d-\d\d \d\d:\d\d/.test(time)) return time;
  if (time.startsWith(today)) return time.slice(11, 16);
  return time.startsWith(today.slice(0, 4)) ? time.slice(5, 16) : time.slice(0, 10);
}

/** A time on the company's clock, short in a list and whole in its tooltip. */
export function Time({ value }: { value: string | null }): ReactNode {
  const { timeZone } = usePortal();
  const [today] = useState(() => formatDay(new Date(), timeZone));
  if (!value) return null;
  return (
    <time title={value} style={{ fontVariantNumeric: 'tabular-nums', whiteSpace: 'nowrap' }}>
      {shortTime(value, today)}
    </time>
  );
}
