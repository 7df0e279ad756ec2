import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { useUser } from '@/components/ui/access';
import type { QueryChanges } from '@/components/ui/route';
import { currentAddress } from '@/lib/client/sign-out';
import { BASE_PATH } from '@/lib/common/paths';
import { afterPaint } from './after-paint';
import { savedTabs, saveTabs } from './saved-tabs';
import {
  activeTab,
  changeTab,
  closeTabs,
  hasHiddenMenu,
  initialTabs,
  moveTab,
  openTab,
  restoreTabs,
  withAffixed,
  withHiddenMenu,
  withQueryChanges,
  type Tabs,
} from './tabs';
import type { Places } from './use-menu';

export interface TabCommands {
  navigate: (address: string) => void;
  close: (key: string, next?: string) => void;
  closeMany: (keys: string[]) => void;
  move: (key: string, index: number) => void;
  setQuery: (key: string, changes: QueryChanges) => void;
  setTitle: (key: string, title: string) => void;
}

/** The open tabs, kept in step with the browser's address and history without asking the server. */
export function useTabs(firstAddress: string, { resolve, affixed }: Places): [Tabs, TabCommands] {
  const queryClient = useQueryClient();
  const [tabs, setTabs] = useState(() => initialTabs(affixed.map(resolve), resolve(firstAddress)));
  const [knownAffixed, setKnownAffixed] = useState(affixed.join());
  if (knownAffixed !== affixed.join()) {
    setKnownAffixed(affixed.join());
    setTabs(withAffixed(tabs, affixed.map(resolve)));
  }
  const active = activeTab(tabs);
  const isPoppedOut = hasHiddenMenu(firstAddress);

  // The server can't know the saved tabs, so they join once the page is live.
  const userId = useUser().id;
  const isRestored = useRef(false);
  const keepTabs = useEffectEvent(() => {
    if (isPoppedOut) return;
    if (isRestored.current) return saveTabs(userId, tabs.list);
    isRestored.current = true;
    const saved = savedTabs(userId);
    setTabs((open) => restoreTabs(open, saved, resolve));
  });
  useEffect(() => keepTabs(), [tabs.list]);

  // Only a move to another tab adds to the history; a change of filters or a redirect does not.
  const keyInHistory = useRef(active.key);
  useEffect(() => {
    const method = keyInHistory.current === active.key ? 'replaceState' : 'pushState';
    keyInHistory.current = active.key;
    // That is also after the effect in which Next wraps these methods on the first render.
    afterPaint(() => {
      const address = isPoppedOut ? withHiddenMenu(active.address) : active.address;
      if (currentAddress() !== address) history[method](null, '', BASE_PATH + address);
    });
  }, [active, isPoppedOut]);

  const followHistory = useEffectEvent(() => {
    const destination = resolve(currentAddress());
    keyInHistory.current = destination.key;
    setTabs((open) => openTab(open, destination));
  });
  useEffect(() => {
    const listener = (): void => followHistory();
    window.addEventListener('popstate', listener);
    return () => window.removeEventListener('popstate', listener);
  }, []);

  const commands = useMemo((): TabCommands => {
    const navigate = (address: string): void => {
      const destination = resolve(address);
      if (destination.isRefresh) void queryClient.invalidateQueries();
      setTabs((open) => openTab(open, destination, true));
    };
    return {
      navigate,
      close(key, next) {
        setTabs((open) => closeTabs(open, [key]));
        if (next) navigate(next);
      },
      closeMany: (keys) => setTabs((open) => closeTabs(open, keys)),
      move: (key, index) => setTabs((open) => moveTab(open, key, index)),
      setQuery: (key, changes) =>
        setTabs((open) =>
          changeTab(open, key, ({ address }) => ({ address: withQueryChanges(address, changes) })),
        ),
      setTitle: (key, title) => setTabs((open) => changeTab(open, key, () => ({ title }))),
    };
  }, [resolve, queryClient]);

  return [tabs, commands];
}
