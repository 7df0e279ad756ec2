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
import type { UnsavedByTab } from './tabs';

interface TopBarProps {
  /** The breadcrumb or the top menu. */
  children: ReactNode;
  /** Absent while the menus are hidden. */
  onToggleMenu?: () => void;
  unsaved: UnsavedByTab;
}

const look = { display: 'flex', alignItems: 'center', gap: 0.5, height: 48, px: { xs: 1, md: 0 } };

const MenuToggle = memo(function MenuToggle({ onClick }: { onClick: () => void }): ReactNode {
  const t = useMessages(shellMessages);
  return (
    <IconAction label={t.toggleMenu} onClick={onClick}>
      <MenuIcon />
    </IconAction>
  );
});

/** What is the same on every tab, so that a move to another leaves it alone. */
const Tools = memo(function Tools({ unsaved }: Pick<TopBarProps, 'unsaved'>): ReactNode {
  return (
    <>
      <NoticeCarousel />
      <SearchButton />
      <MessageCenter />
      {/* A phone has these in the settings drawer. */}
      <Box sx={{ display: { xs: 'none', sm: 'contents' } }}>
        <LanguageSwitch />
        <ThemeSwitch />
      </Box>
      <AvatarMenu unsaved={unsaved} />
    </>
  );
});

export function TopBar({ children, onToggleMenu, unsaved }: TopBarProps): ReactNode {
  return (
    <Box component="header" sx={look}>
      {onToggleMenu && <MenuToggle onClick={onToggleMenu} />}
      {children}
      <Tools unsaved={unsaved} />
    </Box>
  );
}
