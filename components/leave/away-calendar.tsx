import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { MonthSwitch, useMonth } from '@/components/ui/month-switch';
import { Page } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import { BORDER, tint } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { daysFrom, isWeekend, weekdayOf } from '@/lib/common/days';
import { endsOfMonth } from '@/lib/common/months';
import { getAwayCalendar } from '@/lib/contract/leave';
import { leaveMessages } from './messages';

/** On a phone it is a list of the days on which someone is away. */
const MONTH = {
  display: 'grid',
  gridTemplateColumns: { xs: '1fr', sm: 'repeat(7, minmax(0, 1fr))' },
  gap: 0.5,
  fontSize: 13,
  '& .weekday': { px: 1, color: 'text.secondary' },
  '& .weekday, & .day:not(:has(.person))': { display: { xs: 'none', sm: 'block' } },
  '& .day': { minHeight: { sm: 92 }, p: 0.75, border: BORDER, borderRadius: 1 },
  '& .day.off': { bgcolor: 'action.hover', color: 'text.secondary' },
  '& .day[aria-current]': { borderColor: 'primary.main' },
  '& .person': {
    mt: 0.5,
    px: 0.75,
    borderRadius: 0.75,
    bgcolor: tint('primary'),
    overflowWrap: 'anywhere',
  },
  '@media (width < 640px)': { '& .day': { gridColumn: '1 !important' } },
};

export function AwayCalendar(): ReactNode {
  const [t, month, today] = [useMessages(leaveMessages), useMonth(), useToday()];
  const query = useCall(getAwayCalendar, { month });
  return (
    <Page title={t.away} lead={t.awayLead} width={1100} actions={<MonthSwitch />}>
      <Loaded query={query}>
        {({ workdays, list }) => (
          <>
            <Box sx={MONTH}>
              {t.weekdays.split(' ').map((name) => (
                <div key={name} aria-hidden className="weekday">
                  {name}
                </div>
              ))}
              {daysFrom(...endsOfMonth(month)).map((day, at) => (
                <div
                  key={day}
                  role="group"
                  aria-label={day}
                  aria-current={day === today ? 'date' : undefined}
                  className={(workdays?.includes(day) ?? !isWeekend(day)) ? 'day' : 'day off'}
                  style={at === 0 ? { gridColumn: weekdayOf(day) + 1 } : undefined}
                >
                  {at + 1}
                  {list
                    .filter(({ date }) => date === day)
                    .map(({ name, part }, place) => (
                      <div key={place} className="person">
                        <span translate="no">{name}</span> {part !== 'day' && t[part]}
                      </div>
                    ))}
                </div>
              ))}
            </Box>
            {list.length === 0 && (
              <Typography color="textSecondary" sx={{ mt: 2 }}>
                {t.nobodyAway}
              </Typography>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
