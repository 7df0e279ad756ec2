import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import EventBusyOutlined from '@mui/icons-material/EventBusyOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { monthAfter } from '@/lib/common/months';
import { getWorkYear, setDay } from '@/lib/contract/calendar';
import { calendarMessages } from './messages';
import { KIND_STYLES, Month, type SpecialDay } from './month';
import { WorkdayCounter } from './workday-counter';

const DayDialog = onDemand(async () => (await import('./day-dialog')).DayDialog);
const ImportDialog = onDemand(async () => (await import('./import-dialog')).ImportDialog);

function Year({
  year,
  today,
  list,
}: {
  year: number;
  today: string;
  list: SpecialDay[];
}): ReactNode {
  const t = useMessages(calendarMessages);
  const mayEdit = useMayCall()(setDay);
  const [picked, setPicked] = useState<string>();
  const special = new Map(list.map((day) => [day.date, day]));
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, mb: 2.5 }}>
        <WorkdayCounter today={today} />
        <Box sx={{ display: 'flex', gap: 0.5, ml: { sm: 'auto' }, fontSize: 12 }}>
          {(['statutory', 'off', 'work'] as const).map((kind) => (
            <Box key={kind} sx={{ ...KIND_STYLES[kind], px: 1, py: 0.25, borderRadius: 1 }}>
              {t[kind]}
            </Box>
          ))}
        </Box>
      </Box>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fill, minmax(230px, 1fr))',
          gap: 3,
        }}
      >
        {Array.from({ length: 12 }, (_, at) => monthAfter(`${year}-01`, at)).map((month) => (
          <Month
            key={month}
            month={month}
            today={today}
            special={special}
            onPick={mayEdit ? setPicked : undefined}
          />
        ))}
      </Box>
      {picked && (
        <DayDialog
          date={picked}
          special={special.get(picked)}
          onClose={() => setPicked(undefined)}
        />
      )}
    </>
  );
}

export function WorkCalendar(): ReactNode {
  const t = useMessages(calendarMessages);
  const today = useToday();
  const mayEdit = useMayCall()(setDay);
  const { query, setQuery } = useRoute();
  const [isImporting, setImporting] = useState(false);
  const year = Number(query.get('year')) || Number(today.slice(0, 4));
  const known = useCall(getWorkYear, { year }, { quiet: true, withPage: true });
  const step = (steps: number): void => setQuery({ year: String(year + steps) });

  return (
    <Page
      width={1200}
      title={t.title}
      summary={known.data?.source}
      actions={
        <>
          <IconAction label={t.previousYear} onClick={() => step(-1)}>
            <ChevronLeft />
          </IconAction>
          <Typography sx={{ fontWeight: 600 }}>{year}</Typography>
          <IconAction label={t.nextYear} onClick={() => step(1)}>
            <ChevronRight />
          </IconAction>
          {mayEdit && <Button onClick={() => setImporting(true)}>{t.import}</Button>}
        </>
      }
    >
      <Loaded query={known}>
        {({ isKnown, list }) =>
          isKnown ? (
            <Year year={year} today={today} list={list} />
          ) : (
            <EmptyState
              icon={<EventBusyOutlined />}
              title={t.missing(year)}
              detail={t.missingDetail}
            />
          )
        }
      </Loaded>
      {isImporting && <ImportDialog year={year} onClose={() => setImporting(false)} />}
    </Page>
  );
}
