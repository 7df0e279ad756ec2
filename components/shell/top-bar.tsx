import MenuIcon from '@mui/icons-material/Menu';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { MessageCenter } from '@/components/messages/public';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { LanguageSwitch, ThemeSwitch } from '@/components/ui/preference-switches';
import { AppLink } from '@/components/ui/route';
import { AvatarMenu } from './avatar-menu';
import { shellMessages } from './messages';

export interface Crumb {
  title: string;
  /** Absent for a directory and for the current page. */
  address?: string;
}

const crumbs = {
  flex: 1,
  minWidth: 0,
  '& ol': { display: 'flex', m: 0, p: 0, listStyle: 'none', color: 'text.secondary' },
  '& li': { display: { xs: 'none', sm: 'block' }, whiteSpace: 'nowrap' },
  '& li:not(:last-of-type)::after': { content: '"/"', mx: 1, opacity: 0.5 },
  '& li:last-of-type': {
    display: 'block',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    color: 'text.primary',
  },
};

interface TopBarProps {
  breadcrumb: Crumb[];
  onToggleMenu: () => void;
  onSignOut: () => void;
}

export function TopBar({ breadcrumb, onToggleMenu, onSignOut }: TopBarProps): ReactNode {
  const t = useMessages(shellMessages);
  return (
    <Box
      component="header"
      sx={{ display: 'flex', alignItems: 'center', gap: 0.5, height: 48, px: { xs: 1, md: 0 } }}
    >
      <IconAction label={t.toggleMenu} onClick={onToggleMenu}>
        <MenuIcon />
      </IconAction>
      <Box component="nav" aria-label={t.breadcrumb} sx={crumbs}>
        <ol>
          {breadcrumb.map(({ title, address }, index) => (
            <li key={index}>
              {address ? (
                <AppLink to={address} color="inherit">
                  {title}
                </AppLink>
              ) : (
                title
              )}
            </li>
          ))}
        </ol>
      </Box>
      <MessageCenter />
      <LanguageSwitch />
      <ThemeSwitch />
      <AvatarMenu onSignOut={onSignOut} />
    </Box>
  );
}
