import OpenInNew from '@mui/icons-material/OpenInNew';
import Box from '@mui/material/Box';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { noticeMessages } from './messages';
import { linkOf, type Notice } from './notice';

interface NoticeMenuProps {
  anchor: HTMLElement;
  notices: Notice[];
  onOpen: (notice: Notice) => void;
  onClose: () => void;
}

export function NoticeMenu({ anchor, notices, onOpen, onClose }: NoticeMenuProps): ReactNode {
  const t = useMessages(noticeMessages);
  return (
    <Menu
      open
      anchorEl={anchor}
      onClose={onClose}
      slotProps={{ list: { 'aria-label': t.all, component: 'div' }, paper: { sx: { width: 360 } } }}
    >
      {notices.map((notice) => {
        const link = linkOf(notice);
        return (
          <MenuItem
            key={notice.id}
            component={link ? 'a' : 'div'}
            {...link}
            onClick={() => {
              onClose();
              if (!link) onOpen(notice);
            }}
          >
            <Box sx={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>{notice.title}</Box>
            {link && <OpenInNew color="action" fontSize="small" />}
            <Typography variant="caption" color="textSecondary" sx={{ ml: 'auto' }}>
              <Time value={notice.createTime ?? null} />
            </Typography>
          </MenuItem>
        );
      })}
    </Menu>
  );
}
