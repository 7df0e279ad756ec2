import { eq, inArray } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import type { BuiltInRole } from '../access/roles';
import { roleMenus, roles } from '../access/tables';
import type { Db, Tx } from '../database/database';
import { installOnce } from '../database/installation';
import { only } from '../database/queries';
import { menus, type Menu } from './tables';

interface BuiltInButton {
  permission: string;
  title: Text;
  roles?: BuiltInRole[];
}

/** An entry that a module brings. With a `component` it is a page, and else a directory. */
export interface BuiltInMenu extends Partial<
  Pick<Menu, 'component' | 'permission' | 'affix' | 'hidden' | 'forEveryone' | 'variant'>
> {
  key: string;
  /** The key of a directory that this module or an earlier one brings. */
  parent?: string;
  title: Text;
  path: string;
  icon: string;
  sort: number;
  /** The roles that get it when it is installed. */
  roles?: BuiltInRole[];
  buttons?: BuiltInButton[];
}

export async function installMenus(db: Db, entries: BuiltInMenu[]): Promise<void> {
  for (const { buttons = [], ...entry } of entries) {
    await install(db, { ...entry, type: entry.component ? 'page' : 'directory' });
    for (const button of buttons) {
      await install(db, { ...button, key: button.permission, parent: entry.key, type: 'button' });
    }
  }
}

type Entry = Partial<BuiltInMenu> & Pick<BuiltInMenu, 'key' | 'title'> & Pick<Menu, 'type'>;

function install(db: Db, { title, parent, roles: roleKeys, ...values }: Entry): Promise<void> {
  return installOnce(db, `menu:${values.key}`, async (tx) => {
    const parentId = parent ? await findId(tx, parent) : undefined;
    const row = { ...values, parentId, title: title.zh, titleEn: title.en };
    const menu = only(await tx.insert(menus).values(row).returning());
    const granted = await tx
      .select()
      .from(roles)
      .where(inArray(roles.key, roleKeys ?? []));
    for (const role of granted) {
      await tx.insert(roleMenus).values({ roleId: role.id, menuId: menu.id });
    }
  });
}

async function findId(tx: Tx, key: string): Promise<number | undefined> {
  const [menu] = await tx.select().from(menus).where(eq(menus.key, key));
  return menu?.id;
}
