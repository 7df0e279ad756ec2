import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import type { List } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { useLetterKeys } from '@/components/ui/use-letter-keys';
import { getConversation, openReceivedMail } from '@/lib/contract/mail';
import { getSentMail } from '@/lib/contract/mail-sending';
import { attachmentsOf } from '../attachments';
import { MailView } from '../mail-view';
import { useMarkRead, type Mailbox, type ReceivedRow } from '../queries';
import { Conversation, type ConversationEntry } from './conversation';
import { DetailActions } from './detail-actions';
import { readingMessages } from './messages';
import type { MailActions } from './use-mail-actions';
import { useNeighbours } from './use-neighbours';

interface ReceivedDetailProps {
  id: string;
  tableName: string;
  mailbox?: Mailbox;
  list: List<ReceivedRow>;
  actions: MailActions;
}

const PANES = {
  flex: 1,
  display: 'flex',
  flexDirection: { xs: 'column-reverse', md: 'row' },
  gap: 2,
  minHeight: { md: 0 },
};
const MESSAGE = {
  flex: 1,
  display: 'flex',
  flexDirection: 'column',
  gap: 2,
  minWidth: 0,
  overflow: { md: 'auto' },
  outline: 0,
};

function SentView({ id }: { id: string }): ReactNode {
  const t = useMessages(readingMessages);
  return (
    <Loaded query={useCall(getSentMail, { id }, { quiet: true })}>
      {(sent) => (
        <MailView
          name={sent.createByName}
          address={sent.emailAdress}
          time={sent.createDate}
          facts={[
            [t.to, sent.toPerson],
            [t.cc, sent.ccPerson],
            [t.subject, sent.subject],
          ]}
          files={attachmentsOf(sent.attachmentList, sent.attachments)}
          content={sent.content}
        />
      )}
    </Loaded>
  );
}

function answerersOf(entries: ConversationEntry[], id: string): string[] {
  return [...new Set(entries.filter(({ answersId }) => answersId === id).map(({ name }) => name))];
}

/** One sheet that stays in place while its reader moves from message to message. */
export function ReceivedDetail({
  id,
  tableName,
  mailbox,
  list,
  actions,
}: ReceivedDetailProps): ReactNode {
  const t = useMessages(readingMessages);
  const { setQuery } = useRoute();
  const close = (): void => setQuery({ id: undefined });

  // Asked for each time, since that is what marks it read, and a colleague may have undone that.
  const opened = useCall(openReceivedMail, { id, tableName }, { staleMs: 0, quiet: true });
  const markRead = useMarkRead(tableName);
  useEffect(() => {
    if (opened.isSuccess) markRead(id);
  }, [opened.isSuccess, markRead, id]);

  const thread = useCall(getConversation, { id, tableName }, { quiet: true, keepPrevious: true })
    .data?.list;
  const entries = thread?.some((entry) => entry.kind === 'received' && entry.id === id)
    ? thread
    : [];
  const answerers = answerersOf(entries, id);
  const [sent, setSent] = useState<{ id: string; beside: string }>();
  const sentId = sent?.beside === id ? sent.id : undefined;
  if (sent && !sentId) setSent(undefined);
  const openEntry = (entry: ConversationEntry): void => {
    setSent(entry.kind === 'sent' ? { id: entry.id, beside: id } : undefined);
    if (entry.kind === 'received') setQuery({ id: entry.id });
  };

  // What had the focus may have gone with the last message, and the keys would go unheard.
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) pane.current?.focus();
  }, [id, sentId]);
  const mail = opened.data;
  const neighbours = useNeighbours(list, id);
  const shown = mail ?? list.result.data?.list.find((row) => row.id === id);
  const reply = shown && !opened.isError ? () => actions.answer?.(id, 'reply') : undefined;
  useLetterKeys({ j: neighbours.next, k: neighbours.previous, r: reply }, () => pane.current);

  const buttons = sentId ? (
    <Button onClick={() => setSent(undefined)}>{t.backToMail}</Button>
  ) : (
    shown &&
    !opened.isError && (
      <DetailActions
        {...actions}
        {...neighbours}
        mail={{ ...shown, id }}
        tableName={tableName}
        ownAddress={mailbox?.address}
        onClose={close}
      />
    )
  );

  return (
    <Dialog
      variant="side"
      width={940}
      title={shown ? shown.subject || t.noSubject : t.mail}
      onClose={close}
      actions={buttons}
    >
      <Box sx={PANES}>
        <Box ref={pane} tabIndex={-1} sx={MESSAGE}>
          {sentId ? (
            <SentView key={sentId} id={sentId} />
          ) : (
            <Loaded key={id} query={opened}>
              {(received) => (
                <MailView
                  name={received.fromUserName}
                  address={received.fromUserAddr}
                  time={received.sendTime}
                  note={answerers.length > 0 && <Tag tone="success">{t.answeredBy(answerers)}</Tag>}
                  facts={[
                    [t.to, received.toPerson],
                    [t.cc, received.ccPerson],
                  ]}
                  files={attachmentsOf(received.attachmentList, received.attachment)}
                  content={received.content}
                />
              )}
            </Loaded>
          )}
        </Box>
        {entries.length > 1 && (
          <Conversation
            entries={entries}
            current={sentId ? { kind: 'sent', id: sentId } : { kind: 'received', id }}
            onOpen={openEntry}
          />
        )}
      </Box>
    </Dialog>
  );
}
