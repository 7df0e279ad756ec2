import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { BORDER, FOCUS_RING, tint, type Tone } from '@/components/ui/theme';
import { LANGUAGE_TAGS } from '@/lib/client/i18n';
import { weekdayOf } from '@/lib/common/days';
import { festivalCalled, FESTIVALS } from '@/lib/common/festivals';
import { GreetingType } from '@/lib/common/greeting-words';
import type { Read } from '@/lib/contract/call';
import type { plannedDay, plannedGreeting } from '@/lib/contract/greeting-plan';
import { useWords } from '../use-words';
import { calendarMessages } from './messages';

export type PlannedDay = Read<typeof plannedDay>;
type Planned = Read<typeof plannedGreeting>;

const MOST_NAMES = 3;
const MOST_GREETINGS = 4;

const TONES: Record<Planned['kind'], Tone> = {
  birthday: 'primary',
  festival: 'error',
  marriage: 'warning',
  birth: 'success',
};

const CELL = {
  display: 'flex',
  flexDirection: 'column',
  alignItems: 'stretch',
  justifyContent: 'flex-start',
  gap: 0.5,
  width: '100%',
  height: '100%',
  minHeight: { sm: 72 },
  p: 0.75,
  border: BORDER,
  borderRadius: 1,
  font: 'inherit',
  fontSize: 12,
  textAlign: 'start',
};

const OPENS = { '&:hover': { bgcolor: 'action.hover' }, '&:focus-visible': FOCUS_RING };

export function useDayName(): (date: string, parts: Intl.DateTimeFormatOptions) => string {
  const { locale } = useLocale();
  return (date, parts) =>
    new Date(date).toLocaleDateString(LANGUAGE_TAGS[locale], { ...parts, timeZone: 'UTC' });
}

function Entry({ kind, title, names }: Planned): ReactNode {
  const t = useMessages(calendarMessages);
  const { titleOf } = useWords();
  const people =
    names.slice(0, MOST_NAMES).join('、') + (names.length > MOST_NAMES ? t.more(names.length) : '');
  return (
    <Box
      component="span"
      sx={{
        px: 0.75,
        py: 0.25,
        borderRadius: '4px',
        bgcolor: tint(TONES[kind]),
        overflowWrap: 'anywhere',
      }}
    >
      <Box component="span" sx={{ fontWeight: 500, color: `${TONES[kind]}.main` }}>
        {t[kind]}
      </Box>{' '}
      <span translate="no">
        {kind === 'festival' ? titleOf({ type: GreetingType.festival, title }) : people}
      </span>
    </Box>
  );
}

/** On a phone the calendar is a list, of only the days that have something. */
export function DayCell(props: {
  day: PlannedDay;
  isToday: boolean;
  onOpen: () => void;
}): ReactNode {
  const { day, isToday, onOpen } = props;
  const { date, greetings } = day;
  const t = useMessages(calendarMessages);
  const { locale } = useLocale();
  const dayName = useDayName();
  const ungreeted = day.festivals.filter(
    (festival) =>
      !greetings.some(
        ({ kind, title }) => kind === 'festival' && festivalCalled(title) === festival,
      ),
  );
  const isEmpty = greetings.length + ungreeted.length === 0 && !isToday;
  const content = (
    <>
      <Box
        component="time"
        dateTime={date}
        sx={isToday ? { fontWeight: 600, color: 'primary.main' } : { color: 'text.secondary' }}
      >
        {dayName(date, { month: 'short', day: 'numeric' })}{' '}
        <Box component="span" sx={{ display: { sm: 'none' } }}>
          {dayName(date, { weekday: 'short' })}{' '}
        </Box>
        {isToday && t.today}
      </Box>
      {greetings.slice(0, MOST_GREETINGS).map((greeting, at) => (
        <Entry key={at} {...greeting} />
      ))}
      {greetings.length > MOST_GREETINGS && (
        <span>{t.moreGreetings(greetings.length - MOST_GREETINGS)}</span>
      )}
      {ungreeted.map((festival) => (
        <Box key={festival} component="span" sx={{ color: 'text.secondary' }}>
          {t.noGreeting(FESTIVALS[festival][locale])}
        </Box>
      ))}
    </>
  );
  return (
    <Box
      component="li"
      aria-current={isToday ? 'date' : undefined}
      sx={{
        display: { xs: isEmpty ? 'none' : 'block', sm: 'block' },
        gridColumn: { sm: weekdayOf(date) + 1 },
      }}
    >
      {greetings.length > 0 ? (
        <ButtonBase sx={[CELL, OPENS]} onClick={onOpen}>
          {content}
        </ButtonBase>
      ) : (
        <Box sx={CELL}>{content}</Box>
      )}
    </Box>
  );
}
