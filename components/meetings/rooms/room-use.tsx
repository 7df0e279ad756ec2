import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Chart } from '@/components/ui/chart/chart';
import { useMessages } from '@/components/ui/locale';
import { MonthSwitch, useMonth } from '@/components/ui/month-switch';
import { Page } from '@/components/ui/page';
import { Panel, Panels } from '@/components/ui/panel';
import { PlainTable } from '@/components/ui/plain-table';
import { Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getRoomUse } from '@/lib/contract/meeting-rooms';
import { roomMessages } from './messages';

const MOST_DRAWN = 12;

export function RoomUse({ tabs }: { tabs: ReactNode }): ReactNode {
  const t = useMessages(roomMessages);
  const query = useCall(getRoomUse, { month: useMonth() }, { keepPrevious: true });
  return (
    <Page title={t.title} actions={<MonthSwitch />} width={1600}>
      {tabs}
      <Loaded query={query}>
        {({ rooms, byHour }) => {
          const busiest = rooms.toSorted((a, b) => b.percent - a.percent).slice(0, MOST_DRAWN);
          const hours = [...byHour.entries()].filter(
            ([hour, count]) => count > 0 || (hour >= 8 && hour < 20),
          );
          return (
            <Stack>
              <Panels>
                <Panel title={t.percent}>
                  <Chart
                    kind="bars"
                    label={t.percent}
                    height={240}
                    categories={busiest.map(({ name }) => name)}
                    series={[
                      {
                        label: t.percent,
                        tone: 'primary',
                        values: busiest.map(({ percent }) => percent),
                      },
                    ]}
                  />
                </Panel>
                <Panel title={t.byHour}>
                  <Chart
                    kind="bars"
                    label={t.byHour}
                    height={240}
                    categories={hours.map(([hour]) => `${hour}:00`)}
                    series={[
                      {
                        label: t.meetings,
                        tone: 'success',
                        values: hours.map(([, count]) => count),
                      },
                    ]}
                  />
                </Panel>
              </Panels>
              <PlainTable
                label={t.use}
                rows={rooms}
                columns={[
                  { label: t.name, render: (room) => room.name },
                  { label: t.percent, isNumber: true, render: (room) => room.percent.toFixed(1) },
                  { label: t.meetings, isNumber: true, render: (room) => room.meetings },
                  { label: t.bookedHours, isNumber: true, render: (room) => room.hours.toFixed(1) },
                  {
                    label: t.meanPeople,
                    isNumber: true,
                    isMinor: true,
                    render: (room) => `${room.meanPeople.toFixed(1)} / ${room.seats}`,
                  },
                  {
                    label: t.released,
                    isNumber: true,
                    isMinor: true,
                    render: (room) => room.released,
                  },
                ]}
              />
              <Typography variant="body2" color="textSecondary">
                {t.percentLead}
              </Typography>
            </Stack>
          );
        }}
      </Loaded>
    </Page>
  );
}
