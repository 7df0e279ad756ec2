import type { SavedTab, Tab } from './tabs';

/** In session storage: each window has its own tabs, and search words go when the window does. */
const KEY = 'hrm-tabs';

export function saveTabs(userId: string, list: Tab[]): void {
  const tabs = list.map(({ address, title }): SavedTab => ({ address, title }));
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ userId, tabs }));
  } catch {
    // Where storage is refused, a reload keeps only the current tab.
  }
}

export function savedTabs(userId: string): SavedTab[] {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? '') as {
      userId: string;
      tabs: SavedTab[];
    };
    if (saved.userId !== userId) return [];
    return saved.tabs.filter(({ address }) => typeof address === 'string');
  } catch {
    return [];
  }
}
