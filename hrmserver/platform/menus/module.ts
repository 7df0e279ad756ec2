import { eq } from 'drizzle-orm';
import {
  getFinanceRouters,
  getMenuPreferences,
  getRouters,
  saveMenuPreferences,
} from '@/lib/contract/menus';
import { publish } from '../events';
import { hooksOf } from '../hooks';
import { handle, type SignedIn } from '../http/route';
import type { Module } from '../module';
import { theseUsers, type LiveTopic } from '../realtime/live-topic';
import { buildRoutes, type MenuRoute, type MenuView } from './build-routes';
import { openableBy } from './entries';
import { menuArrangements, menus } from './tables';

async function menuOf(caller: SignedIn, variant: MenuView['variant']): Promise<MenuRoute[]> {
  const { db, user, locale } = caller;
  const rows = await db.select().from(menus).orderBy(menus.sort, menus.id);
  const mayOpen = await openableBy(db, user);

  const extraEntries = new Map<string, MenuRoute[]>();
  const sources = hooksOf(caller.modules, 'menuEntriesUnder').flatMap((hook) =>
    Object.entries(hook),
  );
  for (const [key, entriesOf] of sources) {
    extraEntries.set(key, [
      ...(extraEntries.get(key) ?? []),
      ...(await entriesOf(db, user, locale)),
    ]);
  }
  return buildRoutes(rows, { locale, variant, mayOpen, extraEntries });
}

const menuArranged: LiveTopic = {
  name: 'menu.arranged',
  calls: [getMenuPreferences],
  audience: theseUsers,
};

export const menusModule: Module = {
  live: [menuArranged],
  menus: [
    {
      key: 'home',
      title: { zh: '首页', en: 'Home' },
      path: 'index',
      component: 'index',
      icon: 'home',
      sort: 0,
      affix: true,
      forEveryone: true,
    },
    {
      key: 'office',
      title: { zh: '办公', en: 'Office' },
      path: 'office',
      icon: 'office',
      sort: 150,
    },
    {
      key: 'welfare',
      title: { zh: '员工关怀', en: 'Welfare' },
      path: 'welfare',
      icon: 'gift',
      sort: 300,
    },
    {
      key: 'system',
      title: { zh: '系统管理', en: 'System' },
      path: 'system',
      icon: 'system',
      sort: 900,
    },
  ],
  routes: [
    handle(getRouters, (caller) => menuOf(caller, 'staff')),
    handle(getFinanceRouters, (caller) => menuOf(caller, 'finance')),

    handle(getMenuPreferences, async ({ db, user }) => {
      const [own] = await db
        .select()
        .from(menuArrangements)
        .where(eq(menuArrangements.userId, user.id));
      return own?.paths ?? { pinned: [], hidden: [], order: [] };
    }),

    handle(saveMenuPreferences, async ({ db, user, input: paths }) => {
      await db
        .insert(menuArrangements)
        .values({ userId: user.id, paths })
        .onConflictDoUpdate({ target: menuArrangements.userId, set: { paths } });
      await publish(db, menuArranged, [user.id]);
    }),
  ],
};
