import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { Bubbles } from '@/components/chat/public';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { weekdayOf } from '@/lib/common/days';
import { CALENDAR_DAYS, getGreetingCalendar } from '@/lib/contract/greeting-plan';
import { DayCell, useDayName, type PlannedDay } from './day-cell';
import { calendarMessages } from './messages';

const WEEKS = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'repeat(7, minmax(0, 1fr))' },
  gap: 0.5,
  m: 0,
  p: 0,
};

const WEEKDAYS = {
  ...WEEKS,
  display: { xs: 'none', sm: 'grid' },
  mb: 0.5,
  fontSize: 12,
  color: 'text.secondary',
  '& div': { px: 0.75 },
};

function DayDetail({ day, onClose }: { day: PlannedDay; onClose: () => void }): ReactNode {
  const t = useMessages(calendarMessages);
  const title = useDayName()(day.date, { dateStyle: 'full' });
  return (
    <Dialog variant="side" title={title} onClose={onClose}>
      {day.greetings.map((greeting, at) => (
        <div key={at}>
          <Typography variant="h3" translate="no">
            {greeting.title}
          </Typography>
          <Typography variant="body2" color="textSecondary" sx={{ mb: 1 }}>
            {t.goesTo(greeting.time, greeting.groupNames)}
          </Typography>
          <Bubbles label={greeting.title} messages={greeting.messages} />
        </div>
      ))}
    </Dialog>
  );
}

export function GreetingCalendar(): ReactNode {
  const t = useMessages(calendarMessages);
  const dayName = useDayName();
  const calendar = useCall(getGreetingCalendar, {}, { withPage: true });
  const [opened, setOpened] = useState<PlannedDay>();
  const count = calendar.data?.list.flatMap(({ greetings }) => greetings).length;

  return (
    <Page
      title={t.title}
      summary={count !== undefined && t.summary(CALENDAR_DAYS, count)}
      width={1200}
    >
      <Loaded query={calendar}>
        {({ list }) => (
          <>
            <Box aria-hidden sx={WEEKDAYS}>
              {list
                .slice(0, 7)
                .sort((a, b) => weekdayOf(a.date) - weekdayOf(b.date))
                .map(({ date }) => (
                  <div key={date}>{dayName(date, { weekday: 'short' })}</div>
                ))}
            </Box>
            <Box component="ol" aria-label={t.title} sx={WEEKS}>
              {list.map((day, at) => (
                <DayCell
                  key={day.date}
                  day={day}
                  isToday={at === 0}
                  onOpen={() => setOpened(day)}
                />
              ))}
            </Box>
          </>
        )}
      </Loaded>
      {opened && <DayDetail day={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}
