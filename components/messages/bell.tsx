import NotificationsNone from '@mui/icons-material/NotificationsNone';
import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { isOffered } from '@/lib/client/availability';
import { countUnreadMessages } from '@/lib/contract/messages';
import { messageTexts } from './messages';
import { useUnreadMessages } from './queries';
import { useLiveChannel } from './use-live-channel';

const BellPanel = onDemand(async () => (await import('./bell-panel')).BellPanel);

const badge = {
  position: 'absolute',
  top: 0,
  left: '52%',
  minWidth: 15,
  px: '3px',
  borderRadius: '8px',
  fontSize: 10,
  fontWeight: 600,
  lineHeight: '15px',
  color: 'primary.contrastText',
  bgcolor: 'primary.main',
};

/** The window's live channel, and the bell. An existing server has the first and not the second. */
export function MessageCenter(): ReactNode {
  useLiveChannel();
  const t = useMessages(messageTexts);
  const unread = useUnreadMessages();
  const [anchor, setAnchor] = useState<HTMLElement>();
  if (!isOffered(countUnreadMessages)) return null;
  return (
    <>
      <IconAction
        label={t.bell(unread)}
        aria-haspopup="dialog"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <NotificationsNone />
        {unread > 0 && (
          <Box component="span" aria-hidden sx={badge}>
            {unread > 99 ? '99+' : unread}
          </Box>
        )}
      </IconAction>
      {anchor && <BellPanel anchor={anchor} onClose={() => setAnchor(undefined)} />}
    </>
  );
}
