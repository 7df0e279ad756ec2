import TaskAlt from '@mui/icons-material/TaskAlt';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useLinkTo, useRoute } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { notify, showMessage } from '@/lib/client/notices';
import { hasPermission } from '@/lib/common/permissions';
import { listOpenKinds } from '@/lib/contract/approval-design';
import {
  approveTasks,
  listRequests,
  MANAGE_REQUESTS,
  REQUEST_STATUSES,
  VIEWS,
  type requestRow,
} from '@/lib/contract/approvals';
import type { Read } from '@/lib/contract/call';
import { approvalMessages } from './messages';
import { StatusTag, useRefreshApprovals } from './parts';
import { RequestSheet } from './public';
import { POLL_MS, useCounts } from './queries';

const DelegationDialog = onDemand(
  async () => (await import('./delegation-dialog')).DelegationDialog,
);

type Row = Read<typeof requestRow>;

function ApproveMany({ rows, untick }: { rows: Row[]; untick: () => void }): ReactNode {
  const t = useMessages(approvalMessages);
  const [confirm, refresh] = [useConfirm(), useRefreshApprovals()];
  const approve = useAction(async () => {
    const detail = rows.map((row) => `${row.applicantName} · ${row.kindName}`).join('; ');
    if (!(await confirm({ title: `${t.approveMany} (${rows.length})`, detail, action: t.approve })))
      return;
    const { approved, refusals } = await api(approveTasks, {
      taskIds: rows.flatMap(({ taskId }) => taskId ?? []),
    });
    if (approved > 0) showMessage('success', t.approvedCount(approved));
    if (refusals.length > 0)
      notify('warning', t.notApprovedCount(refusals.length), {
        detail: refusals.join('; '),
        durationMs: 0,
      });
    untick();
    await refresh();
  });
  return (
    <Button
      variant="contained"
      color="primary"
      loading={approve.isRunning}
      onClick={() => approve.run()}
    >
      {t.approveMany}
    </Button>
  );
}

export function Centre(): ReactNode {
  const t = useMessages(approvalMessages);
  const { query, setQuery } = useRoute();
  const linkTo = useLinkTo();
  const [isDelegating, setDelegating] = useState(false);
  const counts = useCounts();
  const mayManage = hasPermission(useUser(), [MANAGE_REQUESTS]);
  const views = VIEWS.filter((one) => one !== 'all' || mayManage);
  const view = views.find((one) => one === query.get('view')) ?? 'todo';
  const badges: Partial<Record<typeof view, number>> = {
    todo: counts?.todo,
    mine: counts?.returned,
    cc: counts?.unread,
  };
  const kinds = useCall(listOpenKinds, {}, { withPage: true }).data?.list ?? [];
  const list = useList(listRequests, {
    pollMs: POLL_MS,
    request: ({ page, limit }) => ({ view, page, limit }),
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'kindId',
        label: t.kind,
        options: kinds.map(({ id, name }) => ({ value: id, label: name })),
      },
      {
        kind: 'select',
        name: 'status',
        label: t.status,
        options: REQUEST_STATUSES.map((value) => ({ value, label: t[value] })),
      },
      { kind: 'period', label: t.period, more: true },
    ],
  });
  const openedId = query.get('id');
  const waiting = (view === 'todo' && list.result.data?.list) || [];
  // One that has just been decided is no longer listed, and then the first is next.
  const next = waiting[(waiting.findIndex(({ id }) => id === openedId) + 1) % waiting.length];

  const actions = (
    <>
      <Button onClick={() => setDelegating(true)}>{t.delegation}</Button>
      <AddButton {...linkTo('/approve/start')}>{t.start}</AddButton>
    </>
  );
  const banner = (
    <ListTabs
      value={view}
      views={views.map((value) => ({
        value,
        label: t[value] + (badges[value] ? ` (${badges[value]})` : ''),
      }))}
      onChange={(chosen) => setQuery({ view: chosen, page: undefined, status: undefined })}
    />
  );
  return (
    <>
      <ListPage
        title={t.centre}
        list={list}
        actions={actions}
        banner={banner}
        empty={{ icon: <TaskAlt />, title: view === 'todo' ? t.noTodo : t.noRequests }}
        onOpen={({ id }) => setQuery({ id })}
        selectionActions={
          view === 'todo'
            ? (rows, untick) => <ApproveMany rows={rows} untick={untick} />
            : undefined
        }
        columns={[
          {
            key: 'kindName',
            label: t.kind,
            width: 165,
            render: (row) => (row.isUnread ? <b>{row.kindName}</b> : row.kindName),
          },
          { key: 'applicantName', label: t.applicant, width: 100 },
          { key: 'summary', label: t.summary, width: 200, grow: 1 },
          { key: 'status', label: t.status, width: 110, render: (row) => <StatusTag {...row} /> },
          {
            key: 'waitingFor',
            label: t.waitingFor,
            width: 130,
            muted: true,
            render: (row) => row.waitingFor.join(', '),
          },
          {
            key: 'createDate',
            label: t.submittedAt,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createDate} />,
          },
          { key: 'number', label: t.number, width: 110, muted: true, optional: true },
        ]}
      />
      {openedId && (
        <RequestSheet
          key={openedId}
          id={openedId}
          onClose={() => setQuery({ id: undefined })}
          onNext={next && next.id !== openedId ? () => setQuery({ id: next.id }) : undefined}
        />
      )}
      {isDelegating && <DelegationDialog onClose={() => setDelegating(false)} />}
    </>
  );
}
