import { lazy, useMemo, type ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import type { Screen } from '@/components/ui/screen';
import { isOffered } from '@/lib/client/availability';
import { buildMenu, screenEntries, trailTo, type MenuEntry, type MenuRoute } from './menu';
import { shellMessages } from './messages';
import { SCREENS } from './registry';
import { HOME, matchScreen, resolveAddress, startPath, type Destination } from './routing';
import { isFinanceVariant } from './session';

const FramedPage = lazy(async () => ({ default: (await import('./framed-page')).FramedPage }));

/** Home leads every menu, though an existing server doesn't list it. */
function withHome(menu: MenuEntry[], title: string): MenuEntry[] {
  if (trailTo(menu, HOME).length > 0) return menu;
  const home = { path: HOME, address: HOME, title, icon: 'home', hidden: false, children: [] };
  return [{ ...home, kind: 'screen' }, ...menu];
}

function framedScreens(entries: MenuEntry[]): Screen[] {
  return entries.flatMap(({ path, title, frame }) =>
    frame ? { path, component: (): ReactNode => <FramedPage title={title} link={frame} /> } : [],
  );
}

export interface Places {
  menu: MenuEntry[];
  /** Where an address leads for this person. */
  resolve: (address: string) => Destination;
  /** The addresses of the tabs that are always open. */
  affixed: string[];
}

export function useMenu(routes: MenuRoute[]): Places {
  const t = useMessages(shellMessages);
  const isFinance = isFinanceVariant(useUser());
  return useMemo(() => {
    const offered = SCREENS.filter(isOffered);
    const hasScreen = (path: string): boolean => matchScreen(offered, path) !== undefined;
    const menu = withHome(buildMenu(routes, hasScreen), t.home);
    const entries = screenEntries(menu);
    const screens = [...offered, ...framedScreens(entries)];
    const paths = entries.map(({ path }) => path);
    const start = startPath(isFinance, paths);
    return {
      menu,
      resolve: (address) => resolveAddress(screens, paths, address, start),
      affixed: [HOME, start, ...entries.filter(({ affix }) => affix).map(({ address }) => address)],
    };
  }, [routes, isFinance, t]);
}
