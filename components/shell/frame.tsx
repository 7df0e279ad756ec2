import Box from '@mui/material/Box';
import useMediaQuery from '@mui/material/useMediaQuery';
import dynamic from 'next/dynamic';
import { useCallback, useMemo, useState, type MouseEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { BORDER } from '@/components/ui/theme';
import { Breadcrumb, type Crumb } from './breadcrumb';
import { sectionEntries, type MenuEntry } from './menu';
import { shellMessages } from './messages';
import { useSettings } from './settings-context';
import { Sidebar } from './sidebar';
import { useScrolledAway } from './use-scrolled-away';

const Drawer = onDemand(async () => (await import('@mui/material/Drawer')).default);
const TopMenu = dynamic(() => import('./top-menu').then((module) => module.TopMenu), {
  loading: () => <Box sx={{ flex: 1 }} />,
});

interface FrameProps {
  menu: MenuEntry[];
  /** The menu's current entry and the directories above it. */
  trail: MenuEntry[];
  crumbs: Crumb[];
  activeKey: string;
  /** A window of its own shows the screen and nothing else. */
  isPoppedOut: boolean;
  topBar: (whereabouts: ReactNode, toggleMenu?: () => void) => ReactNode;
  tabBar: ReactNode;
  children: ReactNode;
}

const skipLink = {
  position: 'fixed',
  top: 8,
  left: 8,
  zIndex: 'tooltip',
  p: 1,
  color: 'primary.main',
  bgcolor: 'background.paper',
  '&:not(:focus)': { top: -100 },
};
const side = { display: { xs: 'none', md: 'block' } };
const column = { flex: 1, minWidth: 0, display: 'flex', flexDirection: 'column' };
const margins = { ...column, m: { md: '0 8px 8px' }, transition: 'margin-top 140ms' };
/** Only while the bars are away: this selector searches every open tab at each change to the page. */
const liftedBy = (height: number): object => ({
  ...margins,
  '&:not(:has(header :focus-visible, [data-tab-bar] :focus-visible))': { mt: `${-height}px` },
});
const sheet = { ...column, overflow: 'hidden', bgcolor: 'background.paper' };
const borders = {
  ...sheet,
  border: { md: BORDER },
  borderTop: BORDER,
  borderRadius: { md: '8px' },
};

const TOP_BAR_HEIGHT = 48;
const TAB_BAR_HEIGHT = 40;

function skipToContent(event: MouseEvent): void {
  event.preventDefault();
  document.getElementById('content')?.focus();
}

/** Lays the console out. Under 992 px the sidebar is a drawer, which closes when a link is taken. */
export function Frame(props: FrameProps): ReactNode {
  const { menu, trail, crumbs, activeKey, isPoppedOut, topBar, tabBar, children } = props;
  const t = useMessages(shellMessages);
  const [settings, change] = useSettings();
  const isMobile = useMediaQuery((theme) => theme.breakpoints.down('md'));
  const hasMenus = !isPoppedOut && !settings.hideMenu;
  const hasTopMenu = hasMenus && settings.topNav && !isMobile;

  const [isDrawerOpen, setDrawerOpen] = useState(false);
  if (isDrawerOpen && !isMobile) setDrawerOpen(false);
  const toggleMenu = useCallback(
    () => (isMobile ? setDrawerOpen(true) : change({ sidebarFolded: !settings.sidebarFolded })),
    [isMobile, change, settings.sidebarFolded],
  );

  // A section chosen in the top menu holds until the person moves to another page.
  const [chosen, setChosen] = useState<{ entry: MenuEntry; on: MenuEntry[] }>();
  const section = chosen?.on === trail ? chosen.entry : trail[0];
  const sideMenu = useMemo(
    () => (hasTopMenu ? sectionEntries(menu, section) : menu),
    [hasTopMenu, menu, section],
  );
  const whereabouts = hasTopMenu ? (
    <TopMenu menu={menu} section={section} onChoose={(entry) => setChosen({ entry, on: trail })} />
  ) : (
    <Breadcrumb crumbs={crumbs} />
  );

  const barsHeight = TOP_BAR_HEIGHT + (settings.tagsView ? TAB_BAR_HEIGHT : 0);
  const [isAway, onScroll] = useScrolledAway(activeKey, barsHeight);
  const placed = isAway && !settings.fixedHeader ? liftedBy(barsHeight) : margins;

  return (
    <Box sx={{ position: 'fixed', inset: 0, display: 'flex' }}>
      <Box component="a" href="#content" onClick={skipToContent} sx={skipLink}>
        {t.skipToContent}
      </Box>
      {hasMenus &&
        (isMobile ? (
          <Drawer
            open={isDrawerOpen}
            onClose={() => setDrawerOpen(false)}
            onClick={({ target }) => (target as Element).closest('a') && setDrawerOpen(false)}
            onContextMenu={(event) => event.defaultPrevented && setDrawerOpen(false)}
            slotProps={{ paper: { 'aria-label': t.menu } }}
          >
            <Sidebar menu={menu} trail={trail} isRail={false} />
          </Drawer>
        ) : (
          <Box
            sx={side}
            style={settings.sideTheme === 'theme-dark' ? undefined : { marginRight: -8 }}
          >
            <Sidebar menu={sideMenu} trail={trail} isRail={settings.sidebarFolded} />
          </Box>
        ))}
      <Box sx={isPoppedOut ? column : placed}>
        {/* Hidden rather than left out, since the live channel is opened from it. */}
        <div hidden={isPoppedOut}>{topBar(whereabouts, hasMenus ? toggleMenu : undefined)}</div>
        <Box sx={isPoppedOut ? sheet : borders}>
          {!isPoppedOut && settings.tagsView && tabBar}
          <Box
            component="main"
            id="content"
            tabIndex={-1}
            onScrollCapture={settings.fixedHeader ? undefined : onScroll}
            sx={{ position: 'relative', flex: 1, outline: 0 }}
          >
            {children}
          </Box>
        </Box>
      </Box>
    </Box>
  );
}
