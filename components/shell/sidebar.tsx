import Box from '@mui/material/Box';
import dynamic from 'next/dynamic';
import { memo, useEffect, useRef, type MouseEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Logo, PRODUCT_NAME } from '@/components/ui/logo';
import { usePortal } from '@/components/ui/portal';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { isOffered } from '@/lib/client/availability';
import { saveMenuPreferences } from '@/lib/contract/menus';
import { afterPaint } from './after-paint';
import { pinnedEntries } from './arrangement';
import { listed, type MenuEntry } from './menu';
import { MenuTree, TREE_LOOK } from './menu-tree';
import { shellMessages } from './messages';
import { ARRANGE_MENU, useOwnMenu } from './own-menu';
import { useSettings } from './settings-context';

const MenuRail = dynamic(() => import('./menu-rail').then((module) => module.MenuRail), {
  loading: () => null,
});

const SIDEBAR_WIDTH = 240;
const RAIL_WIDTH = 48;

/** A longer menu starts with only its first directory and the current one open. */
const MOST_ENTRIES_UNFOLDED = 30;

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
const entries = { ...TREE_LOOK, flex: 1, overflow: 'hidden auto', px: 1, pb: 2, scrollPadding: 16 };

interface SidebarProps {
  menu: MenuEntry[];
  /** The current entry and the directories above it. */
  trail: MenuEntry[];
  isRail: boolean;
}

function Pins({ trail, isRail }: Omit<SidebarProps, 'menu'>): ReactNode {
  const t = useMessages(shellMessages);
  const { menu, arrangement } = useOwnMenu();
  const pins = pinnedEntries(menu, arrangement.pinned);
  if (pins.length === 0) return null;
  const current = pins.filter(({ address }) => address === trail.at(-1)?.address);
  return (
    <Box role="group" aria-label={t.pinned} sx={{ mb: 1, pb: 1, borderBottom: BORDER }}>
      {isRail ? (
        <MenuRail menu={pins} trail={current} />
      ) : (
        <MenuTree entries={pins} trail={current} unfolded />
      )}
    </Box>
  );
}

export const Sidebar = memo(function Sidebar({ menu, trail, isRail }: SidebarProps): ReactNode {
  const t = useMessages(shellMessages);
  const { demo } = usePortal();
  const [{ sideTheme, sidebarLogo }] = useSettings();
  const navigate = useNavigate();
  const scroller = useRef<HTMLElement>(null);
  const here = trail.at(-1)?.address;
  useEffect(() => {
    afterPaint(() =>
      scroller.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
    );
  }, [here]);
  const openArranging = (event: MouseEvent): void => {
    // Shift keeps the browser's own menu within reach.
    if (event.shiftKey || !isOffered(saveMenuPreferences)) return;
    event.preventDefault();
    navigate(ARRANGE_MENU);
  };
  return (
    <Box
      component="nav"
      aria-label={t.menu}
      data-theme={sideTheme === 'theme-dark' ? 'dark' : undefined}
      onContextMenu={openArranging}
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
      <Box ref={scroller} sx={entries} style={isRail ? { scrollbarWidth: 'none' } : undefined}>
        <Pins trail={trail} isRail={isRail} />
        {isRail ? (
          <MenuRail menu={menu} trail={trail} />
        ) : (
          <MenuTree
            entries={menu}
            trail={trail}
            unfolded={countOf(menu) <= MOST_ENTRIES_UNFOLDED}
            opensFirst
          />
        )}
      </Box>
    </Box>
  );
});
