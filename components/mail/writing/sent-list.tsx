import EditOutlined from '@mui/icons-material/EditOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { DeliveryTag } from '@/components/ui/delivery-status';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo, useRoute, useRouteParam } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import type { Read } from '@/lib/contract/call';
import { listSentMail, type sentMailRow } from '@/lib/contract/mail-sending';
import { writingMessages } from './messages';
import { MAIL_POLL_MS, useMailbox } from '../queries';
import { AttachmentMark } from '../reading/received-row';
import { SentDetail } from './sent-detail';

type SentRow = Read<typeof sentMailRow>;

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
    { key: 'toPerson', label: t.to, width: 180, grow: 2 },
    { key: 'ccPerson', label: t.cc, width: 180, optional: true },
    {
      key: 'status',
      label: t.status,
      width: 100,
      bundledOnly: true,
      render: (row) => <DeliveryTag status={row.status} />,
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
  const linkTo = useLinkTo();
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
    ],
  });
  const openId = query.get('id');

  return (
    <>
      <ListPage
        title={t.sent}
        summary={mailbox?.emailName}
        list={list}
        columns={useSentColumns()}
        onOpen={({ id }) => setQuery({ id })}
        empty={{ icon: <SendOutlined />, title: t.emptySent }}
        actions={
          <Button
            variant="contained"
            color="primary"
            startIcon={<EditOutlined />}
            {...linkTo(`/send/${emailId}`)}
          >
            {t.write}
          </Button>
        }
      />
      {openId && (
        <SentDetail id={openId} emailId={emailId} onClose={() => setQuery({ id: undefined })} />
      )}
    </>
  );
}
