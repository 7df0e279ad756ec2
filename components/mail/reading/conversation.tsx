import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { BORDER, tint } from '@/components/ui/theme';
import { Time } from '@/components/ui/time';
import { UnreadDot } from '@/components/ui/unread-dot';
import type { Read } from '@/lib/contract/call';
import type { conversationEntry } from '@/lib/contract/mail';
import { readingMessages } from './messages';

export type ConversationEntry = Read<typeof conversationEntry>;

/** A column beside the message, or a strip above it where there is no room for that. */
const LIST = {
  display: 'flex',
  flexDirection: { md: 'column' },
  gap: 0.75,
  m: 0,
  p: 0,
  overflow: 'auto',
  '& li': { display: 'flex', flex: 'none', width: { xs: 220, md: 'auto' } },
  '& button': {
    width: '100%',
    px: 1.25,
    py: 1,
    border: BORDER,
    borderRadius: 1,
    font: 'inherit',
    fontSize: 13,
    textAlign: 'left',
    color: 'text.primary',
    bgcolor: 'transparent',
    '&:enabled': { cursor: 'pointer' },
    '&:enabled:hover': { bgcolor: 'action.hover' },
    '&[aria-current]': { borderColor: 'primary.main', bgcolor: tint('primary', 0.06) },
  },
};

const PREVIEW = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: { xs: 1, md: 2 },
  mt: 0.25,
  overflow: 'hidden',
  overflowWrap: 'anywhere',
  color: 'text.secondary',
};

interface ConversationProps {
  entries: ConversationEntry[];
  current: Pick<ConversationEntry, 'kind' | 'id'>;
  onOpen: (entry: ConversationEntry) => void;
}

const keepInView = (button: HTMLElement | null): void =>
  void button?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

export function Conversation({ entries, current, onOpen }: ConversationProps): ReactNode {
  const t = useMessages(readingMessages);
  const title = t.conversation(entries.length);
  return (
    <Box
      component="nav"
      aria-label={title}
      sx={{
        flex: 'none',
        display: 'flex',
        flexDirection: 'column',
        gap: 1,
        width: { md: 260 },
        minHeight: 0,
      }}
    >
      <Typography variant="body2" color="textSecondary">
        {title}
      </Typography>
      <Box component="ol" sx={LIST}>
        {entries.map((entry) => {
          const isCurrent = entry.kind === current.kind && entry.id === current.id;
          const mayOpen = entry.actions.includes('open');
          return (
            <li key={entry.kind + entry.id}>
              <button
                type="button"
                ref={isCurrent ? keepInView : undefined}
                disabled={!mayOpen}
                aria-current={isCurrent || undefined}
                onClick={() => onOpen(entry)}
              >
                <Box component="span" sx={{ display: 'flex', alignItems: 'center', gap: 0.75 }}>
                  {!entry.isRead && !isCurrent && <UnreadDot isUnread label={t.unread} />}
                  <Typography component="span" variant="inherit" noWrap sx={{ fontWeight: 600 }}>
                    {entry.name || t.noSender}
                  </Typography>
                  {entry.kind === 'sent' && <Tag tone="success">{t.ours}</Tag>}
                  <Box component="span" sx={{ ml: 'auto', fontSize: 12, color: 'text.secondary' }}>
                    <Time value={entry.time} />
                  </Box>
                </Box>
                <Box component="span" sx={PREVIEW}>
                  {mayOpen ? entry.preview : t.sendersOnly}
                </Box>
              </button>
            </li>
          );
        })}
      </Box>
    </Box>
  );
}
