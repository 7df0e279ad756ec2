import Box from '@mui/material/Box';
import DefaultPropsProvider from '@mui/material/DefaultPropsProvider';
import { memo, useDeferredValue, useEffect, useId, useMemo, useState, type ReactNode } from 'react';
import { ConfirmProvider } from '@/components/ui/confirm';
import { WhenLoaded } from '@/components/ui/on-demand';
import { ActiveContext, RouteContext, type Route } from '@/components/ui/route';
import { LoadingState } from '@/components/ui/states';
import { theme } from '@/components/ui/theme';
import { UnsavedContext } from '@/components/ui/unsaved';
import { splitAddress } from './routing';
import { ScreenBoundary } from './screen-boundary';
import type { Tab, UnsavedByTab } from './tabs';
import type { TabCommands } from './use-tabs';

interface TabPaneProps {
  tab: Tab;
  isActive: boolean;
  commands: TabCommands;
  unsaved: UnsavedByTab;
}

function useTabRoute({ key, address, params }: Tab, commands: TabCommands): Route {
  const actions = useMemo(
    (): Pick<Route, 'setQuery' | 'setTitle' | 'close'> => ({
      setQuery: (changes) => commands.setQuery(key, changes),
      setTitle: (title) => commands.setTitle(key, title),
      close: (next) => commands.close(key, next),
    }),
    [key, commands],
  );
  return useMemo(() => {
    const [path, search] = splitAddress(address);
    return { ...actions, path, params, query: new URLSearchParams(search) };
  }, [actions, address, params]);
}

/** Mounts dialogs, menus and tooltips inside the pane, so that they hide when it does. */
function popupsWithin(paneId: string): object {
  const container = (): HTMLElement | null => document.getElementById(paneId);
  const modal = { defaultProps: { container, disableScrollLock: true } };
  return {
    ...theme.components,
    MuiModal: modal,
    MuiPopover: modal,
    MuiPopper: { defaultProps: { container, popperOptions: { strategy: 'fixed' } } },
  };
}

/** Unlike `display: none`, this keeps the pane's layout, so coming back to it costs only a paint. */
const OUT_OF_SIGHT = { contentVisibility: 'hidden', opacity: 0, zIndex: -1 } as const;

/** `content-visibility` also shuts out the keyboard, and unlike `inert` it restyles nothing. */
const needsInert = (): boolean => !CSS.supports('content-visibility', 'hidden');

const Content = memo(function Content({ screen }: Pick<Tab, 'screen'>): ReactNode {
  return (
    <ScreenBoundary>
      <WhenLoaded placeholder={<LoadingState />}>
        <screen.component />
      </WhenLoaded>
    </ScreenBoundary>
  );
});

/** About the time that a new screen takes to ask for its script. */
const HEAD_START_MS = 30;

/** The switch is painted first. Then the tab in front hears of it, and last the one left behind. */
function useAwake(isActive: boolean): boolean {
  const [lingers, setLingers] = useState(isActive);
  useEffect(() => {
    const timer = setTimeout(() => setLingers(isActive), isActive ? 0 : HEAD_START_MS);
    return () => clearTimeout(timer);
  }, [isActive]);
  return useDeferredValue(isActive || lingers);
}

/** One open tab. It stays mounted while hidden, which keeps its forms, editor and scroll. */
export const TabPane = memo(function TabPane(props: TabPaneProps): ReactNode {
  const { tab, isActive, commands, unsaved } = props;
  const route = useTabRoute(tab, commands);
  const isAwake = useAwake(isActive);
  const id = useId();
  const popups = useMemo(() => popupsWithin(id), [id]);
  const [marks] = useState(() => new Set<object>());

  useEffect(() => {
    unsaved.set(tab.key, marks);
    return () => void unsaved.delete(tab.key);
  }, [unsaved, tab.key, marks]);

  return (
    <Box
      id={id}
      aria-hidden={!isActive}
      data-behind={isActive ? undefined : ''}
      inert={!isActive && typeof CSS !== 'undefined' && needsInert()}
      sx={{ position: 'absolute', inset: 0, '--dialog-position': 'absolute' }}
      style={isActive ? undefined : OUT_OF_SIGHT}
    >
      <Box
        data-scroller
        sx={{ height: 1, overflow: 'auto', display: 'flex', flexDirection: 'column' }}
      >
        <DefaultPropsProvider value={popups}>
          <RouteContext value={route}>
            <ActiveContext value={isAwake}>
              <UnsavedContext value={marks}>
                <ConfirmProvider>
                  <Content screen={tab.screen} />
                </ConfirmProvider>
              </UnsavedContext>
            </ActiveContext>
          </RouteContext>
        </DefaultPropsProvider>
      </Box>
    </Box>
  );
});
