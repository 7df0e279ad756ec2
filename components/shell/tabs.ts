import type { QueryChanges } from '@/components/ui/route';
import { joinAddress, NOT_FOUND, NOT_YOURS, splitAddress, type Destination } from './routing';

export interface Tab extends Omit<Destination, 'isRefresh'> {
  /** Set by the screen. */
  title?: string;
  /** 0 until it is first shown. It goes up to mount the screen afresh. */
  generation: number;
  /** It stays at the front, and can't be closed. */
  isAffixed?: boolean;
}

export type SavedTab = Pick<Tab, 'address' | 'title'>;

/** The marks of unsaved work in every pane, by tab key. */
export type UnsavedByTab = Map<string, Set<object>>;

export interface Tabs {
  /** The affixed ones come first. There is always one. */
  list: Tab[];
  activeKey: string;
}

function withoutRepeats(list: Tab[]): Tab[] {
  return list.filter((tab, index) => list.findIndex(({ key }) => key === tab.key) === index);
}

/** Makes these the affixed tabs. One that no longer is stays open, and can then be closed. */
export function withAffixed(tabs: Tabs, affixed: Destination[]): Tabs {
  const front = affixed.map((place) => ({
    ...(tabs.list.find(({ key }) => key === place.key) ?? { ...place, generation: 0 }),
    isAffixed: true,
  }));
  const rest = tabs.list.map((tab) => ({ ...tab, isAffixed: false }));
  return { ...tabs, list: withoutRepeats([...front, ...rest]) };
}

export function initialTabs(affixed: Destination[], first: Destination): Tabs {
  return openTab(withAffixed({ list: [], activeKey: first.key }, affixed), first);
}

/** Puts back the tabs of before a reload, unmounted, less those that now lead nowhere. */
export function restoreTabs(
  tabs: Tabs,
  saved: SavedTab[],
  resolve: (address: string) => Destination,
): Tabs {
  const restored = saved
    .map(({ address, title }): Tab => ({ ...resolve(address), title, generation: 0 }))
    .filter(({ screenPath }) => screenPath !== NOT_FOUND && screenPath !== NOT_YOURS)
    .map((tab) => tabs.list.find(({ key }) => key === tab.key) ?? tab);
  const affixed = tabs.list.filter((tab) => tab.isAffixed);
  return { ...tabs, list: withoutRepeats([...affixed, ...restored, ...tabs.list]) };
}

export function activeTab({ list, activeKey }: Tabs): Tab {
  const tab = list.find(({ key }) => key === activeKey);
  if (!tab) throw new Error('The active tab is not among the open ones');
  return tab;
}

export function changeTab(tabs: Tabs, key: string, change: (tab: Tab) => Partial<Tab>): Tabs {
  const list = tabs.list.map((tab) => (tab.key === key ? { ...tab, ...change(tab) } : tab));
  return { ...tabs, list };
}

/** With `resume`, a screen's bare path returns to an open tab as it was left. */
export function openTab(tabs: Tabs, destination: Destination, resume = false): Tabs {
  const { isRefresh, ...place } = destination;
  const activeKey = place.key;
  if (!tabs.list.some(({ key }) => key === activeKey)) {
    return { list: [...tabs.list, { ...place, generation: 1 }], activeKey };
  }
  const keepsAddress = resume && !isRefresh && place.address === encodeURI(place.screenPath);
  return changeTab({ ...tabs, activeKey }, activeKey, ({ generation }) => ({
    ...(!keepsAddress && { address: place.address, params: place.params }),
    generation: isRefresh ? generation + 1 : Math.max(generation, 1),
  }));
}

/** When the active tab closes, the last one left is shown. */
export function closeTabs(tabs: Tabs, keys: string[]): Tabs {
  const list = tabs.list.filter((tab) => !keys.includes(tab.key) || tab.isAffixed);
  const last = list.at(-1);
  if (!last || list.some((tab) => tab.key === tabs.activeKey)) return { ...tabs, list };
  return openTab({ ...tabs, list }, { ...last, isRefresh: false });
}

export const CLOSINGS = [
  'closeCurrent',
  'closeOthers',
  'closeLeft',
  'closeRight',
  'closeAll',
] as const;

/** The tabs that a choice in the menu of the tab with this key would close. */
export function tabsToClose(list: Tab[], key: string, closing: (typeof CLOSINGS)[number]): Tab[] {
  const at = list.findIndex((tab) => tab.key === key);
  const isChosen = (index: number): boolean =>
    ({
      closeCurrent: index === at,
      closeOthers: index !== at,
      closeLeft: index < at,
      closeRight: index > at,
      closeAll: true,
    })[closing];
  return list.filter((tab, index) => !tab.isAffixed && isChosen(index));
}

/** Puts a tab at this place in the list, but never among the affixed ones. */
export function moveTab(tabs: Tabs, key: string, index: number): Tabs {
  const moved = tabs.list.find((tab) => tab.key === key);
  if (!moved || moved.isAffixed) return tabs;
  const list = tabs.list.filter((tab) => tab !== moved);
  list.splice(Math.max(index, list.filter((tab) => tab.isAffixed).length), 0, moved);
  return { ...tabs, list };
}

export function withQueryChanges(address: string, changes: QueryChanges): string {
  const [path, search] = splitAddress(address);
  const query = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    query.delete(name);
    for (const item of [value ?? []].flat()) if (item) query.append(name, item);
  }
  return joinAddress(path, query.toString());
}

export function hasHiddenMenu(address: string): boolean {
  return new URLSearchParams(splitAddress(address)[1]).get('hideMenu') === '1';
}

export function withHiddenMenu(address: string): string {
  return withQueryChanges(address, { hideMenu: '1' });
}
