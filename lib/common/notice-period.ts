import { dayAfter } from './days';
import type { Text } from './locale';

export interface Notice {
  noticeDays: number;
  /** The first last day that gives it in full. */
  noticeEnds: string;
}

/** Labour Contract Law art. 37. The day on which it is given does not count (Civil Code art. 201). */
export function noticeOf(employmentType: string | undefined, givenOn: string): Notice {
  const noticeDays = employmentType === 'probation' ? 3 : 30;
  return { noticeDays, noticeEnds: dayAfter(givenOn, noticeDays) };
}

export function warningOf({ noticeDays, noticeEnds }: Notice, lastDay: string): Text | null {
  if (lastDay >= noticeEnds) return null;
  return {
    zh: `辞职应提前 ${noticeDays} 天通知，通知期到 ${noticeEnds} 才满`,
    en: `A resignation needs ${noticeDays} days' notice, which would run to ${noticeEnds}`,
  };
}
