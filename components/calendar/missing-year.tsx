import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { AppLink } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { dayAfter } from '@/lib/common/days';
import { getWorkYear, importWorkYear } from '@/lib/contract/calendar';
import { calendarMessages } from './messages';

/** From the middle of November, when the next year's notice is usually out. */
const DAYS_AHEAD = 45;

/** Warns those who can import a year, before it is needed. */
export function MissingYear(): ReactNode {
  const t = useMessages(calendarMessages);
  const year = Number(dayAfter(useToday(), DAYS_AHEAD).slice(0, 4));
  const known = useCall(
    getWorkYear,
    { year },
    { enabled: useMayCall()(importWorkYear), quiet: true },
  );
  if (known.data?.isKnown !== false) return null;
  return (
    <Alert severity="warning" sx={{ gridColumn: '1 / -1' }}>
      {t.missing(year)} · <AppLink to={`/organization/calendar?year=${year}`}>{t.open}</AppLink>
    </Alert>
  );
}
