import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Chart } from '@/components/ui/chart/chart';
import { DepartmentPicker } from '@/components/ui/department-picker';
import { ExportButton } from '@/components/ui/list/export-button';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel, Panels } from '@/components/ui/panel';
import { PlainTable, type TableColumn } from '@/components/ui/plain-table';
import { useRoute } from '@/components/ui/route';
import { Select } from '@/components/ui/select';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { monthAfter } from '@/lib/common/months';
import type { Read, ReplyOf } from '@/lib/contract/call';
import {
  exportHeadcountReport,
  getHeadcountReport,
  HEADCOUNT_LABELS,
  MAX_REPORT_MONTHS,
  type headcount,
} from '@/lib/contract/staff-reports';
import { reportMessages } from './messages';

type Figures = Read<typeof headcount>;

const CHART_HEIGHT = 200;

function Tile({
  label,
  value,
  note,
}: {
  label: string;
  value: ReactNode;
  note?: string;
}): ReactNode {
  return (
    <Box title={note} sx={{ flex: '1 1 96px', px: 2, py: 1.25, border: BORDER, borderRadius: 1.5 }}>
      <Typography variant="body2" color="textSecondary">
        {label}
      </Typography>
      <Typography sx={{ fontSize: 24, fontWeight: 600 }}>{value}</Typography>
    </Box>
  );
}

function Report({ report }: { report: ReplyOf<typeof getHeadcountReport> }): ReactNode {
  const { total, months, departments, withoutHireDate } = report;
  const t = useMessages(reportMessages);
  const { locale } = useLocale();
  const labelOf = (name: keyof Figures): string => HEADCOUNT_LABELS[name][locale];
  const figures = (Object.keys(HEADCOUNT_LABELS) as (keyof Figures)[]).map(
    (name): TableColumn<Figures> => ({
      label: labelOf(name),
      isNumber: true,
      render: (row) => row[name] || '–',
    }),
  );
  const categories = months.map(({ month }) => month.slice(2));
  const series = (name: keyof Figures): { label: string; values: number[] } => ({
    label: labelOf(name),
    values: months.map((month) => month[name]),
  });
  const everHere = total.opening + total.joined + total.movedIn;

  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: { xs: 1, sm: 2 } }}>
        {(['opening', 'joined', 'left', 'closing'] as const).map((name) => (
          <Tile key={name} label={labelOf(name)} value={total[name]} />
        ))}
        <Tile
          label={t.turnover}
          note={t.turnoverMethod}
          value={everHere ? `${((total.left / everHere) * 100).toFixed(1)}%` : '–'}
        />
      </Box>
      <Panels>
        <Panel title={t.headcountChart}>
          <Chart
            kind="line"
            label={t.headcountChart}
            height={CHART_HEIGHT + 30}
            categories={categories}
            series={[{ ...series('closing'), tone: 'primary' }]}
          />
        </Panel>
        <Panel title={t.flowChart}>
          <Chart
            kind="bars"
            label={t.flowChart}
            height={CHART_HEIGHT}
            categories={categories}
            series={[
              { ...series('joined'), tone: 'primary' },
              { ...series('left'), tone: 'warning' },
            ]}
          />
        </Panel>
        <Panel title={t.byMonth}>
          <PlainTable
            label={t.byMonth}
            rows={months.toReversed()}
            columns={[{ label: t.month, render: (row) => row.month }, ...figures]}
          />
        </Panel>
        <Panel title={t.byDepartment}>
          <PlainTable
            label={t.byDepartment}
            rows={departments}
            columns={[{ label: t.department, render: (row) => row.deptName }, ...figures]}
          />
        </Panel>
      </Panels>
      {withoutHireDate > 0 && (
        <Typography color="textSecondary">{t.undated(withoutHireDate)}</Typography>
      )}
    </Box>
  );
}

export function Headcount(): ReactNode {
  const t = useMessages(reportMessages);
  const { query, setQuery } = useRoute();
  const thisMonth = useToday().slice(0, 7);
  const to = query.get('to') ?? thisMonth;
  const request = {
    from: query.get('from') ?? monthAfter(to, -11),
    to,
    deptId: query.get('deptId') ?? undefined,
  };
  const report = useCall(getHeadcountReport, request, { quiet: true, keepPrevious: true });
  const monthsTo = (last: string): { value: string; label: string }[] =>
    Array.from({ length: MAX_REPORT_MONTHS }, (_, back) => monthAfter(last, -back)).map(
      (value) => ({ value, label: value }),
    );

  return (
    <Page
      width={1200}
      title={t.title}
      actions={<ExportButton call={exportHeadcountReport} request={request} name={t.title} />}
    >
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, mb: 2 }}>
        <Select
          label={t.from}
          value={request.from}
          options={monthsTo(to)}
          onChange={(from) => setQuery({ from })}
        />
        –
        <Select
          label={t.to}
          value={to}
          options={monthsTo(thisMonth)}
          onChange={(month) =>
            setQuery({
              to: month,
              ...(!monthsTo(month).some(({ value }) => value === request.from) && {
                from: undefined,
              }),
            })
          }
        />
        <Box sx={{ flex: '1 1 180px', maxWidth: { sm: 240 } }}>
          <DepartmentPicker
            aria-label={t.department}
            placeholder={t.everyDepartment}
            value={request.deptId ?? null}
            onChange={(id) => setQuery({ deptId: id ?? undefined })}
          />
        </Box>
      </Box>
      <Loaded query={report}>{(data) => <Report report={data} />}</Loaded>
    </Page>
  );
}
