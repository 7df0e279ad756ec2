import Box from '@mui/material/Box';
import dynamic from 'next/dynamic';
import { memo, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Logo, PRODUCT_NAME } from '@/components/ui/logo';
import { usePortal } from '@/components/ui/portal';
import { Tag } from '@/components/ui/tag';
import { listed, type MenuEntry } from './menu';
import { MenuTree, TREE_LOOK } from './menu-tree';
import { shellMessages } from './messages';
import { useSettings } from './settings-context';

const MenuRail = dynamic(() => import('./menu-rail').then((module) => module.MenuRail), {
  loading: () => null,
});

const SIDEBAR_WIDTH = 240;
const RAIL_WIDTH = 48;

/** A longer menu starts with only the current directory open. */
const MOST_ENTRIES_UNFOLDED = 24;

const countOf = (entries: MenuEntry[]): number =>
  listed(entries).reduce((sum, entry) => sum + 1 + countOf(entry.children), 0);

const column = {
  display: 'flex',
  flexDirection: 'column',
  height: '100%',
  color: 'text.primary',
  '&[data-theme]': { bgcolor: 'background.paper' },
};
const brand = { display: 'flex', alignItems: 'center', gap: 1, height: 48, px: '13px' };
const entries = { ...TREE_LOOK, flex: 1, overflow: 'hidden auto', px: 1, pb: 2 };

interface SidebarProps {
  menu: MenuEntry[];
  /** The current entry and the directories above it. */
  trail: MenuEntry[];
  isRail: boolean;
}

export const Sidebar = memo(function Sidebar({ menu, trail, isRail }: SidebarProps): ReactNode {
  const t = useMessages(shellMessages);
  const { demo } = usePortal();
  const [{ sideTheme, sidebarLogo }] = useSettings();
  return (
    <Box
      component="nav"
      aria-label={t.menu}
      data-theme={sideTheme === 'theme-dark' ? 'dark' : undefined}
      sx={column}
      style={{ width: isRail ? RAIL_WIDTH : SIDEBAR_WIDTH, paddingTop: sidebarLogo ? 0 : 7 }}
    >
      {sidebarLogo && (
        <Box sx={brand}>
          <Logo size={22} />
          {!isRail && <b style={{ fontWeight: 600 }}>{PRODUCT_NAME}</b>}
          {!isRail && demo && <Tag>{t.demo}</Tag>}
        </Box>
      )}
      <Box sx={entries} style={isRail ? { scrollbarWidth: 'none' } : undefined}>
        {isRail ? (
          <MenuRail menu={menu} trail={trail} />
        ) : (
          <MenuTree
            entries={menu}
            trail={trail}
            unfolded={countOf(menu) <= MOST_ENTRIES_UNFOLDED}
          />
        )}
      </Box>
    </Box>
  );
});
