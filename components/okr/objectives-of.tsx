import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { Panel } from '@/components/ui/panel';
import { Progress } from '@/components/ui/progress';
import { Stack } from '@/components/ui/stack';
import { useCall } from '@/components/ui/use-call';
import { spanOfPeriod } from '@/lib/common/periods';
import { listObjectives } from '@/lib/contract/okr';
import { KeyResults, MEASURED } from './parts';

/** Someone's objectives of a time, to read. Nothing if they had none. */
export function ObjectivesOf(props: {
  title: string;
  ownerId: string;
  firstDay: string;
  lastDay: string;
}): ReactNode {
  const { title, ownerId, firstDay, lastDay } = props;
  const period = firstDay.slice(0, 4) === lastDay.slice(0, 4) ? firstDay.slice(0, 4) : undefined;
  const list = (useCall(listObjectives, { ownerId, period, limit: 500 }).data?.list ?? []).filter(
    (one) => {
      const [first, last] = spanOfPeriod(one.period);
      return first <= lastDay && last >= firstDay;
    },
  );
  if (list.length === 0) return null;
  return (
    <Panel title={title}>
      <Stack>
        {list.map((one) => (
          <div key={one.id} translate="no">
            <Box sx={{ ...MEASURED, fontWeight: 500 }}>
              {one.title}
              <Progress label={one.title} percent={one.progress} />
            </Box>
            <KeyResults list={one.keyResults} />
          </div>
        ))}
      </Stack>
    </Panel>
  );
}
