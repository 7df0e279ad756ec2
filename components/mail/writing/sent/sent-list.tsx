import SendOutlined from '@mui/icons-material/SendOutlined';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { DeliveryTag } from '@/components/ui/delivery-status';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useNavigate, useRoute, useRouteParam } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import type { Read } from '@/lib/contract/call';
import { listSentMail, type sentMailRow } from '@/lib/contract/mail-sending';
import { writingMessages } from '../messages';
import { MAIL_POLL_MS, useMailbox } from '../../queries';
import { AttachmentMark } from '../../reading/received-row';
import { SendLinks } from '../send-shell';
import { editAddress, SentDetail } from './sent-detail';
import { isKnownUnsent, useRetry } from './use-retry';

type SentRow = Read<typeof sentMailRow>;

/** Where recipients fared differently, it also says how many of them the tag is about. */
function Status({ status, recipients = [] }: SentRow): ReactNode {
  const alike = recipients.filter((to) => to.status === status);
  return (
    <span title={alike.map(({ address, error }) => `${address} ${error}`).join('\n')}>
      <DeliveryTag status={status} />
      {alike.length < recipients.length && ` ${alike.length}/${recipients.length}`}
    </span>
  );
}

function useSentColumns(): Column<SentRow>[] {
  const t = useMessages(writingMessages);
  const subject = (row: SentRow): ReactNode => (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
      <Box sx={{ overflow: 'hidden', textOverflow: 'ellipsis' }}>{row.subject || t.noSubject}</Box>
      <AttachmentMark joined={row.attachments} />
    </Box>
  );
  return [
    { key: 'subject', label: t.subject, width: 220, grow: 3, render: subject },
    {
      key: 'toPerson',
      label: t.to,
      width: 180,
      grow: 2,
      render: (row) => row.toPerson.replaceAll(';', '; '),
    },
    { key: 'ccPerson', label: t.cc, width: 180, optional: true },
    {
      key: 'status',
      label: t.status,
      width: 130,
      bundledOnly: true,
      render: (row) => <Status {...row} />,
    },
    { key: 'createByName', label: t.sentBy, width: 110, muted: true },
    {
      key: 'createDate',
      label: t.sendTime,
      width: 120,
      sortable: true,
      muted: true,
      render: (row) => <Time value={row.createDate} />,
    },
  ];
}

export function SentList(): ReactNode {
  const t = useMessages(writingMessages);
  const emailId = useRouteParam('emailId');
  const { query, setQuery } = useRoute();
  const navigate = useNavigate();
  const retry = useRetry();
  const mailbox = useMailbox(({ id }) => id === emailId);
  const list = useList(listSentMail, {
    pollMs: MAIL_POLL_MS,
    defaultSort: { key: 'createDate', order: 'desc' },
    request: ({ page, limit, sort }) => ({
      emailId,
      pageStart: page,
      pageSize: limit,
      orderBy: `create_date ${sort?.order}`,
    }),
    filters: [
      { kind: 'search', name: 'subject', label: t.searchSubject },
      { kind: 'text', name: 'toPerson', label: t.to },
      { kind: 'text', name: 'createByName', label: t.sentBy },
      {
        kind: 'select',
        name: 'undelivered',
        label: t.status,
        options: [{ value: '1', label: t.undelivered }],
        bundledOnly: true,
      },
    ],
  });
  const openId = query.get('id');
  const actionsOf = ({ id, recipients }: SentRow): RowAction[] => [
    { label: t.view, run: () => setQuery({ id }) },
    { label: t.edit, run: () => navigate(editAddress(emailId, id)) },
    ...(recipients?.some(isKnownUnsent) ? [{ label: t.retry, run: () => retry.run(id) }] : []),
  ];

  return (
    <>
      <ListPage
        title={t.sent}
        summary={mailbox?.emailName}
        list={list}
        columns={useSentColumns()}
        onOpen={({ id }) => setQuery({ id })}
        empty={{ icon: <SendOutlined />, title: t.emptySent }}
        actions={<SendLinks current="sent" />}
        rowActions={{ width: 165, of: actionsOf }}
      />
      {openId && (
        <SentDetail id={openId} emailId={emailId} onClose={() => setQuery({ id: undefined })} />
      )}
    </>
  );
}
