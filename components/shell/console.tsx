'use client';

import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { UserContext, useUser } from '@/components/ui/access';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { useLocale, useMessages } from '@/components/ui/locale';
import { PRODUCT_NAME } from '@/components/ui/logo';
import { NavigateContext } from '@/components/ui/route';
import { isOffered } from '@/lib/client/availability';
import { showMessage } from '@/lib/client/notices';
import { signOut } from '@/lib/client/sign-out';
import { Frame } from './frame';
import {
  buildMenu,
  distinctTitle,
  screenEntries,
  trailTo,
  type MenuEntry,
  type MenuRoute,
} from './menu';
import { shellMessages } from './messages';
import { SCREENS } from './registry';
import { HOME, matchScreen, resolveAddress } from './routing';
import { isFinanceVariant, type Session } from './session';
import { Sidebar } from './sidebar';
import { TabBar } from './tab-bar';
import { TabPane } from './tab-pane';
import { activeTab, isAffixed, type Tab } from './tabs';
import { TopBar, type Crumb } from './top-bar';
import { useSession } from './use-session';
import { useTabs } from './use-tabs';
import { useVisitLog } from './use-visit-log';

/** Home leads every menu, though an existing server doesn't list it. */
function withHome(menu: MenuEntry[], title: string): MenuEntry[] {
  if (trailTo(menu, HOME).length > 0) return menu;
  const home = { path: HOME, address: HOME, title, icon: 'home', hidden: false, children: [] };
  return [{ ...home, kind: 'screen' }, ...menu];
}

function Shell({ routes, address }: { routes: MenuRoute[]; address: string }): ReactNode {
  const t = useMessages(shellMessages);
  const { locale } = useLocale();
  const user = useUser();
  const confirmDiscard = useConfirmDiscard();

  const [screens] = useState(() => SCREENS.filter(isOffered));
  const menu = useMemo(() => {
    const hasScreen = (path: string): boolean => matchScreen(screens, path) !== undefined;
    return withHome(buildMenu(routes, hasScreen), t.home);
  }, [routes, screens, t]);
  const resolve = useCallback(
    (to: string) =>
      resolveAddress(
        screens,
        screenEntries(menu).map(({ path }) => path),
        to,
      ),
    [screens, menu],
  );
  const [tabs, commands] = useTabs(address, resolve);
  const [unsaved] = useState(() => new Map<string, Set<object>>());

  const menuNameOf = (tab: Tab): string =>
    distinctTitle(menu, tab.screenPath) ?? tab.screen.title?.[locale] ?? '';
  const titleOf = (tab: Tab): string => tab.title ?? menuNameOf(tab);

  const active = activeTab(tabs);
  const title = titleOf(active);
  const trail = trailTo(menu, active.screenPath);
  const breadcrumb: Crumb[] = [
    ...(isAffixed(active) || isFinanceVariant(user) ? [] : [{ title: t.home, address: HOME }]),
    ...trail.slice(0, -1).map((directory) => ({ title: directory.title })),
    { title: active.title ?? trail.at(-1)?.title ?? title },
  ];
  useVisitLog(active, menuNameOf(active), trail.at(-1));

  const closeTab = async ({ key }: Tab): Promise<void> => {
    if (!unsaved.get(key)?.size || (await confirmDiscard())) commands.close(key);
  };
  const leave = async (): Promise<void> => {
    const allMarks = [...unsaved.values()];
    if (allMarks.some((marks) => marks.size > 0) && !(await confirmDiscard())) return;
    await signOut({ discardWork: true }).catch(() => showMessage('error', t.signOutFailed));
  };

  return (
    <NavigateContext value={commands.navigate}>
      <title>{`${title} - ${PRODUCT_NAME}`}</title>
      <Frame
        sidebar={<Sidebar menu={menu} trail={trail} />}
        topBar={(toggle) => (
          <TopBar breadcrumb={breadcrumb} onToggleMenu={toggle} onSignOut={leave} />
        )}
        tabBar={<TabBar tabs={tabs} titleOf={titleOf} onClose={closeTab} />}
      >
        {tabs.list
          .filter((tab) => tab.generation > 0)
          .map((tab) => (
            <TabPane
              key={`${tab.key}\n${tab.generation}`}
              tab={tab}
              isActive={tab === active}
              commands={commands}
              unsaved={unsaved}
            />
          ))}
      </Frame>
    </NavigateContext>
  );
}

/** The signed-in application. `address` is where the page was loaded. */
export function Console(props: { session: Session; address: string }): ReactNode {
  const { user, routes } = useSession(props.session);
  return (
    <UserContext value={user}>
      <Shell routes={routes} address={props.address} />
    </UserContext>
  );
}
