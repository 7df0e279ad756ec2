import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { CallGuard, useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { DictionaryTag, useDictionaryOptions } from '@/components/ui/dictionary';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList, type List } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { useAction, useRefresh, type Action } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  ACCOUNT_STATUS_DICTIONARY,
  createAccount,
  issueResetLink,
  listAccounts,
  setAccountStatus,
} from '@/lib/contract/accounts';
import { findPeople } from '@/lib/contract/directory';
import type { Account } from './account-dialog';
import { accountMessages } from './messages';
import { useResetLink } from './reset-link';

const DepartmentPicker = onDemand(
  async () => (await import('@/components/ui/department-picker')).DepartmentPicker,
);
const AccountDialog = onDemand(async () => (await import('./account-dialog')).AccountDialog);

function useAccountList(): List<Account> {
  const t = useMessages(accountMessages);
  const statuses = useDictionaryOptions(ACCOUNT_STATUS_DICTIONARY);
  return useList(listAccounts, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'custom',
        name: 'deptId',
        label: t.department,
        render: (value, onChange) => (
          <DepartmentPicker
            aria-label={t.department}
            placeholder={t.anyDepartment}
            value={value}
            onChange={(id) => onChange(id ?? '')}
          />
        ),
      },
      { kind: 'select', name: 'status', label: t.status, options: statuses },
    ],
  });
}

function useAccountColumns(): Column<Account>[] {
  const t = useMessages(accountMessages);
  return [
    { key: 'name', label: t.name, width: 100, grow: 1 },
    { key: 'loginName', label: t.loginName, width: 110, grow: 1, sortable: true },
    { key: 'email', label: t.email, width: 150, grow: 2, muted: true, optional: true },
    { key: 'deptName', label: t.department, width: 120, grow: 1 },
    {
      key: 'roles',
      label: t.roles,
      width: 150,
      grow: 1.5,
      render: ({ roles }) => roles.map(({ name }) => name).join(', '),
    },
    {
      key: 'status',
      label: t.status,
      width: 85,
      render: ({ status }) => <DictionaryTag type={ACCOUNT_STATUS_DICTIONARY} value={status} />,
    },
    {
      key: 'lastLoginTime',
      label: t.lastLogin,
      width: 125,
      sortable: true,
      muted: true,
      render: ({ lastLoginTime, hasPassword }) =>
        lastLoginTime ? <Time value={lastLoginTime} /> : !hasPassword && <Tag>{t.noPassword}</Tag>,
    },
  ];
}

function useSetStatus(): Action<[Account[], Account['status']]> {
  const t = useMessages(accountMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  return useAction(async (accounts, status) => {
    if (status === 'disabled') {
      const [only, ...others] = accounts;
      const title =
        only && others.length === 0 ? t.disableOne(only.name) : t.disableMany(accounts.length);
      if (!(await confirm({ title, detail: t.disableDetail, action: t.disable, danger: true })))
        return;
    }
    const outcomes = await Promise.allSettled(
      accounts.map(({ id }) => api(setAccountStatus, { id, status })),
    );
    const done = outcomes.filter((outcome) => outcome.status === 'fulfilled').length;
    if (done > 0) showMessage('success', status === 'active' ? t.enabled(done) : t.disabled(done));
    await refresh(listAccounts, findPeople);
  });
}

export function AccountList(): ReactNode {
  const t = useMessages(accountMessages);
  const ui = useMessages(uiMessages);
  const mayCall = useMayCall();
  const navigate = useNavigate();
  const setStatus = useSetStatus();
  const resetLink = useResetLink();
  const [editing, setEditing] = useState<{ account?: Account }>();

  const actionsOf = (account: Account): RowAction[] => {
    const isActive = account.status === 'active';
    const all: Record<Account['actions'][number], RowAction> = {
      edit: { label: ui.edit, run: () => setEditing({ account }) },
      resetPassword: { label: t.resetLink, run: () => resetLink.issue(account) },
      setStatus: {
        label: isActive ? t.disable : t.enable,
        run: () => setStatus.run([account], isActive ? 'disabled' : 'active'),
      },
    };
    const order = ['edit', 'resetPassword', 'setStatus'] as const;
    return [
      { label: t.roles, run: () => navigate(`/system/user-auth/role/${account.id}`) },
      ...order.filter((name) => account.actions.includes(name)).map((name) => all[name]),
    ];
  };

  const statusButton = (rows: Account[], status: Account['status'], label: string): ReactNode => {
    const changed = rows.filter(
      (row) => row.status !== status && row.actions.includes('setStatus'),
    );
    return (
      <Button
        disabled={changed.length === 0 || setStatus.isRunning}
        onClick={() => setStatus.run(changed, status)}
      >
        {label}
      </Button>
    );
  };
  const selectionActions = (rows: Account[]): ReactNode => (
    <>
      {statusButton(rows, 'active', t.enable)}
      {statusButton(rows, 'disabled', t.disable)}
    </>
  );

  return (
    <>
      <ListPage
        title={t.title}
        list={useAccountList()}
        columns={useAccountColumns()}
        rowActions={{ width: 255, of: actionsOf }}
        selectionActions={mayCall(setAccountStatus) ? selectionActions : undefined}
        actions={
          <CallGuard call={createAccount}>
            <AddButton onClick={() => setEditing({})}>{t.add}</AddButton>
          </CallGuard>
        }
      />
      {editing && (
        <AccountDialog
          account={editing.account}
          onClose={() => setEditing(undefined)}
          onAdded={(added) => mayCall(issueResetLink) && resetLink.issue(added)}
        />
      )}
      {resetLink.dialog}
    </>
  );
}
