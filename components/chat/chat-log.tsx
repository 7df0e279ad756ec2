import ChatOutlined from '@mui/icons-material/ChatOutlined';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { deliveryMessages, DeliveryTag } from '@/components/ui/delivery-status';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { useAction, useRefresh, type Action } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import { pageChatMessages, retryChatMessage, type chatMessage } from '@/lib/contract/chat';
import { deliveryStatus } from '@/lib/contract/outbox';
import { Bubbles } from './bubbles';
import { chatMessages } from './messages';
import { useServiceName, useServiceOptions } from './use-services';
import { useShowOutcome } from './use-show-outcome';

type Message = Read<typeof chatMessage>;

const POLL_MS = 5000;

const isRetriable = ({ actions }: Message): boolean => actions.includes('retry');

function MessageDetail(props: {
  message: Message;
  retry: Action<[Message]>;
  onClose: () => void;
}): ReactNode {
  const { message, retry, onClose } = props;
  const t = useMessages(chatMessages);
  const serviceName = useServiceName();
  const { link } = message.content;
  const actions = (link || isRetriable(message)) && (
    <>
      {isRetriable(message) && (
        <Button
          variant="contained"
          color="primary"
          loading={retry.isRunning}
          onClick={() => retry.run(message)}
        >
          {t.retry}
        </Button>
      )}
      {link && (
        <Button href={link.url} target="_blank" rel="noreferrer">
          {t.openPage}
        </Button>
      )}
    </>
  );
  return (
    <Dialog variant="side" title={message.purpose} actions={actions} onClose={onClose}>
      <Bubbles label={t.message} messages={[message.content]} />
      <Facts
        items={[
          [t.status, <DeliveryTag status={message.status} />],
          [t.error, message.error],
          [t.recipient, message.recipient],
          [t.service, serviceName(message.service)],
          [t.attempts, message.attempts],
          [t.created, message.createTime],
          [t.nextTry, message.nextTryTime],
          [t.sent, message.sentTime],
        ]}
      />
    </Dialog>
  );
}

export function ChatLog(): ReactNode {
  const t = useMessages(chatMessages);
  const statusNames = useMessages(deliveryMessages);
  const serviceName = useServiceName();
  const showOutcome = useShowOutcome();
  const confirm = useConfirm();
  const refresh = useRefresh();
  const [opened, setOpened] = useState<Message>();
  const statuses = deliveryStatus.options.map((value) => ({ value, label: statusNames[value] }));
  const list = useList(pageChatMessages, {
    pollMs: POLL_MS,
    filters: [
      { kind: 'search', name: 'keyword', label: t.searchLog },
      { kind: 'select', name: 'status', label: t.status, options: statuses },
      { kind: 'select', name: 'service', label: t.service, options: useServiceOptions() },
      { kind: 'period', label: t.time, more: true },
    ],
  });
  const retry = useAction(async ({ id, status, recipient }: Message) => {
    const question = { title: t.uncertainTitle, detail: t.uncertainDetail, action: t.retry };
    if (status === 'uncertain' && !(await confirm(question))) return;
    showOutcome(recipient, await api(retryChatMessage, { id }));
    setOpened(undefined);
    await refresh(pageChatMessages);
  });
  const shown = list.result.data?.list.find(({ id }) => id === opened?.id) ?? opened;

  return (
    <>
      <ListPage
        title={t.log}
        list={list}
        onOpen={setOpened}
        empty={{ icon: <ChatOutlined />, title: t.noMessages }}
        rowActions={{
          width: 100,
          of: (row) => (isRetriable(row) ? [{ label: t.retry, run: () => retry.run(row) }] : []),
        }}
        columns={[
          { key: 'summary', label: t.message, width: 180, grow: 3 },
          { key: 'recipient', label: t.recipient, width: 110, grow: 1 },
          {
            key: 'service',
            label: t.service,
            width: 90,
            muted: true,
            render: (row) => serviceName(row.service),
          },
          { key: 'purpose', label: t.purpose, width: 145, muted: true },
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
            label: t.time,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createTime} />,
          },
        ]}
      />
      {shown && (
        <MessageDetail message={shown} retry={retry} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
