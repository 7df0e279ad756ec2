import NotificationsNone from '@mui/icons-material/NotificationsNone';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { Dialog } from '@/components/ui/dialog';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { listMyMessages, sendMessage } from '@/lib/contract/messages';
import { MessageSummary, MessageTitle } from './message-summary';
import { messageTexts } from './messages';
import {
  MESSAGE_POLL_MS,
  useFollowMessage,
  useMarkMessages,
  useUnreadMessages,
  type Message,
} from './queries';

const SendDialog = onDemand(async () => (await import('./send-dialog')).SendDialog);

function useMessageColumns(): Column<Message>[] {
  const t = useMessages(messageTexts);
  return [
    { key: 'title', label: t.subject, width: 240, render: (row) => <MessageTitle message={row} /> },
    { key: 'content', label: t.content, width: 240, grow: 1, muted: true },
    { key: 'senderName', label: t.from, width: 110, muted: true },
    {
      key: 'createTime',
      label: t.time,
      width: 120,
      muted: true,
      render: (row) => <Time value={row.createTime} />,
    },
  ];
}

function MessageDetail({ message, onClose }: { message: Message; onClose: () => void }): ReactNode {
  const t = useMessages(messageTexts);
  return (
    <Dialog title={message.title || t.system} onClose={onClose}>
      <Typography variant="body2" color="textSecondary">
        {[message.senderName, message.createTime].filter(Boolean).join(' · ')}
      </Typography>
      <Typography sx={{ mt: 1, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {message.content}
      </Typography>
    </Dialog>
  );
}

export function MessageList(): ReactNode {
  const t = useMessages(messageTexts);
  const { query, setQuery } = useRoute();
  const unread = useUnreadMessages();
  const mark = useMarkMessages();
  const follow = useFollowMessage();
  const [isWriting, setWriting] = useState(false);
  // Kept here, since reading a message takes it out of a list of the unread.
  const [clicked, setClicked] = useState<Message>();
  const options = (['unread', 'read'] as const).map((value) => ({ value, label: t[value] }));
  const list = useList(listMyMessages, {
    pollMs: MESSAGE_POLL_MS,
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      { kind: 'select', name: 'status', label: t.status, anyLabel: t.anyStatus, options },
    ],
  });

  const open = (message: Message): void => {
    if (message.link) return follow(message);
    setClicked(message);
    mark.run({ ids: [message.id] });
  };
  const close = (): void => {
    setClicked(undefined);
    setQuery({ id: undefined });
  };
  const shown = clicked ?? list.result.data?.list.find(({ id }) => id === query.get('id'));

  return (
    <>
      <ListPage
        title={t.title}
        summary={unread > 0 && t.unreadCount(unread)}
        list={list}
        columns={useMessageColumns()}
        card={(row) => <MessageSummary message={row} />}
        onOpen={open}
        empty={{ icon: <NotificationsNone />, title: t.empty, detail: t.emptyDetail }}
        selectionActions={(rows) => (
          <Button size="small" onClick={() => mark.run({ ids: rows.map(({ id }) => id) })}>
            {t.markSelected}
          </Button>
        )}
        actions={
          <>
            {unread > 0 && <Button onClick={() => mark.run({ all: true })}>{t.markAll}</Button>}
            <CallGuard call={sendMessage}>
              <Button variant="contained" color="primary" onClick={() => setWriting(true)}>
                {t.send}
              </Button>
            </CallGuard>
          </>
        }
      />
      {shown && <MessageDetail message={shown} onClose={close} />}
      {isWriting && <SendDialog onClose={() => setWriting(false)} />}
    </>
  );
}
