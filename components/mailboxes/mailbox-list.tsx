import AlternateEmail from '@mui/icons-material/AlternateEmail';
import Alert from '@mui/material/Alert';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { Time } from '@/components/ui/time';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { listMailboxes, removeMailbox, updateMailbox } from '@/lib/contract/mailboxes';
import type { MailboxSettings } from './mailbox-dialog';
import { mailboxMessages } from './messages';
import { AFFECTED_CALLS } from './queries';

const MailboxDialog = onDemand(async () => (await import('./mailbox-dialog')).MailboxDialog);

const POLL_MS = 5000;

const SYNC_TONES: Record<MailboxSettings['syncStatus'], Tone> = {
  off: 'info',
  waiting: 'primary',
  ok: 'success',
  failing: 'error',
};

const namesOf = (people: { name: string }[]): string => people.map(({ name }) => name).join(', ');

function useMailboxColumns(): Column<MailboxSettings>[] {
  const t = useMessages(mailboxMessages);
  return [
    { key: 'emailName', label: t.name, width: 120, grow: 1 },
    { key: 'address', label: t.address, width: 180, grow: 1.5, muted: true },
    {
      key: 'senders',
      label: t.senders,
      width: 125,
      grow: 1.5,
      render: (row) => namesOf(row.senders),
    },
    {
      key: 'readers',
      label: t.readers,
      width: 110,
      grow: 1,
      render: (row) => namesOf(row.readers),
    },
    {
      key: 'syncStatus',
      label: t.receiving,
      width: 135,
      render: ({ syncStatus, syncProgress: progress }) => (
        <Tag tone={SYNC_TONES[syncStatus]}>
          {t[syncStatus]}
          {progress && ` ${Math.floor((100 * progress.done) / progress.total)}%`}
        </Tag>
      ),
    },
    {
      key: 'smtp',
      label: t.sending,
      width: 100,
      render: ({ smtp }) => (
        <Tag tone={smtp ? 'success' : 'info'}>{smtp ? t.configured : t.off}</Tag>
      ),
    },
    {
      key: 'lastSyncTime',
      label: t.lastSync,
      width: 110,
      muted: true,
      render: ({ lastSyncTime }) => lastSyncTime && <Time value={lastSyncTime} />,
    },
  ];
}

export function MailboxList(): ReactNode {
  const t = useMessages(mailboxMessages);
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const mayEdit = useMayCall()(updateMailbox);
  const [editing, setEditing] = useState<{ mailbox?: MailboxSettings }>();
  const list = useList(listMailboxes, {
    pollMs: POLL_MS,
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });

  const remove = useAction(async ({ id, emailName }: MailboxSettings) => {
    const question = { title: t.removeTitle(emailName), detail: t.removeDetail, action: t.remove };
    if (!(await confirm({ ...question, danger: true }))) return;
    await api(removeMailbox, { id });
    showMessage('success', t.removed);
    await refresh(...AFFECTED_CALLS);
  });
  const actionsOf = (mailbox: MailboxSettings): RowAction[] => [
    { label: ui.edit, run: () => setEditing({ mailbox }) },
    { label: t.remove, run: () => remove.run(mailbox), danger: true },
  ];
  const failing = list.result.data?.list.filter(({ syncError }) => syncError) ?? [];

  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        columns={useMailboxColumns()}
        rowActions={mayEdit ? { width: 130, of: actionsOf } : undefined}
        empty={{ icon: <AlternateEmail />, title: t.empty, detail: t.emptyDetail }}
        banner={
          failing.length > 0 && (
            <Alert severity="warning">
              {failing.map(({ id, emailName, syncError }) => (
                <div key={id}>
                  <b>{emailName}</b> {syncError}
                </div>
              ))}
            </Alert>
          )
        }
        actions={mayEdit && <AddButton onClick={() => setEditing({})}>{t.add}</AddButton>}
      />
      {editing && <MailboxDialog mailbox={editing.mailbox} onClose={() => setEditing(undefined)} />}
    </>
  );
}
