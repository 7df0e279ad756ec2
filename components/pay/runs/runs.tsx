import PaymentsOutlined from '@mui/icons-material/PaymentsOutlined';
import { useEffect, useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate, useRoute } from '@/components/ui/route';
import { Loaded, LoadingState } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { entityCalls } from '@/lib/contract/organisation';
import { createRun, findRunOfRequest, listRuns, type runRow } from '@/lib/contract/pay-runs';
import { RUN_KIND_NAMES, runPath } from '@/lib/contract/pay-words';
import { totalColumn } from '../total-column';
import { runMessages } from './messages';
import { StateTag } from './parts';

const NewRunDialog = onDemand(async () => (await import('./dialogs')).NewRunDialog);

function RunList(): ReactNode {
  const [t, { locale }, navigate] = [useMessages(runMessages), useLocale(), useNavigate()];
  const entities = useCall(entityCalls.options, {}).data?.list;
  const options = entities?.map(({ id, name }) => ({ value: id, label: name }));
  const list = useList(listRuns, {
    filters: [{ kind: 'select', name: 'entityId', label: t.entities, options: options ?? [] }],
  });
  const [isAdding, setAdding] = useState(false);
  const total = totalColumn<Read<typeof runRow>>(locale, (row) => row.totals);
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        onOpen={({ id }) => navigate(runPath(id))}
        empty={{ icon: <PaymentsOutlined />, title: t.none, detail: t.noneDetail }}
        actions={
          <CallGuard call={createRun}>
            <AddButton onClick={() => setAdding(true)}>{t.add}</AddButton>
          </CallGuard>
        }
        columns={[
          { key: 'month', label: t.month, width: 80 },
          { key: 'entityName', label: t.entity, width: 200, grow: 1 },
          {
            key: 'kind',
            label: t.kind,
            width: 125,
            render: (row) => RUN_KIND_NAMES[row.kind][locale],
          },
          { key: 'state', label: t.state, width: 110, render: (row) => <StateTag {...row} /> },
          { key: 'payDate', label: t.payDate, width: 125, muted: true },
          {
            key: 'people',
            label: t.people,
            width: 75,
            isNumber: true,
            render: (row) => row.totals?.people,
          },
          ...(['gross', 'net', 'cost'] as const).map((key) =>
            total(key, { width: 135, optional: key === 'cost' }),
          ),
        ]}
      />
      {isAdding && options && (
        <NewRunDialog
          entities={options}
          latest={list.result.data?.list ?? []}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}

function ToRun({ requestId }: { requestId: string }): ReactNode {
  const query = useCall(findRunOfRequest, { id: requestId }, { quiet: true });
  const [{ close }, id] = [useRoute(), query.data?.id];
  useEffect(() => {
    if (id) close(runPath(id));
  }, [id, close]);
  return <Loaded query={query}>{() => <LoadingState />}</Loaded>;
}

/** An approval request links here with `from`. */
export function Runs(): ReactNode {
  const requestId = useRoute().query.get('from');
  return requestId ? <ToRun requestId={requestId} /> : <RunList />;
}
