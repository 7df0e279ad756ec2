import { useMemo, useSyncExternalStore, type ReactNode } from 'react';
import { usePortal } from './portal';

const MINUTE_MS = 60_000;

const currentMinute = (): number => Math.floor(Date.now() / MINUTE_MS);

function everyMinute(listener: () => void): () => void {
  const timer = setInterval(listener, MINUTE_MS);
  return () => clearInterval(timer);
}

/** The company's clock, to the minute. It moves, since a tab may stay open overnight. */
export function useCompanyTime(): string {
  const { timeZone } = usePortal();
  const minute = useSyncExternalStore(everyMinute, currentMinute, currentMinute);
  // Swedish writes `yyyy-MM-dd HH:mm:ss`, which spares every list a date library.
  return useMemo(
    () => new Date(minute * MINUTE_MS).toLocaleString('sv-SE', { timeZone }),
    [minute, timeZone],
  );
}

/** Leaves out what goes without saying: today's date, this year, the seconds. */
export function shortTime(time: string, today: string): string {
  if (!/^\d{4}-\d\d-\d\d \d\d:\d\d/.test(time)) return time;
  if (time.startsWith(today)) return time.slice(11, 16);
  return time.startsWith(today.slice(0, 4)) ? time.slice(5, 16) : time.slice(0, 10);
}

/** A time on the company's clock, short in a list and whole in its tooltip. */
export function Time({ value }: { value: string | null }): ReactNode {
  const today = useCompanyTime().slice(0, 10);
  if (!value) return null;
  return (
    <time title={value} style={{ fontVariantNumeric: 'tabular-nums', whiteSpace: 'nowrap' }}>
      {shortTime(value, today)}
    </time>
  );
}
