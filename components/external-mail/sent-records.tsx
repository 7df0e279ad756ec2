import EditOutlined from '@mui/icons-material/EditOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { DeliveryTag } from '@/components/ui/delivery-status';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import type { Read } from '@/lib/contract/call';
import { listExternalMail, type externalMailRow } from '@/lib/contract/external-mail';
import { externalMessages } from './messages';
import type { MailParameters } from './parameters';
import { ExternalMailDialog } from './public';

const RecordDetail = onDemand(async () => (await import('./record-detail')).RecordDetail);

const POLL_MS = 30_000;

function useRecordColumns(): Column<Read<typeof externalMailRow>>[] {
  const t = useMessages(externalMessages);
  return [
    {
      key: 'subject',
      label: t.subject,
      width: 200,
      grow: 3,
      render: (row) => row.subject || t.noSubject,
    },
    { key: 'toPerson', label: t.to, width: 180, grow: 2 },
    { key: 'ccPerson', label: t.cc, width: 180, optional: true },
    { key: 'templateName', label: t.template, width: 110, muted: true, bundledOnly: true },
    { key: 'emailAdress', label: t.from, width: 180, optional: true },
    {
      key: 'status',
      label: t.status,
      width: 100,
      bundledOnly: true,
      render: (row) => <DeliveryTag status={row.status} />,
    },
    { key: 'createByName', label: t.sentBy, width: 100, muted: true },
    {
      key: 'createDate',
      label: t.sendTime,
      width: 120,
      muted: true,
      render: (row) => <Time value={row.createDate} />,
    },
  ];
}

export function SentRecords(): ReactNode {
  const t = useMessages(externalMessages);
  const { query, setQuery } = useRoute();
  const [writing, setWriting] = useState<MailParameters>();
  const list = useList(listExternalMail, {
    pollMs: POLL_MS,
    request: ({ page, limit }) => ({ pageStart: page, pageSize: limit }),
    filters: [
      { kind: 'search', name: 'subject', label: t.searchSubject },
      { kind: 'text', name: 'toPerson', label: t.to },
      { kind: 'text', name: 'createByName', label: t.sentBy },
    ],
  });
  const openId = query.get('id');
  const closeDetail = (): void => setQuery({ id: undefined });

  return (
    <>
      <ListPage
        title={t.records}
        list={list}
        columns={useRecordColumns()}
        onOpen={({ id }) => setQuery({ id })}
        empty={{ icon: <SendOutlined />, title: t.noRecords, detail: t.noRecordsDetail }}
        actions={
          <Button
            variant="contained"
            color="primary"
            startIcon={<EditOutlined />}
            onClick={() => setWriting({})}
          >
            {t.write}
          </Button>
        }
      />
      {openId && (
        <RecordDetail
          id={openId}
          onClose={closeDetail}
          onWrite={(parameters) => {
            closeDetail();
            setWriting(parameters);
          }}
        />
      )}
      {writing && <ExternalMailDialog {...writing} onCloseDialog={() => setWriting(undefined)} />}
    </>
  );
}
