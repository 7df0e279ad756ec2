import NotificationsNone from '@mui/icons-material/NotificationsNone';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ButtonBase from '@mui/material/ButtonBase';
import Popover from '@mui/material/Popover';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER, FOCUS_RING } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listMyMessages } from '@/lib/contract/messages';
import { MY_MESSAGES } from './address';
import { MessageSummary } from './message-summary';
import { messageTexts } from './messages';
import { useFollowMessage, useMarkMessages, useUnreadMessages } from './queries';

const LATEST = 7;

const item = {
  display: 'block',
  width: 1,
  px: 1.5,
  py: 1,
  font: 'inherit',
  textAlign: 'start',
  '&:hover': { bgcolor: 'action.hover' },
  '&:focus-visible': FOCUS_RING,
};

export function BellPanel(props: { anchor: HTMLElement; onClose: () => void }): ReactNode {
  const t = useMessages(messageTexts);
  const latest = useCall(listMyMessages, { limit: LATEST }, { staleMs: 0 });
  const unread = useUnreadMessages();
  const mark = useMarkMessages();
  const follow = useFollowMessage();
  const seeAll = useLinkTo()(MY_MESSAGES);

  return (
    <Popover
      open
      anchorEl={props.anchor}
      onClose={props.onClose}
      anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
      transformOrigin={{ vertical: -4, horizontal: 'right' }}
      slotProps={{ paper: { role: 'dialog', 'aria-label': t.title, sx: { width: 380 } } }}
    >
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          height: 44,
          pl: 1.5,
          pr: 1,
          borderBottom: BORDER,
        }}
      >
        <Typography variant="h2" sx={{ flex: 1 }}>
          {t.title}
        </Typography>
        {unread > 0 && (
          <Button size="small" variant="text" onClick={() => mark.run({ all: true })}>
            {t.markAll}
          </Button>
        )}
      </Box>
      <Box
        onClick={props.onClose}
        sx={{ display: 'flex', flexDirection: 'column', minHeight: 56, py: 0.5 }}
      >
        <Loaded query={latest}>
          {({ list }) =>
            list.length === 0 ? (
              <EmptyState icon={<NotificationsNone />} title={t.empty} />
            ) : (
              list.map((message) => (
                <ButtonBase key={message.id} onClick={() => follow(message)} sx={item}>
                  <MessageSummary message={message} />
                </ButtonBase>
              ))
            )
          }
        </Loaded>
      </Box>
      <Box onClick={props.onClose} sx={{ p: 0.5, borderTop: BORDER }}>
        <Button fullWidth variant="text" color="primary" {...seeAll}>
          {t.seeAll}
        </Button>
      </Box>
    </Popover>
  );
}
