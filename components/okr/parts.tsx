import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Progress } from '@/components/ui/progress';
import { useRoute } from '@/components/ui/route';
import type { Option } from '@/components/ui/select';
import { useRefresh } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { PERIOD, quarterOf } from '@/lib/common/periods';
import type { Read } from '@/lib/contract/call';
import { listCheckIns, listObjectives, type keyResult, type objective } from '@/lib/contract/okr';
import { okrMessages } from './messages';

export type Objective = Read<typeof objective>;
export type KeyResult = Read<typeof keyResult>;

export function useRefreshOkrs(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(listObjectives, listCheckIns);
}

/** The period in the screen's address, or else this quarter. */
export function usePeriod(): string {
  const [asked, today] = [useRoute().query.get('period') ?? '', useToday()];
  return PERIOD.test(asked) ? asked : quarterOf(today);
}

/** That period's year, and those on either side. */
export function usePeriodOptions(period: string): Option[] {
  const t = useMessages(okrMessages);
  return [-1, 0, 1]
    .map((steps) => String(Number(period.slice(0, 4)) + steps))
    .flatMap((year) => [
      { value: year, label: t.year(year) },
      ...['1', '2', '3', '4'].map((quarter) => ({
        value: `${year}-Q${quarter}`,
        label: t.quarter(year, quarter),
      })),
    ]);
}

export const spanText = ({ start, target, unit }: KeyResult): string =>
  `${start} → ${target} ${unit}`;

export const MEASURED = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'minmax(0, 1fr) 180px' },
  columnGap: 2,
  alignItems: 'center',
  overflowWrap: 'anywhere',
};

export function KeyResults({
  list,
  onOpen,
}: {
  list: KeyResult[];
  onOpen?: (one: KeyResult) => void;
}): ReactNode {
  const t = useMessages(okrMessages);
  return (
    <Box component="ul" sx={{ m: 0, p: 0, fontSize: 13 }}>
      {list.map((one) => (
        <Box component="li" key={one.id} sx={{ ...MEASURED, py: 0.5 }}>
          <div>
            {onOpen ? (
              <Link
                component="button"
                onClick={() => onOpen(one)}
                sx={{ font: 'inherit', verticalAlign: 'baseline', textAlign: 'start' }}
              >
                {one.title}
              </Link>
            ) : (
              one.title
            )}{' '}
            <Typography component="span" variant="body2" color="textSecondary">
              {spanText(one)} · {t.current} {one.current}
            </Typography>
          </div>
          <Progress label={one.title} percent={one.progress} />
        </Box>
      ))}
    </Box>
  );
}
