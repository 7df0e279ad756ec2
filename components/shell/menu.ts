import { EXTERNAL, joinPaths, withQuery } from '@/lib/common/menu-paths';
import type { Read } from '@/lib/contract/call';
import type { menuRoute } from '@/lib/contract/menus';

export type MenuRoute = Read<typeof menuRoute>;

export interface MenuEntry {
  /** A path of this app, or the whole address of an external page. */
  path: string;
  /** The path with the entry's query. */
  address: string;
  kind: 'directory' | 'screen' | 'external';
  title: string;
  icon?: string;
  menuId?: string;
  remarks?: string;
  /** May be opened, but is not listed. */
  hidden: boolean;
  /** Its tab is always open. */
  affix?: boolean;
  /** The path of the entry to mark while this one is in front. */
  activeMenu?: string;
  /** False leaves it out of the breadcrumb. */
  breadcrumb?: boolean;
  /** The address of another site, which this entry shows in a tab. */
  frame?: string;
  children: MenuEntry[];
}

/**
 * Turns a server's routes into the menu. An entry without a screen here is left out, and so is a
 * directory that this leaves empty. A lone child stands in for its parent unless `alwaysShow`.
 */
export function buildMenu(
  routes: MenuRoute[],
  hasScreen: (path: string) => boolean,
  parentPath = '',
): MenuEntry[] {
  return routes.flatMap((route): MenuEntry[] => {
    const { link, title = '', ...meta } = route.meta ?? {};
    const isFramed = route.component === 'InnerLink' && /^https?:/i.test(link ?? '');
    const ownPath = joinPaths(parentPath, route.path);
    const path = !isFramed && link && EXTERNAL.test(link) ? link : ownPath;
    const entry = { ...meta, path, address: path, title, hidden: route.hidden };
    if (link && isFramed && !EXTERNAL.test(path)) {
      // As the browser will report it, so that history and reloads find the tab.
      const address = encodeURI(path);
      return [{ ...entry, path: address, address, kind: 'screen', frame: link, children: [] }];
    }
    const children = buildMenu(route.children ?? [], hasScreen, path).map((child) =>
      route.hidden ? { ...child, hidden: true } : child,
    );
    const shown = children.filter((child) => !child.hidden).length;

    if (title && shown > (route.alwaysShow ? 0 : 1)) {
      return [{ ...entry, kind: 'directory', children }];
    }
    if (EXTERNAL.test(path)) return [{ ...entry, kind: 'external', children: [] }];
    if (!title || !hasScreen(path)) return children;
    const address = withQuery(path, route.query);
    return [{ ...entry, address, kind: 'screen', children: [] }, ...children];
  });
}

/** The entries that open a screen, hidden ones included, in the menu's order. */
export function screenEntries(menu: MenuEntry[]): MenuEntry[] {
  return menu.flatMap((entry) => (entry.kind === 'screen' ? entry : screenEntries(entry.children)));
}

/** The entry of a screen, after the directories that hold it; empty if the menu lacks it. */
export function trailTo(menu: MenuEntry[], path: string): MenuEntry[] {
  for (const entry of menu) {
    if (entry.kind === 'screen' && entry.path === path) return [entry];
    const below = trailTo(entry.children, path);
    if (below.length > 0) return [entry, ...below];
  }
  return [];
}

/** A screen's title, with its directory's where others share it, as each mailbox's inbox does. */
export function distinctTitle(menu: MenuEntry[], path: string): string | undefined {
  const [entry, directory] = trailTo(menu, path).reverse();
  const isShared = screenEntries(menu).some(
    (other) => other.title === entry?.title && other.path !== path,
  );
  return entry && directory && isShared ? `${entry.title} · ${directory.title}` : entry?.title;
}

export function listed(entries: MenuEntry[]): MenuEntry[] {
  return entries.filter((entry) => !entry.hidden);
}

/** The trail to mark in the menu: a screen's own, or that of the entry it names as `activeMenu`. */
export function markedTrail(menu: MenuEntry[], path: string, activeMenu?: string): MenuEntry[] {
  const own = trailTo(menu, path);
  const named = trailTo(menu, own.at(-1)?.activeMenu ?? activeMenu ?? path);
  return named.length > 0 ? named : own;
}

/** How many entries the top menu shows: one for each 85 px in a third of the window. */
export function topMenuCount(width: number): number {
  return Math.floor(width / 3 / 85);
}

/** What the sidebar lists under a top menu: a directory's contents, or the pages outside any. */
export function sectionEntries(menu: MenuEntry[], section: MenuEntry | undefined): MenuEntry[] {
  if (section?.kind === 'directory') return section.children;
  return menu.filter((entry) => entry.kind !== 'directory');
}
