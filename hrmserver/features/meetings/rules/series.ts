import { countDays, dayAfter, daysFrom } from '@/lib/common/days';
import { endsOfMonth, monthAfter } from '@/lib/common/months';
import type { Repeat } from '@/lib/contract/meeting-words';

export interface Rule {
  repeat: Repeat;
  firstDay: string;
  lastDay: string;
}

const STEP_DAYS = { workdays: 1, weekly: 7, fortnightly: 14 };

/** Every day that the rule gives, days off among them. In a month too short for it, its last day. */
export function ruleDays({ repeat, firstDay, lastDay }: Rule): string[] {
  if (repeat === 'none') return [firstDay];
  if (repeat !== 'monthly')
    return daysFrom(firstDay, lastDay).filter((_, at) => at % STEP_DAYS[repeat] === 0);
  const days: string[] = [];
  for (let steps = 0; ; steps++) {
    const month = monthAfter(firstDay.slice(0, 7), steps);
    const [same, [, last]] = [`${month}${firstDay.slice(7)}`, endsOfMonth(month)];
    const day = same > last ? last : same;
    if (day > lastDay) return days;
    days.push(day);
  }
}

/** The same days, as RFC 5545 writes them. */
export function recurrenceRule(rule: Rule): string {
  const count = `COUNT=${ruleDays(rule).length}`;
  if (rule.repeat === 'workdays') return `FREQ=DAILY;${count}`;
  if (rule.repeat !== 'monthly')
    return `FREQ=WEEKLY;INTERVAL=${rule.repeat === 'weekly' ? 1 : 2};${count}`;
  const date = Number(rule.firstDay.slice(8));
  if (date <= 28) return `FREQ=MONTHLY;BYMONTHDAY=${date};${count}`;
  if (date === 31) return `FREQ=MONTHLY;BYMONTHDAY=-1;${count}`;
  return `FREQ=MONTHLY;BYMONTHDAY=${date === 29 ? '28,29' : '28,29,30'};BYSETPOS=-1;${count}`;
}

/** Times are `yyyy-MM-dd HH:mm:ss` on the company's clock. */
export interface Span {
  startTime: string;
  endTime: string;
}

export const dayOfSpan = ({ startTime }: Span): string => startTime.slice(0, 10);

/** Below 0 if `to` is the earlier. */
export const daysBetween = (from: string, to: string): number =>
  from <= to ? countDays(from, to) - 1 : 1 - countDays(to, from);

/** The same hours on another day. */
export function onDay(span: Span, day: string): Span {
  const steps = daysBetween(dayOfSpan(span), day);
  const moved = (time: string): string => dayAfter(time.slice(0, 10), steps) + time.slice(10);
  return { startTime: moved(span.startTime), endTime: moved(span.endTime) };
}
