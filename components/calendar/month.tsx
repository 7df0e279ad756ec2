import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { FOCUS_RING, tint } from '@/components/ui/theme';
import { LANGUAGE_TAGS } from '@/lib/client/i18n';
import { daysFrom, isWeekend, weekdayOf } from '@/lib/common/days';
import { endsOfMonth } from '@/lib/common/months';
import type { Read } from '@/lib/contract/call';
import type { specialDay } from '@/lib/contract/calendar';
import { calendarMessages } from './messages';

export type SpecialDay = Read<typeof specialDay>;

export const KIND_STYLES = {
  statutory: { color: 'error.main', bgcolor: tint('error', 0.1), fontWeight: 600 },
  off: { color: 'success.main', bgcolor: tint('success', 0.1) },
  work: { color: 'primary.main', bgcolor: tint('primary', 0.1) },
};

const DAYS = {
  display: 'grid',
  gridTemplateColumns: 'repeat(7, 1fr)',
  gap: '2px',
  textAlign: 'center',
  fontSize: 13,
  '& .day': {
    height: 32,
    p: 0,
    border: 0,
    borderRadius: 1,
    font: 'inherit',
    lineHeight: 1.1,
    color: 'inherit',
    bgcolor: 'transparent',
    alignContent: 'center',
  },
  '& button.day': { cursor: 'pointer', '&:hover, &:focus-visible': FOCUS_RING },
  '& .weekend, & .weekday': { color: 'text.secondary' },
  '& .day[aria-current]': { boxShadow: 'inset 0 0 0 1px currentColor' },
  '& small': { display: 'block', fontSize: 9 },
  ...Object.fromEntries(
    Object.entries(KIND_STYLES).map(([kind, style]) => [`& .day.${kind}`, style]),
  ),
};

interface MonthProps {
  /** `yyyy-MM`. */
  month: string;
  today: string;
  special: ReadonlyMap<string, SpecialDay>;
  onPick?: (date: string) => void;
}

export function Month({ month, today, special, onPick }: MonthProps): ReactNode {
  const t = useMessages(calendarMessages);
  const first = `${month}-01`;
  const name = new Date(first).toLocaleDateString(LANGUAGE_TAGS[useLocale().locale], {
    month: 'long',
    timeZone: 'UTC',
  });
  const days = daysFrom(...endsOfMonth(month));
  const workdays = days.filter((day) =>
    special.has(day) ? special.get(day)?.kind === 'work' : !isWeekend(day),
  );
  const Day = onPick ? 'button' : 'div';

  return (
    <Box role="group" aria-label={name}>
      <Box
        sx={{
          display: 'flex',
          alignItems: 'baseline',
          justifyContent: 'space-between',
          px: 1,
          mb: 0.5,
        }}
      >
        <Typography variant="h3" component="h2">
          {name}
        </Typography>
        <Typography variant="caption" color="textSecondary">
          {t.workdays(workdays.length)}
        </Typography>
      </Box>
      <Box sx={DAYS}>
        {t.weekdays.split(' ').map((letter, at) => (
          <div key={at} aria-hidden className="weekday">
            {letter}
          </div>
        ))}
        {days.map((day) => {
          const { kind, name: occasion } = special.get(day) ?? {};
          const label = [day, kind && t[kind], occasion].filter(Boolean).join(' ');
          return (
            <Day
              key={day}
              title={label}
              translate="no"
              className={`day ${kind ?? (isWeekend(day) ? 'weekend' : '')}`}
              aria-current={day === today ? 'date' : undefined}
              style={day === first ? { gridColumn: weekdayOf(day) + 1 } : undefined}
              {...(onPick && { 'aria-label': label, onClick: () => onPick(day) })}
            >
              {Number(day.slice(8))}
              {kind && <small>{kind === 'work' ? t.workMark : t.offMark}</small>}
            </Day>
          );
        })}
      </Box>
    </Box>
  );
}
