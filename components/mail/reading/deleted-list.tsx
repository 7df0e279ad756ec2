import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo, useRouteParam } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import {
  DELETED_KEPT_DAYS,
  listDeletedMail,
  restoreMails,
  type deletedMailRow,
} from '@/lib/contract/mail-deleting';
import { inboxAddress, useMailbox } from '../queries';
import { readingMessages } from './messages';
import { ReceivedCard, Sender, Subject } from './received-row';
import { INBOX_CALLS } from './use-mail-actions';

type Row = Read<typeof deletedMailRow>;

function useDeletedColumns(): Column<Row>[] {
  const t = useMessages(readingMessages);
  const times = (['sendTime', 'deleteTime', 'purgeTime'] as const).map((key): Column<Row> => ({
    key,
    label: t[key],
    width: 115,
    muted: true,
    render: (row) => <Time value={row[key]} />,
  }));
  return [
    { key: 'fromUserName', label: t.from, width: 170, render: (row) => <Sender row={row} /> },
    {
      key: 'subject',
      label: t.subject,
      width: 240,
      grow: 1,
      render: (row) => <Subject row={row} />,
    },
    ...times,
  ];
}

export function DeletedList(): ReactNode {
  const t = useMessages(readingMessages);
  const tableName = useRouteParam('tableName');
  const linkTo = useLinkTo();
  const refresh = useRefresh();
  const mailbox = useMailbox((one) => one.tableName === tableName);
  const list = useList(listDeletedMail, {
    request: ({ page, limit }) => ({ tableName, pageStart: page, pageSize: limit }),
    filters: [{ kind: 'search', name: 'fullSearch', label: t.search }],
  });
  const restore = useAction(async (rows: Row[], then?: () => void) => {
    await api(restoreMails, { tableName, ids: rows.map(({ id }) => id).join() });
    showMessage('success', t.restored(rows.length));
    then?.();
    await refresh(...INBOX_CALLS);
  });

  return (
    <ListPage
      title={mailbox ? t.deletedFrom(mailbox.emailName) : t.deleted}
      summary={t.deletedSummary(DELETED_KEPT_DAYS)}
      list={list}
      columns={useDeletedColumns()}
      card={(row) => <ReceivedCard row={row} />}
      rowActions={{ width: 90, of: (row) => [{ label: t.restore, run: () => restore.run([row]) }] }}
      selectionActions={(rows, untick) => (
        <Button loading={restore.isRunning} onClick={() => restore.run(rows, untick)}>
          {t.restore}
        </Button>
      )}
      empty={{
        icon: <DeleteOutlined />,
        title: t.noneDeleted,
        detail: t.deletedSummary(DELETED_KEPT_DAYS),
      }}
      actions={<Button {...linkTo(inboxAddress(tableName))}>{t.backToInbox}</Button>}
    />
  );
}
