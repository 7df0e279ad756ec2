import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { LANGUAGE_TAGS } from '@/lib/client/i18n';
import type { Locale } from '@/lib/common/locale';
import { MEETING_STATE_NAMES, type MeetingState } from '@/lib/contract/meeting-words';

/** What a meeting allows changes with the clock, of which no event tells. */
export const POLL_MS = 30_000;

const TONES: Partial<Record<MeetingState, Tone>> = {
  pending: 'warning',
  confirmed: 'primary',
  running: 'success',
  rejected: 'error',
};

export function StateTag({ state }: { state: MeetingState }): ReactNode {
  return <Tag tone={TONES[state]}>{MEETING_STATE_NAMES[state][useLocale().locale]}</Tag>;
}

interface Times {
  startTime: string;
  endTime: string;
}

export function hoursOf({ startTime, endTime }: Times): string {
  const isSameDay = startTime.slice(0, 10) === endTime.slice(0, 10);
  return `${startTime.slice(11, 16)}–${isSameDay ? endTime.slice(11, 16) : '24:00'}`;
}

export const weekdayName = (day: string, locale: Locale): string =>
  new Date(day.slice(0, 10)).toLocaleDateString(LANGUAGE_TAGS[locale], {
    weekday: 'short',
    timeZone: 'UTC',
  });

export function whenOf(times: Times, locale: Locale): string {
  const { startTime, endTime } = times;
  const lastsDays =
    Date.parse(endTime.slice(0, 10)) - Date.parse(startTime.slice(0, 10)) > 86_400_000;
  if (lastsDays) return `${startTime.slice(0, 16)} – ${endTime.slice(0, 16)}`;
  return `${startTime.slice(0, 10)} ${weekdayName(startTime, locale)} ${hoursOf(times)}`;
}
