import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { QueryChanges } from '@/components/ui/route';
import { currentAddress } from '@/lib/client/sign-out';
import { BASE_PATH } from '@/lib/common/paths';
import { HOME, type Destination } from './routing';
import {
  activeTab,
  changeTab,
  closeTab,
  initialTabs,
  openTab,
  withQueryChanges,
  type Tabs,
} from './tabs';

export interface TabCommands {
  navigate: (address: string) => void;
  close: (key: string, next?: string) => void;
  setQuery: (key: string, changes: QueryChanges) => void;
  setTitle: (key: string, title: string) => void;
}

/** The open tabs, kept in step with the browser's address and history without asking the server. */
export function useTabs(
  firstAddress: string,
  resolve: (address: string) => Destination,
): [Tabs, TabCommands] {
  const queryClient = useQueryClient();
  const [tabs, setTabs] = useState(() => initialTabs(resolve(HOME), resolve(firstAddress)));
  const active = activeTab(tabs);

  // Only a move to another tab adds to the history; a change of filters or a redirect does not.
  const keyInHistory = useRef(active.key);
  useEffect(() => {
    const method = keyInHistory.current === active.key ? 'replaceState' : 'pushState';
    keyInHistory.current = active.key;
    // Next wraps these methods in an effect of its own, which on the first render runs after this.
    queueMicrotask(() => {
      if (currentAddress() === active.address) return;
      history[method](null, '', BASE_PATH + active.address);
    });
  }, [active]);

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
        setTabs((open) => closeTab(open, key));
        if (next) navigate(next);
      },
      setQuery: (key, changes) =>
        setTabs((open) =>
          changeTab(open, key, ({ address }) => ({ address: withQueryChanges(address, changes) })),
        ),
      setTitle: (key, title) => setTabs((open) => changeTab(open, key, () => ({ title }))),
    };
  }, [resolve, queryClient]);

  return [tabs, commands];
}
