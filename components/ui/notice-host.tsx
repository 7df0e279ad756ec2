import CheckCircle from '@mui/icons-material/CheckCircle';
import Close from '@mui/icons-material/Close';
import ErrorIcon from '@mui/icons-material/Error';
import Info from '@mui/icons-material/Info';
import Warning from '@mui/icons-material/Warning';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import {
  currentNotices,
  dismissNotice,
  subscribeToNotices,
  type Notice,
} from '@/lib/client/notices';
import { useMessages } from './locale';
import { uiMessages } from './messages';
import { BORDER, FLOATING_SHADOW } from './theme';

const ICONS = { success: CheckCircle, info: Info, warning: Warning, error: ErrorIcon };

const DETAIL = { whiteSpace: 'pre-line', maxHeight: 200, overflow: 'auto' };

function NoticeCard({ notice }: { notice: Notice }): ReactNode {
  const t = useMessages(uiMessages);
  const [isHeld, setHeld] = useState(false);
  const { id, durationMs, tone, onOpen } = notice;
  const isNotification = notice.kind === 'notification';
  const Icon = ICONS[tone];

  const open = (): void => {
    dismissNotice(id);
    onOpen?.();
  };

  useEffect(() => {
    if (isHeld || durationMs === 0) return;
    const timer = setTimeout(() => dismissNotice(id), durationMs);
    return () => clearTimeout(timer);
  }, [id, durationMs, isHeld]);

  return (
    <Box
      role={tone === 'error' ? 'alert' : 'status'}
      onMouseEnter={() => setHeld(true)}
      onMouseLeave={() => setHeld(false)}
      sx={{
        display: 'flex',
        alignItems: 'flex-start',
        gap: 1,
        px: 1.5,
        py: isNotification ? 1.5 : 1,
        width: isNotification ? 360 : 'auto',
        maxWidth: '100%',
        bgcolor: 'background.paper',
        border: BORDER,
        borderRadius: '8px',
        boxShadow: FLOATING_SHADOW,
        pointerEvents: isNotification ? 'auto' : 'none',
        overflowWrap: 'anywhere',
      }}
    >
      <Icon color={tone} sx={{ mt: '2px' }} />
      <Box sx={{ flex: 1 }}>
        <Typography sx={{ fontWeight: notice.detail ? 600 : 400 }}>
          {onOpen ? (
            <Link
              component="button"
              translate="no"
              color="inherit"
              sx={{ font: 'inherit', textAlign: 'start' }}
              onClick={open}
            >
              {notice.title}
            </Link>
          ) : (
            notice.title
          )}
        </Typography>
        {notice.detail && (
          <Typography variant="body2" color="textSecondary" sx={DETAIL}>
            {notice.detail}
          </Typography>
        )}
      </Box>
      {isNotification && (
        <IconButton size="small" aria-label={t.close} onClick={() => dismissNotice(id)}>
          <Close fontSize="small" />
        </IconButton>
      )}
    </Box>
  );
}

const stack = {
  position: 'fixed',
  insetInline: 16,
  zIndex: 'snackbar',
  display: 'flex',
  flexDirection: 'column',
  gap: 1,
  pointerEvents: 'none',
};

/** A pushed message stays five minutes, just where the top bar's menus open. */
const UNDER_MENUS = { 'body:has(> .MuiPopover-root) &': { zIndex: 'drawer' } };

export function NoticeHost(): ReactNode {
  const notices = useSyncExternalStore(subscribeToNotices, currentNotices, currentNotices);
  const cards = (kind: Notice['kind']): ReactNode =>
    notices
      .filter((notice) => notice.kind === kind)
      .map((notice) => <NoticeCard key={notice.id} notice={notice} />);
  return (
    <>
      <Box sx={{ ...stack, top: 16, alignItems: 'center' }}>{cards('message')}</Box>
      <Box data-notifications sx={{ ...stack, ...UNDER_MENUS, top: 60, alignItems: 'flex-end' }}>
        {cards('notification')}
      </Box>
    </>
  );
}
