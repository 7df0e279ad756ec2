import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import EditOutlined from '@mui/icons-material/EditOutlined';
import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import InboxOutlined from '@mui/icons-material/InboxOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { focusedRowId, moveRowFocus } from '@/components/ui/list/row-focus';
import type { Column } from '@/components/ui/list/types';
import { useList, type List } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useLinkTo, useRoute, useRouteParam } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { FileButton, FileDrop } from '@/components/ui/upload/file-drop';
import { useRefresh } from '@/components/ui/use-call';
import { useLetterKeys } from '@/components/ui/use-letter-keys';
import { isOffered } from '@/lib/client/availability';
import { countUnread, importMail, listMyMailboxes, listReceivedMail } from '@/lib/contract/mail';
import { listDeletedMail } from '@/lib/contract/mail-deleting';
import {
  inboxAddress,
  MAIL_POLL_MS,
  useMailbox,
  useUnreadCount,
  type ReceivedRow,
} from '../queries';
import { ImportProgress, useMailImport } from './mail-import';
import { readingMessages } from './messages';
import { ProductFilter } from './product-filter';
import { ReceivedCard, Sender, Subject } from './received-row';
import { SelectionActions } from './selection-actions';
import { SyncState } from './sync-state';
import { useMailActions } from './use-mail-actions';

const ReceivedDetail = onDemand(async () => (await import('./received-detail')).ReceivedDetail);

function useInboxList(tableName: string, mailboxId?: string): List<ReceivedRow> {
  const t = useMessages(readingMessages);
  const readStates = [
    { value: '0', label: t.unread },
    { value: '1', label: t.read },
  ];
  return useList(listReceivedMail, {
    pollMs: MAIL_POLL_MS,
    defaultSort: { key: 'sendTime', order: 'desc' },
    request: ({ page, limit, sort }) => ({
      tableName,
      pageStart: page,
      pageSize: limit,
      orderBy: `send_time ${sort?.order}`,
    }),
    filters: [
      { kind: 'search', name: 'fullSearch', label: t.search },
      {
        kind: 'select',
        name: 'isRead',
        label: t.readState,
        anyLabel: t.anyReadState,
        options: readStates,
        bundledOnly: true,
      },
      { kind: 'text', name: 'fromUserName', label: t.from, more: true },
      { kind: 'text', name: 'fromUserAddr', label: t.fromAddress, more: true },
      { kind: 'keywords', name: 'subjectList', label: t.subjectKeywords, more: true },
      { kind: 'period', label: t.sendTime, more: true },
      { kind: 'text', name: 'attachment', label: t.attachmentName, more: true },
      {
        kind: 'custom',
        name: 'sqlContent',
        label: t.productCode,
        more: true,
        render: (value, onChange, id) => <ProductFilter {...{ id, mailboxId, value, onChange }} />,
      },
    ],
  });
}

function useInboxColumns(): Column<ReceivedRow>[] {
  const t = useMessages(readingMessages);
  return [
    { key: 'fromUserName', label: t.from, width: 190, render: (row) => <Sender row={row} /> },
    { key: 'fromUserAddr', label: t.fromAddress, width: 220, optional: true, muted: true },
    {
      key: 'subject',
      label: t.subject,
      width: 260,
      grow: 1,
      render: (row) => <Subject row={row} />,
    },
    { key: 'toPerson', label: t.to, width: 220, optional: true, muted: true },
    {
      key: 'sendTime',
      label: t.sendTime,
      width: 120,
      sortable: true,
      muted: true,
      render: (row) => <Time value={row.sendTime} />,
    },
  ];
}

export function Inbox(): ReactNode {
  const t = useMessages(readingMessages);
  const tableName = useRouteParam('tableName');
  const { query, setQuery } = useRoute();
  const linkTo = useLinkTo();
  const refresh = useRefresh();
  const mailbox = useMailbox((one) => one.tableName === tableName);
  const unread = useUnreadCount(tableName);
  const list = useInboxList(tableName, mailbox?.id);
  const actions = useMailActions(tableName, mailbox);
  const importing = useMailImport(tableName);

  const openId = query.get('id');
  const total = list.result.data?.total;
  const words = Object.keys(list.state.filters).length > 0 ? t.matches : t.counts;
  const mayImport = isOffered(importMail);

  const replyToFocused = (): void => {
    const id = focusedRowId();
    if (id) actions.answer?.(id, 'reply');
  };
  useLetterKeys(
    openId ? {} : { j: () => moveRowFocus(1), k: () => moveRowFocus(-1), r: replyToFocused },
  );

  return (
    <FileDrop hint={t.dropToImport} onFiles={importing.start} disabled={!mayImport}>
      <ListPage
        title={mailbox?.emailName ?? t.inbox}
        summary={total !== undefined && unread !== undefined && words(total, unread)}
        list={list}
        columns={useInboxColumns()}
        card={(row) => <ReceivedCard row={row} />}
        onOpen={({ id }) => setQuery({ id })}
        selectionActions={
          (actions.mark ?? actions.remove) &&
          ((rows, untick) => <SelectionActions {...actions} rows={rows} untick={untick} />)
        }
        onRefresh={() => refresh(countUnread, listMyMailboxes)}
        empty={{ icon: <InboxOutlined />, title: t.emptyInbox, detail: t.emptyInboxDetail }}
        banner={
          <>
            {mailbox && <SyncState mailbox={mailbox} />}
            <ImportProgress importing={importing} />
          </>
        }
        actions={
          <>
            {actions.remove && isOffered(listDeletedMail) && (
              <Button
                startIcon={<DeleteOutlined />}
                {...linkTo(`${inboxAddress(tableName)}/deleted`)}
              >
                {t.deleted}
              </Button>
            )}
            {mayImport && (
              <FileButton startIcon={<FileUploadOutlined />} onFiles={importing.start}>
                {t.import}
              </FileButton>
            )}
            {mailbox?.authorSendData === '1' && (
              <Button
                variant="contained"
                color="primary"
                startIcon={<EditOutlined />}
                {...linkTo(`/send/${mailbox.id}`)}
              >
                {t.write}
              </Button>
            )}
          </>
        }
      />

      {openId && <ReceivedDetail id={openId} {...{ tableName, mailbox, list, actions }} />}
    </FileDrop>
  );
}
