import MenuIcon from '@mui/icons-material/Menu';
import Box from '@mui/material/Box';
import { memo, type ReactNode } from 'react';
import { MessageCenter } from '@/components/messages/public';
import { NoticeCarousel } from '@/components/notices/public';
import { SearchButton } from '@/components/search/public';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { LanguageSwitch, ThemeSwitch } from '@/components/ui/preference-switches';
import { AvatarMenu } from './avatar-menu';
import { shellMessages } from './messages';

interface TopBarProps {
  /** The breadcrumb or the top menu. */
  children: ReactNode;
  /** Absent while the menus are hidden. */
  onToggleMenu?: () => void;
  onSignOut: () => void;
}

const look = { display: 'flex', alignItems: 'center', gap: 0.5, height: 48, px: { xs: 1, md: 0 } };

/** A phone has these in the settings drawer. */
const Switches = memo(function Switches(): ReactNode {
  return (
    <Box sx={{ display: { xs: 'none', sm: 'contents' } }}>
      <LanguageSwitch />
      <ThemeSwitch />
    </Box>
  );
});

export function TopBar({ children, onToggleMenu, onSignOut }: TopBarProps): ReactNode {
  const t = useMessages(shellMessages);
  return (
    <Box component="header" sx={look}>
      {onToggleMenu && (
        <IconAction label={t.toggleMenu} onClick={onToggleMenu}>
          <MenuIcon />
        </IconAction>
      )}
      {children}
      <NoticeCarousel />
      <SearchButton />
      <MessageCenter />
      <Switches />
      <AvatarMenu onSignOut={onSignOut} />
    </Box>
  );
}
