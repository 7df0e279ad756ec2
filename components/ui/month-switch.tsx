import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { defineMessages } from '@/lib/client/i18n';
import { monthAfter } from '@/lib/common/months';
import { IconAction } from './icon-action';
import { useMessages } from './locale';
import { useRoute } from './route';
import { useToday } from './use-today';

const messages = defineMessages({
  zh: { earlier: '上个月', later: '下个月' },
  en: { earlier: 'Month before', later: 'Month after' },
});

/** The month in the screen's address, or else this one. */
export function useMonth(): string {
  const today = useToday();
  const asked = useRoute().query.get('month') ?? '';
  return /^2[01]\d\d-(0[1-9]|1[0-2])$/.test(asked) ? asked : today.slice(0, 7);
}

export function MonthSwitch(): ReactNode {
  const t = useMessages(messages);
  const [month, { setQuery }] = [useMonth(), useRoute()];
  const step = (steps: number): void =>
    setQuery({ month: monthAfter(month, steps), page: undefined });
  return (
    <>
      <IconAction label={t.earlier} onClick={() => step(-1)}>
        <ChevronLeft />
      </IconAction>
      <Typography aria-live="polite" noWrap sx={{ fontWeight: 500 }}>
        {month}
      </Typography>
      <IconAction label={t.later} onClick={() => step(1)}>
        <ChevronRight />
      </IconAction>
    </>
  );
}
