'use client';

import { useMemo, useState, type ReactNode } from 'react';
import { UserContext, useUser } from '@/components/ui/access';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { useLocale, useMessages } from '@/components/ui/locale';
import { PRODUCT_NAME } from '@/components/ui/logo';
import { NavigateContext } from '@/components/ui/route';
import { arrange } from './arrangement';
import type { Crumb } from './breadcrumb';
import { Frame } from './frame';
import { distinctTitle, markedTrail, trailTo, type MenuEntry } from './menu';
import { shellMessages } from './messages';
import { OwnMenuContext } from './own-menu';
import { HOME } from './routing';
import { isFinanceVariant, type Session } from './session';
import type { Settings } from './settings';
import { SettingsProvider, useSettings } from './settings-context';
import { TabBar } from './tab-bar';
import { TabPane } from './tab-pane';
import { activeTab, hasHiddenMenu, type Tab, type UnsavedByTab } from './tabs';
import { TopBar } from './top-bar';
import { useMenu } from './use-menu';
import { useSession } from './use-session';
import { useTabs } from './use-tabs';
import { useVisitLog } from './use-visit-log';

/** Panes keep one order however their tabs are dragged: a moved element loses its scroll. */
function mountedTabs(list: Tab[]): Tab[] {
  return list.filter((tab) => tab.generation > 0).sort((a, b) => (a.key < b.key ? -1 : 1));
}

function useMarkedTrail(menu: MenuEntry[], { screenPath, screen }: Tab): MenuEntry[] {
  return useMemo(
    () => markedTrail(menu, screenPath, screen.activeMenu),
    [menu, screenPath, screen],
  );
}

function Shell({ session, address }: { session: Session; address: string }): ReactNode {
  const t = useMessages(shellMessages);
  const { locale } = useLocale();
  const user = useUser();
  const confirmDiscard = useConfirmDiscard();

  const [{ dynamicTitle }] = useSettings();
  const places = useMenu(session.routes);
  const { arrangement } = session;
  const ownMenu = useMemo(() => ({ menu: places.menu, arrangement }), [places, arrangement]);
  const menu = useMemo(() => arrange(places.menu, arrangement), [places, arrangement]);
  const [tabs, commands] = useTabs(address, places);
  const isPoppedOut = hasHiddenMenu(address);
  const [unsaved] = useState((): UnsavedByTab => new Map());

  const menuNameOf = (tab: Tab): string =>
    distinctTitle(menu, tab.screenPath) ?? tab.screen.title?.[locale] ?? '';
  const titleOf = (tab: Tab): string => tab.title ?? menuNameOf(tab);

  const active = activeTab(tabs);
  const title = titleOf(active);
  const { screenPath } = active;
  const trail = useMarkedTrail(menu, active);
  const entry = trailTo(menu, screenPath).at(-1);
  const crumbs: Crumb[] = [
    ...(screenPath === HOME || isFinanceVariant(user) ? [] : [{ title: t.home, address: HOME }]),
    ...trail
      .filter((above) => above !== entry && above.breadcrumb !== false)
      .map((above) => ({
        title: above.title,
        address: above.kind === 'screen' ? above.address : undefined,
      })),
    ...(entry?.breadcrumb === false ? [] : [{ title: active.title ?? entry?.title ?? title }]),
  ];
  useVisitLog(active, menuNameOf(active), entry);

  const mayDiscard = async (list: Tab[]): Promise<boolean> =>
    list.every(({ key }) => !unsaved.get(key)?.size) || confirmDiscard();
  const closeTabs = async (list: Tab[]): Promise<void> => {
    if (await mayDiscard(list)) commands.closeMany(list.map(({ key }) => key));
  };
  const refresh = async (tab: Tab): Promise<void> => {
    if (await mayDiscard([tab])) commands.navigate(`/redirect${tab.address}`);
  };

  return (
    <NavigateContext value={commands.navigate}>
      <title>{dynamicTitle || isPoppedOut ? `${title} - ${PRODUCT_NAME}` : PRODUCT_NAME}</title>
      <OwnMenuContext value={ownMenu}>
        <Frame
          menu={menu}
          trail={trail}
          crumbs={crumbs}
          activeKey={active.key}
          isPoppedOut={isPoppedOut}
          topBar={(whereabouts, toggle) => (
            <TopBar onToggleMenu={toggle} unsaved={unsaved}>
              {whereabouts}
            </TopBar>
          )}
          tabBar={
            <TabBar
              tabs={tabs}
              titleOf={titleOf}
              onCloseTabs={closeTabs}
              onRefresh={refresh}
              onMove={commands.move}
            />
          }
        >
          {mountedTabs(tabs.list).map((tab) => (
            <TabPane
              key={`${tab.key}\n${tab.generation}`}
              tab={tab}
              isActive={tab === active}
              commands={commands}
              unsaved={unsaved}
            />
          ))}
        </Frame>
      </OwnMenuContext>
    </NavigateContext>
  );
}

/** The signed-in application. `address` is where the page was loaded. */
export function Console(props: {
  session: Session;
  settings: Settings;
  address: string;
}): ReactNode {
  const session = useSession(props.session);
  const { user } = session;
  return (
    <UserContext value={user}>
      <SettingsProvider
        initial={props.settings}
        applicationType={isFinanceVariant(user) ? 'finance' : 'staff'}
      >
        <Shell session={session} address={props.address} />
      </SettingsProvider>
    </UserContext>
  );
}
