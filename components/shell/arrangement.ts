import type { Read } from '@/lib/contract/call';
import type { menuPreferences } from '@/lib/contract/menus';
import { distinctTitle, type MenuEntry } from './menu';

/** It names entries by their `address`, since two may share a path and differ in their query. */
export type Arrangement = Read<typeof menuPreferences>;

export const UNARRANGED: Arrangement = { pinned: [], hidden: [], order: [] };

/** Those that `order` names trade places among themselves, so a new entry keeps its own. */
export function inOrder(siblings: MenuEntry[], order: string[]): MenuEntry[] {
  const rank = ({ address }: MenuEntry): number => order.indexOf(address);
  const named = siblings.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
  return siblings.map((entry) => (rank(entry) >= 0 && named.shift()) || entry);
}

function pagesOf(menu: MenuEntry[]): MenuEntry[] {
  return menu.flatMap((entry) => (entry.kind === 'directory' ? pagesOf(entry.children) : entry));
}

/** A pin on what the person may no longer open shows nothing. */
export function pinnedEntries(menu: MenuEntry[], pinned: string[]): MenuEntry[] {
  const pages = pagesOf(menu);
  return pinned.flatMap((address) => {
    const entry = pages.find((page) => page.address === address && !page.hidden);
    return entry ? { ...entry, title: distinctTitle(menu, entry.path) ?? entry.title } : [];
  });
}

/** The menu as its owner has ordered it. What they hid is marked so, as is a directory left empty. */
export function arrange(menu: MenuEntry[], arrangement: Arrangement): MenuEntry[] {
  return inOrder(menu, arrangement.order).map((entry) => {
    const children = arrange(entry.children, arrangement);
    const isEmptied = entry.kind === 'directory' && children.every(({ hidden }) => hidden);
    const hidden = entry.hidden || isEmptied || arrangement.hidden.includes(entry.address);
    return { ...entry, children, hidden };
  });
}
