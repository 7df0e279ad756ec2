import OutboxOutlined from '@mui/icons-material/OutboxOutlined';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { deliveryMessages, DeliveryTag } from '@/components/ui/delivery-status';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import {
  deliveryStatus,
  listOutbox,
  retryOutboxItem,
  type outboxItem,
} from '@/lib/contract/outbox';
import { outboxMessages } from './messages';

type Item = Read<typeof outboxItem>;

const POLL_MS = 5000;

function useOutboxColumns(): Column<Item>[] {
  const t = useMessages(outboxMessages);
  return [
    { key: 'summary', label: t.summary, width: 180, grow: 3 },
    { key: 'recipient', label: t.recipient, width: 170, grow: 2 },
    { key: 'channelLabel', label: t.channel, width: 110, muted: true },
    {
      key: 'status',
      label: t.status,
      width: 95,
      render: (row) => <DeliveryTag status={row.status} />,
    },
    { key: 'error', label: t.error, width: 120, grow: 2, muted: true },
    { key: 'attempts', label: t.attempts, width: 90, optional: true },
    {
      key: 'createTime',
      label: t.created,
      width: 110,
      muted: true,
      render: (row) => <Time value={row.createTime} />,
    },
  ];
}

function ItemDetail({ item, onClose }: { item: Item; onClose: () => void }): ReactNode {
  const t = useMessages(outboxMessages);
  return (
    <Dialog variant="side" title={item.summary || item.channelLabel} onClose={onClose}>
      <Facts
        items={[
          [t.status, <DeliveryTag status={item.status} />],
          [t.error, item.error],
          [t.recipient, item.recipient],
          [t.channel, item.channelLabel],
          [t.attempts, item.attempts],
          [t.created, item.createTime],
          [t.nextTry, item.nextTryTime],
          [t.sent, item.sentTime],
        ]}
      />
    </Dialog>
  );
}

export function OutboxList(): ReactNode {
  const t = useMessages(outboxMessages);
  const statusNames = useMessages(deliveryMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const [opened, setOpened] = useState<Item>();
  const options = deliveryStatus.options.map((value) => ({ value, label: statusNames[value] }));
  const list = useList(listOutbox, {
    pollMs: POLL_MS,
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      { kind: 'select', name: 'status', label: t.status, options },
    ],
  });

  const retry = useAction(async ({ id, status }: Item) => {
    const question = { title: t.uncertainTitle, detail: t.uncertainDetail, action: t.retry };
    if (status === 'uncertain' && !(await confirm(question))) return;
    await api(retryOutboxItem, { id });
    showMessage('success', t.retried);
    await refresh(listOutbox);
  });
  const actionsOf = (item: Item): RowAction[] =>
    item.actions.includes('retry') ? [{ label: t.retry, run: () => retry.run(item) }] : [];
  const shown = list.result.data?.list.find(({ id }) => id === opened?.id) ?? opened;

  return (
    <>
      <ListPage
        title={t.title}
        summary={t.lead}
        list={list}
        columns={useOutboxColumns()}
        rowActions={{ width: 80, of: actionsOf }}
        onOpen={setOpened}
        empty={{ icon: <OutboxOutlined />, title: t.empty }}
      />
      {shown && <ItemDetail item={shown} onClose={() => setOpened(undefined)} />}
    </>
  );
}
