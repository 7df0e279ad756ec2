import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import { useEffect, type ReactNode } from 'react';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useLocale, useMessages } from '@/components/ui/locale';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { StageBar } from '@/components/ui/stage-bar';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getRun, getRunReport } from '@/lib/contract/pay-runs';
import { RUN_KIND_NAMES, RUN_STATES } from '@/lib/contract/pay-words';
import { Costs } from './costs';
import { runMessages } from './messages';
import { Overview } from './overview';
import type { Run } from './parts';
import { PeopleGrid } from './people-grid';
import { RunActions } from './run-actions';

const VIEWS = ['overview', 'grid', 'cost'] as const;
const STAGES = [
  'stageCalculate',
  'stageSubmit',
  'stageApprove',
  'stagePay',
  'stagePublish',
] as const;

function Report({ run, view }: { run: Run; view: 'overview' | 'cost' }): ReactNode {
  const query = useCall(getRunReport, { id: run.id }, { quiet: true });
  if (view === 'overview') return <Overview run={run} query={query} />;
  return <Loaded query={query}>{(report) => <Costs {...report} />}</Loaded>;
}

function Content({ run }: { run: Run }): ReactNode {
  const [t, { locale }, { query, setQuery, setTitle }] = [
    useMessages(runMessages),
    useLocale(),
    useRoute(),
  ];
  const title = `${run.month} ${RUN_KIND_NAMES[run.kind][locale]}`;
  useEffect(() => setTitle(title), [title, setTitle]);
  const view = VIEWS.find((one) => one === query.get('view')) ?? 'overview';
  const header = { title, summary: run.entityName, actions: <RunActions run={run} /> };
  const banner = (
    <>
      <StageBar
        label={t.stages}
        stages={STAGES.map((stage, at) => [t[stage], at < RUN_STATES.indexOf(run.state)])}
      />
      {run.isReturned && <Alert severity="warning">{t.returned}</Alert>}
      <ListTabs
        value={view}
        views={VIEWS.map((value) => ({ value, label: t[value] }))}
        onChange={(next) => setQuery({ view: next })}
      />
    </>
  );
  if (view === 'grid') return <PeopleGrid run={run} {...header} banner={banner} />;
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, py: 2 }}>
      <PageHeader {...header} />
      {banner}
      <Report run={run} view={view} />
    </Box>
  );
}

export function RunPage(): ReactNode {
  const query = useCall(
    getRun,
    { id: useRouteParam('id') },
    { quiet: true, staleMs: 0, withPage: true },
  );
  return <Loaded query={query}>{(run) => <Content run={run} />}</Loaded>;
}
