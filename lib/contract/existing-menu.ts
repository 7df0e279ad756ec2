import { existingScreenOf } from '@/lib/common/existing-screens';
import { UNAVAILABLE, type ExistingServer } from '@/lib/common/existing-server';
import { EXTERNAL, joinPaths, withQuery } from '@/lib/common/menu-paths';
import type { Read } from './call';
import type { menuRoute } from './menus';

type MenuRoute = Read<typeof menuRoute>;

/** What becomes of one page of an existing server's menu. */
export type Placing =
  { kind: 'screen' | 'legacy'; address: string } | { kind: 'link' | 'hidden' | 'unavailable' };

const mappedTo = ({ menu }: ExistingServer, key = ''): string | undefined =>
  Object.hasOwn(menu, key) ? menu[key] : undefined;

/** The map decides, by path and then by component. Otherwise a path that is also ours opens ours. */
export function placeRoute(route: MenuRoute, path: string, server: ExistingServer): Placing {
  if (EXTERNAL.test(route.meta?.link || path)) return { kind: 'link' };
  const own = withQuery(path, route.query);
  const wanted = mappedTo(server, path) ?? mappedTo(server, route.component) ?? path;
  const screen = existingScreenOf(wanted);
  // A path such as `/receive/:tableName` is a pattern for the old router, and no place to go.
  const isPattern = path.includes('/:');
  if (screen && !server.withheld.includes(screen) && !(isPattern && wanted === path)) {
    return {
      kind: 'screen',
      address: wanted.includes('?') ? wanted : withQuery(wanted, route.query),
    };
  }
  if (wanted === 'hide' || route.hidden || isPattern) return { kind: 'hidden' };
  return server.legacyUrl
    ? { kind: 'legacy', address: server.legacyUrl + own }
    : { kind: 'unavailable' };
}

function placed(route: MenuRoute, path: string, placing: Placing): MenuRoute[] {
  switch (placing.kind) {
    case 'link':
      return [route];
    case 'hidden':
      return [];
    case 'legacy':
      return [{ ...route, path: placing.address }];
    case 'unavailable':
      return [
        {
          ...route,
          path: `${UNAVAILABLE}/${encodeURI(path.slice(1)).replace(/\W/g, '-')}`,
          query: undefined,
        },
      ];
    case 'screen': {
      const [screenPath = '', search] = placing.address.split('?');
      return [
        {
          ...route,
          path: screenPath,
          query: JSON.stringify(Object.fromEntries(new URLSearchParams(search))),
        },
      ];
    }
  }
}

/** Such a server's menu, with each page at the address that it has here. */
export function translateMenu(
  routes: MenuRoute[],
  server: ExistingServer,
  parentPath = '',
): MenuRoute[] {
  return routes.flatMap((route) => {
    const path = joinPaths(parentPath, route.path);
    if (isPage(route)) return placed(route, path, placeRoute(route, path, server));
    if (mappedTo(server, path) === 'hide') return [];
    return { ...route, children: translateMenu(route.children ?? [], server, path) };
  });
}

/** A directory is no page even when it is empty, and a page's children are often its own hidden parts. */
export function isPage({ children = [], component, meta, path }: MenuRoute): boolean {
  if (!['Layout', 'ParentView'].includes(component ?? ''))
    return children.every(({ hidden }) => hidden);
  return children.length === 0 && EXTERNAL.test(meta?.link || path);
}
