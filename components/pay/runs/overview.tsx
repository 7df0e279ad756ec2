import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { UseQueryResult } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { useConfirm } from '@/components/ui/confirm';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Panel } from '@/components/ui/panel';
import { PlainTable, type TableColumn } from '@/components/ui/plain-table';
import { useRoute } from '@/components/ui/route';
import { Inline, Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { withThousands } from '@/lib/common/decimals';
import { withSign } from '@/lib/common/money';
import { deleteRun, listRuns } from '@/lib/contract/pay-runs';
import { RUNS_PATH, TOTAL_NAMES, type LineType, type Totals } from '@/lib/contract/pay-words';
import { Checks } from './checks';
import { runMessages } from './messages';
import { changeOf, StateTag, useRefreshRuns, type Run, type RunReport } from './parts';

const PayDateDialog = onDemand(async () => (await import('./dialogs')).PayDateDialog);

interface Compared {
  name: string;
  amount: string;
  last: string;
  change: string;
  isSum?: boolean;
}

function Comparison({ totals, last, lines }: RunReport): ReactNode {
  const [t, { locale }] = [useMessages(runMessages), useLocale()];
  const compared = (name: string, amount: string, before = ''): Compared => ({
    name,
    amount: withThousands(amount),
    last: withThousands(before),
    change: changeOf(amount, before),
  });
  const part = (type: LineType, sum: keyof Totals): Compared[] => [
    ...lines
      .filter((line) => line.type === type)
      .map((line) => compared(line.name, line.amount, line.last)),
    { ...compared(TOTAL_NAMES[sum][locale], totals[sum], last?.[sum]), isSum: true },
  ];
  const more = totals.people - (last?.people ?? totals.people);
  const people = {
    amount: `${totals.people}`,
    last: `${last?.people}`,
    change: more > 0 ? `+${more}` : `${more || ''}`,
  };
  const rows = [
    { name: t.people, ...people },
    ...part('earning', 'gross'),
    ...part('deduction', 'net'),
    ...part('employer', 'cost'),
  ];
  const column = (key: Exclude<keyof Compared, 'isSum'>, label: string): TableColumn<Compared> => ({
    label,
    isNumber: key !== 'name',
    isMinor: key === 'last',
    render: (row) => (row.isSum ? <b>{row[key]}</b> : row[key]),
  });
  const title = last ? t.comparison : t.sums;
  return (
    <Panel title={title}>
      <PlainTable
        label={title}
        rows={rows}
        columns={[
          column('name', t.item),
          column('amount', t.thisMonth),
          ...(last ? [column('last', t.lastMonth), column('change', t.change)] : []),
        ]}
      />
    </Panel>
  );
}

function About({ run }: { run: Run }): ReactNode {
  const [t, { locale }, { close }] = [useMessages(runMessages), useLocale(), useRoute()];
  const [confirm, refresh] = [useConfirm(), useRefresh()];
  const [isChanging, setChanging] = useState(false);
  const remove = useAction(async () => {
    if (
      !(await confirm({
        title: t.removeTitle,
        detail: t.removeDetail,
        action: t.remove,
        danger: true,
      }))
    )
      return;
    await api(deleteRun, { id: run.id });
    close(RUNS_PATH);
    await refresh(listRuns);
  });
  return (
    <Panel title={t.facts} actions={<StateTag {...run} />}>
      <Facts
        items={[
          [TOTAL_NAMES.net[locale], run.totals && <b>{withSign(run.totals.net)}</b>],
          [t.people, run.totals?.people],
          [t.payDate, run.payDate],
          [t.paidOn, run.paidOn],
          [t.preparers, run.preparers],
          [t.approver, run.approverName],
        ]}
      />
      {run.actions.includes('edit') && (
        <Box sx={{ mt: 1.5 }}>
          <Inline>
            <Button size="small" onClick={() => setChanging(true)}>
              {t.changeDate}
            </Button>
            <Button size="small" color="error" onClick={() => remove.run()}>
              {t.remove}
            </Button>
          </Inline>
        </Box>
      )}
      {isChanging && <PayDateDialog run={run} onClose={() => setChanging(false)} />}
    </Panel>
  );
}

export function Overview({
  run,
  query,
}: {
  run: Run;
  query: UseQueryResult<RunReport>;
}): ReactNode {
  const [t, refresh] = [useMessages(runMessages), useRefreshRuns()];
  const aside = (
    <>
      <About run={run} />
      {run.requestId && <RequestPanel key={run.requestId} id={run.requestId} onChange={refresh} />}
    </>
  );
  return (
    <Stack aside={aside}>
      <Loaded query={query}>
        {(report) => (
          <>
            {report.isOutdated && <Alert severity="warning">{t.changedSince}</Alert>}
            <Checks run={run} checks={report.checks} />
            <Comparison {...report} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}
