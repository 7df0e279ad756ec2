import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import UploadFileOutlined from '@mui/icons-material/UploadFileOutlined';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { ImportDialog } from '@/components/ui/import/import-dialog';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read, ReplyOf } from '@/lib/contract/call';
import {
  adjustLeaveBalance,
  BALANCE_TEMPLATE,
  importLeaveBalances,
  listLeaveBalances,
  type importedBalance,
} from '@/lib/contract/leave-balances';
import type { Pool } from '@/lib/contract/leave-settings';
import { LedgerSheet } from './ledger-sheet';
import { leaveMessages } from './messages';
import { useRefreshLeave } from './parts';

type Row = ReplyOf<typeof listLeaveBalances>['list'][number];

function AdjustDialog({
  pool,
  row,
  onClose,
}: {
  pool: Pool;
  row: Row;
  onClose: () => void;
}): ReactNode {
  const [t, ui, refresh] = [useMessages(leaveMessages), useMessages(uiMessages), useRefreshLeave()];
  const form = useCallForm({
    schema: adjustLeaveBalance.request,
    defaultValues: { userId: row.id, pool, days: '', reason: '' },
    async onSubmit(values) {
      await api(adjustLeaveBalance, values, { quiet: true });
      await refresh();
      showMessage('success', ui.saved);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`${row.name} · ${t[pool]} · ${t.inDays(row.left)}`}
      form={form}
      onClose={onClose}
    >
      <TextField name="days" label={t.adjustDays} hint={t.adjustHint} required autoFocus />
      <TextField name="reason" label={t.adjustReason} required />
    </FormDialog>
  );
}

function ImportBalances({ onClose }: { onClose: () => void }): ReactNode {
  const [t, refresh] = [useMessages(leaveMessages), useRefreshLeave()];
  return (
    <ImportDialog<Read<typeof importedBalance>>
      title={t.importBalances}
      lead={t.importLead}
      call={importLeaveBalances}
      template={BALANCE_TEMPLATE}
      columns={[
        { label: t.row, render: ({ row }) => row },
        { label: t.loginName, render: ({ loginName }) => loginName },
        { label: t.name, render: ({ name }) => name },
        { label: t.before, isNumber: true, render: ({ before }) => before },
        { label: t.after, isNumber: true, render: ({ days }) => days },
      ]}
      onImported={refresh}
      onClose={onClose}
    />
  );
}

function BalanceList({ pool }: { pool: Pool }): ReactNode {
  const [t, user] = [useMessages(leaveMessages), useUser()];
  const [opened, setOpened] = useState<{ explained?: Row; adjusted?: Row; isImporting?: true }>({});
  const close = (): void => setOpened({});
  const list = useList(listLeaveBalances, {
    request: ({ page, limit }) => ({ pool, page, limit }),
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const basis: Record<Pool, Column<Row>[]> = {
    annual: [
      { key: 'careerStartDate', label: t.careerStart, width: 130, muted: true },
      { key: 'hireDate', label: t.hireDate, width: 120, muted: true },
    ],
    childcare: [
      {
        key: 'children',
        label: t.children,
        width: 160,
        render: (row) => row.children.join(', ') || t.noChildOfAge,
      },
    ],
  };
  return (
    <>
      <ListPage
        title={t[pool]}
        list={list}
        empty={{ icon: <PeopleOutlined />, title: t.nobody, detail: t.noGrantsDetail }}
        actions={
          pool === 'annual' && (
            <Button
              startIcon={<UploadFileOutlined />}
              onClick={() => setOpened({ isImporting: true })}
            >
              {t.importBalances}
            </Button>
          )
        }
        onOpen={(explained) => setOpened({ explained })}
        rowActions={{
          width: 90,
          of: (row) =>
            row.id === user.id
              ? []
              : [{ label: t.adjust, run: () => setOpened({ adjusted: row }) }],
        }}
        columns={[
          { key: 'name', label: t.name, width: 120 },
          { key: 'deptName', label: t.department, width: 140, grow: 1, muted: true },
          ...basis[pool],
          { key: 'given', label: t.given, width: 90, render: ({ given }) => String(given) },
          { key: 'taken', label: t.taken, width: 140, render: ({ taken }) => String(taken) },
          { key: 'left', label: t.left, width: 100, render: ({ left }) => <b>{t.inDays(left)}</b> },
        ]}
      />
      {opened.explained && <LedgerSheet pool={pool} person={opened.explained} onClose={close} />}
      {opened.adjusted && <AdjustDialog pool={pool} row={opened.adjusted} onClose={close} />}
      {opened.isImporting && <ImportBalances onClose={close} />}
    </>
  );
}

export const AnnualBalances = (): ReactNode => <BalanceList pool="annual" />;
export const ChildcareBalances = (): ReactNode => <BalanceList pool="childcare" />;
