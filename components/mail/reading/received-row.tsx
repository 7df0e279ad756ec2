import AttachFile from '@mui/icons-material/AttachFile';
import Reply from '@mui/icons-material/Reply';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { UnreadDot } from '@/components/ui/unread-dot';
import { readingMessages } from './messages';
import type { ReceivedRow } from '../queries';

const ONE_LINE = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' } as const;
const ROW = { display: 'flex', alignItems: 'center', gap: 1, minWidth: 0 };

const weightOf = (row: ReceivedRow): number => (row.isRead ? 400 : 600);

export function Sender({ row }: { row: ReceivedRow }): ReactNode {
  const t = useMessages(readingMessages);
  return (
    <Box sx={ROW} title={row.fromUserAddr}>
      <UnreadDot isUnread={!row.isRead} label={t.unread} />
      <span style={{ ...ONE_LINE, fontWeight: weightOf(row) }}>
        {row.fromUserName || row.fromUserAddr || t.noSender}
      </span>
    </Box>
  );
}

export function AttachmentMark({ joined }: { joined: string }): ReactNode {
  const t = useMessages(readingMessages);
  return joined && <AttachFile fontSize="small" color="action" titleAccess={t.hasAttachments} />;
}

function Answered({ names = [] }: { names?: string[] }): ReactNode {
  const t = useMessages(readingMessages);
  if (names.length === 0) return null;
  return (
    <Box
      title={t.answeredBy(names)}
      sx={{ ...ROW, flex: 'none', gap: 0.25, fontSize: 12, color: 'success.main' }}
    >
      <Reply fontSize="small" titleAccess={t.answeredBy(names)} />
      <span aria-hidden>
        {names[0]}
        {names.length > 1 && ` +${names.length - 1}`}
      </span>
    </Box>
  );
}

export function Subject({ row }: { row: ReceivedRow }): ReactNode {
  const t = useMessages(readingMessages);
  return (
    <Box sx={ROW}>
      <Box sx={{ ...ONE_LINE, flex: 1, color: 'text.secondary' }}>
        <Box component="span" sx={{ mr: 1.5, color: 'text.primary', fontWeight: weightOf(row) }}>
          {row.subject || t.noSubject}
        </Box>
        <span>{row.preview}</span>
      </Box>
      <Answered names={row.answeredBy} />
      <AttachmentMark joined={row.attachment} />
    </Box>
  );
}

/** Two lines, for where a table's row would not fit. */
export function ReceivedCard({ row }: { row: ReceivedRow }): ReactNode {
  return (
    <>
      <Box sx={{ ...ROW, justifyContent: 'space-between' }}>
        <Sender row={row} />
        <Box sx={{ fontSize: 12, color: 'text.secondary' }}>
          <Time value={row.sendTime} />
        </Box>
      </Box>
      <Box sx={{ pl: '15px', mt: '2px', fontSize: 13 }}>
        <Subject row={row} />
      </Box>
    </>
  );
}
