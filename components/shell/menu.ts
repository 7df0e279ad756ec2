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
  children: MenuEntry[];
}

const EXTERNAL = /^(https?:|mailto:|tel:)/i;

function joinPaths(parent: string, path: string): string {
  if (EXTERNAL.test(path)) return path;
  const segments = `${path.startsWith('/') ? '' : parent}/${path}`.split('/');
  return `/${segments.filter(Boolean).join('/')}`;
}

function withQuery(path: string, json: string | undefined): string {
  try {
    const query = new URLSearchParams(
      JSON.parse(json || '{}') as Record<string, string>,
    ).toString();
    return query ? `${path}?${query}` : path;
  } catch {
    return path;
  }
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
    const { title = '', icon, menuId, remarks, link } = route.meta ?? {};
    const path = link && EXTERNAL.test(link) ? link : joinPaths(parentPath, route.path);
    const entry = { path, address: path, title, icon, menuId, remarks, hidden: route.hidden };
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
