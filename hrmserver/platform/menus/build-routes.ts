import type * as z from 'zod';
import { groupBy } from '@/lib/common/group-by';
import type { Locale } from '@/lib/common/locale';
import type { menuRoute } from '@/lib/contract/menus';
import { nameIn } from '../names';
import type { Menu } from './tables';

export type MenuRoute = z.output<typeof menuRoute>;

export interface MenuView {
  locale: Locale;
  variant: 'staff' | 'finance';
  mayOpen(menu: Menu): boolean;
  /** Entries that go first in the directory with this key. */
  extraEntries: Map<string, MenuRoute[]>;
}

/** One person's menu, from the rows in their order. A directory with nothing in it is left out. */
export function buildRoutes(rows: Menu[], view: MenuView): MenuRoute[] {
  const shown = rows.filter(
    ({ type, variant }) => type !== 'button' && (variant === 'both' || variant === view.variant),
  );
  const byParent = groupBy(shown, (menu) => menu.parentId);

  const routesUnder = (parentId: number | null): MenuRoute[] =>
    (byParent.get(parentId) ?? []).flatMap((menu) => {
      if (menu.type !== 'directory')
        return view.mayOpen(menu) ? leaf(menu, shown, view.locale) : [];
      const children = [...(view.extraEntries.get(menu.key ?? '') ?? []), ...routesUnder(menu.id)];
      return children.length > 0 ? directory(menu, children, view.locale) : [];
    });
  return routesUnder(null);
}

function routeOf(menu: Menu, locale: Locale): MenuRoute {
  const isAddress = menu.type === 'link' || menu.type === 'frame';
  return {
    name: `Menu${menu.id}`,
    path: menu.path,
    hidden: menu.hidden,
    meta: {
      title: nameIn(locale, menu.title, menu.titleEn),
      icon: menu.icon,
      menuId: menu.id,
      affix: menu.affix || undefined,
      noCache: false,
      link: isAddress ? menu.path : null,
    },
  };
}

function directory(menu: Menu, children: MenuRoute[], locale: Locale): MenuRoute {
  const isTop = menu.parentId === null;
  return {
    ...routeOf(menu, locale),
    path: isTop ? menu.path.replace(/^\/?/, '/') : menu.path,
    hidden: menu.hidden || children.every((child) => child.hidden),
    component: isTop ? 'Layout' : 'ParentView',
    redirect: 'noRedirect',
    alwaysShow: true,
    children,
  };
}

function leaf(menu: Menu, all: Menu[], locale: Locale): MenuRoute {
  const route = routeOf(menu, locale);
  if (menu.type === 'link') return { ...route, component: 'Layout' };
  const page =
    menu.type === 'frame'
      ? { ...route, path: ownFramePath(menu, all), component: 'InnerLink' }
      : { ...route, component: menu.component };
  return menu.parentId === null
    ? { path: '/', hidden: menu.hidden, component: 'Layout', children: [page] }
    : page;
}

/** Two addresses may differ only in their query, and each still needs a tab of its own. */
function ownFramePath(menu: Menu, all: Menu[]): string {
  const path = framePath(menu.path);
  const isTaken = all.some(
    (other) => other.type === 'frame' && other.id < menu.id && framePath(other.path) === path,
  );
  return isTaken ? `${path}/${menu.id}` : path;
}

function framePath(address: string): string {
  return address.replace(/^https?:\/\/(www\.)?|[?#].*/g, '').replace(/[.:]/g, '/');
}
