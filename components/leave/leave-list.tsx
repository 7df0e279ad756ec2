import BeachAccessOutlined from '@mui/icons-material/BeachAccessOutlined';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { RequestSheet } from '@/components/approvals/public';
import { AddButton } from '@/components/ui/add-button';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useNavigate, useRoute } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { dayAfter } from '@/lib/common/days';
import type { ReplyOf } from '@/lib/contract/call';
import { cancelLeave, LEAVE_STATES, listLeaves, type LeaveState } from '@/lib/contract/leave';
import { BalanceCards } from './balance-cards';
import { leaveMessages } from './messages';
import { HalfDayFields, useRefreshLeave } from './parts';

type Row = ReplyOf<typeof listLeaves>['list'][number];

const TONES: Partial<Record<LeaveState, Tone>> = {
  pending: 'primary',
  approved: 'success',
  shortened: 'success',
};

function CancelDialog({ row, onClose }: { row: Row; onClose: () => void }): ReactNode {
  const [t, today, refresh] = [useMessages(leaveMessages), useToday(), useRefreshLeave()];
  const isUnderWay = row.firstDay <= today && today < row.lastDay;
  const form = useCallForm({
    schema: cancelLeave.request,
    defaultValues: {
      id: row.id,
      fromDay: isUnderWay ? dayAfter(today, 1) : row.firstDay,
      fromHalf: 'am' as const,
    },
    async onSubmit(values) {
      await api(cancelLeave, values, { quiet: true });
      await refresh();
      showMessage('success', t.cancelled);
      onClose();
    },
  });
  return (
    <FormDialog title={t.cancel} submitLabel={t.cancel} form={form} onClose={onClose}>
      <Typography>
        {row.userName} · {row.typeName} · {row.firstDay} – {row.lastDay}
      </Typography>
      <Typography color="textSecondary">{t.cancelLead}</Typography>
      <HalfDayFields name="from" labels={[t.cancelFrom, t.firstHalf]} />
    </FormDialog>
  );
}

function LeaveList({ view }: { view: 'mine' | 'all' }): ReactNode {
  const t = useMessages(leaveMessages);
  const [{ query, setQuery }, navigate, refresh] = [useRoute(), useNavigate(), useRefreshLeave()];
  const [cancelling, setCancelling] = useState<Row>();
  const isAll = view === 'all';
  const states = LEAVE_STATES.map((value) => ({ value, label: t[value] }));
  const list = useList(listLeaves, {
    request: ({ page, limit }) => ({ view, page, limit }),
    filters: [
      ...(isAll ? [{ kind: 'search', name: 'keyword', label: t.search } as const] : []),
      { kind: 'select', name: 'state', label: t.state, options: states },
    ],
  });
  const openId = query.get('id');
  const close = (): void => {
    setQuery({ id: undefined });
    void refresh();
  };
  const periodOf = ({ firstDay, firstHalf, lastDay, lastHalf }: Row): string => {
    const isWhole = firstHalf === 'am' && lastHalf === 'pm';
    const [first, last] = isWhole
      ? [firstDay, lastDay]
      : [`${firstDay} ${t[firstHalf]}`, `${lastDay} ${t[lastHalf]}`];
    return first === last ? first : `${first} – ${last}`;
  };
  return (
    <>
      <ListPage
        title={isAll ? t.records : t.mine}
        list={list}
        banner={!isAll && <BalanceCards />}
        onRefresh={refresh}
        actions={
          <AddButton onClick={() => navigate('/leave/apply')}>
            {isAll ? t.forWhom : t.ask}
          </AddButton>
        }
        empty={{ icon: <BeachAccessOutlined />, title: t.none }}
        onOpen={({ id }) => setQuery({ id })}
        rowActions={{
          width: 120,
          of: (row) => (row.mayCancel ? [{ label: t.cancel, run: () => setCancelling(row) }] : []),
        }}
        columns={[
          ...(isAll ? [{ key: 'userName', label: t.name, width: 110 }] : []),
          { key: 'typeName', label: t.type, width: 150 },
          { key: 'period', label: t.period, width: 270, grow: 1, render: periodOf },
          { key: 'days', label: t.days, width: 90, render: ({ days }) => t.inDays(days) },
          {
            key: 'state',
            label: t.state,
            width: 120,
            render: ({ state }) => <Tag tone={TONES[state]}>{t[state]}</Tag>,
          },
        ]}
      />
      {openId && <RequestSheet key={openId} id={openId} onClose={close} />}
      {cancelling && <CancelDialog row={cancelling} onClose={() => setCancelling(undefined)} />}
    </>
  );
}

export const MyLeave = (): ReactNode => <LeaveList view="mine" />;
export const LeaveRecords = (): ReactNode => <LeaveList view="all" />;
