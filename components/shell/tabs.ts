import type { QueryChanges } from '@/components/ui/route';
import { HOME, joinAddress, splitAddress, type Destination } from './routing';

export interface Tab extends Omit<Destination, 'isRefresh'> {
  /** Set by the screen. */
  title?: string;
  /** 0 until it is first shown. It goes up to mount the screen afresh. */
  generation: number;
}

export interface Tabs {
  /** The first is home, which can't be closed. */
  list: Tab[];
  activeKey: string;
}

export function initialTabs(home: Destination, first: Destination): Tabs {
  return openTab({ list: [{ ...home, generation: 0 }], activeKey: home.key }, first);
}

export function activeTab({ list, activeKey }: Tabs): Tab {
  const tab = list.find(({ key }) => key === activeKey);
  if (!tab) throw new Error('The active tab is not among the open ones');
  return tab;
}

export function isAffixed(tab: Tab): boolean {
  return tab.screenPath === HOME;
}

export function changeTab(tabs: Tabs, key: string, change: (tab: Tab) => Partial<Tab>): Tabs {
  const list = tabs.list.map((tab) => (tab.key === key ? { ...tab, ...change(tab) } : tab));
  return { ...tabs, list };
}

/** With `resume`, an address without a query returns to an open tab as it was left. */
export function openTab(tabs: Tabs, destination: Destination, resume = false): Tabs {
  const { isRefresh, ...place } = destination;
  const activeKey = place.key;
  if (!tabs.list.some(({ key }) => key === activeKey)) {
    return { list: [...tabs.list, { ...place, generation: 1 }], activeKey };
  }
  const keepsAddress = resume && !isRefresh && !place.address.includes('?');
  return changeTab({ ...tabs, activeKey }, activeKey, ({ address, generation }) => ({
    address: keepsAddress ? address : place.address,
    generation: isRefresh ? generation + 1 : Math.max(generation, 1),
  }));
}

/** When the active tab closes, the last one left is shown. */
export function closeTab(tabs: Tabs, key: string): Tabs {
  const list = tabs.list.filter((tab) => tab.key !== key || isAffixed(tab));
  const last = list.at(-1);
  if (!last || list.some((tab) => tab.key === tabs.activeKey)) return { ...tabs, list };
  return openTab({ ...tabs, list }, { ...last, isRefresh: false });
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
