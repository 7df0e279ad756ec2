import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { UnreadDot } from '@/components/ui/unread-dot';
import { messageTexts } from './messages';
import type { Message } from './queries';

const ROW = { display: 'flex', alignItems: 'center', gap: 1, minWidth: 0 };
const ONE_LINE = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' };

export function MessageTitle({ message }: { message: Message }): ReactNode {
  const t = useMessages(messageTexts);
  const color = message.type === 'error' ? 'error.main' : undefined;
  return (
    <Box component="span" sx={ROW}>
      <UnreadDot isUnread={!message.isRead} label={t.unread} />
      <Box component="span" sx={{ ...ONE_LINE, color, fontWeight: message.isRead ? 400 : 600 }}>
        {message.title || t.system}
      </Box>
    </Box>
  );
}

/** Two lines, under the bell and on a phone. */
export function MessageSummary({ message }: { message: Message }): ReactNode {
  return (
    <>
      <Box component="span" sx={{ ...ROW, justifyContent: 'space-between' }}>
        <MessageTitle message={message} />
        <Box component="span" sx={{ fontSize: 12, color: 'text.secondary' }}>
          <Time value={message.createTime} />
        </Box>
      </Box>
      <Box
        component="span"
        sx={{ ...ONE_LINE, display: 'block', pl: '15px', fontSize: 13, color: 'text.secondary' }}
      >
        {message.content}
      </Box>
    </>
  );
}
