import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Chart } from '@/components/ui/chart/chart';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { PlainTable } from '@/components/ui/plain-table';
import { withThousands } from '@/lib/common/decimals';
import { TOTAL_NAMES } from '@/lib/contract/pay-words';
import { runMessages } from './messages';
import type { RunReport } from './parts';

const MOST_DRAWN = 15;

export function Costs({ departments, totals }: RunReport): ReactNode {
  const [t, { locale }] = [useMessages(runMessages), useLocale()];
  if (departments.length === 0) return <Typography color="textSecondary">{t.noCosts}</Typography>;
  const rows = departments.map((row) => ({ ...row, name: row.name || t.noDepartment }));
  const drawn = rows.slice(0, MOST_DRAWN);
  // An axis would draw two departments of one name on top of each other.
  const names = drawn.map(({ name }, at) => {
    const earlier = drawn.slice(0, at).filter((one) => one.name === name).length;
    return earlier ? `${name} (${earlier + 1})` : name;
  });
  const gridTemplateColumns = { xs: 'minmax(0, 1fr)', lg: 'repeat(2, minmax(0, 1fr))' };
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns, gap: 2, alignItems: 'start' }}>
      <Panel title={t.chart}>
        <Chart
          kind="rows"
          label={t.chart}
          height={60 + drawn.length * 32}
          categories={names}
          series={(['gross', 'employer'] as const).map((key) => ({
            label: TOTAL_NAMES[key][locale],
            values: drawn.map((row) => Number(row[key])),
            tone: key === 'gross' ? 'primary' : 'info',
          }))}
        />
      </Panel>
      <Panel title={t.cost}>
        <PlainTable
          label={t.cost}
          rows={[...rows, { ...totals, name: t.sums }]}
          columns={[
            { label: t.department, render: (row) => row.name },
            { label: t.people, isNumber: true, render: (row) => row.people },
            ...(['gross', 'employer', 'cost'] as const).map((key) => ({
              label: TOTAL_NAMES[key][locale],
              isNumber: true,
              isMinor: key !== 'cost',
              render: (row: (typeof rows)[number]) => withThousands(row[key]),
            })),
          ]}
        />
      </Panel>
    </Box>
  );
}
