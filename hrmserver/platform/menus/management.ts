import {
  createMenuEntry,
  deleteMenuEntry,
  listMenuEntries,
  moveMenuEntry,
  updateMenuEntry,
} from '@/lib/contract/menu-entries';
import { handle } from '../http/route';
import type { Module } from '../module';
import { nameIn } from '../names';
import { findMenuTree } from './entries';
import { isBuiltInPage } from './entry-target';
import {
  addEntry,
  addressOfEntry,
  EDIT_MENU,
  editEntry,
  menuActions,
  moveEntry,
  removeEntry,
} from './save-entry';

export const menuManagementModule: Module = {
  auditActions: Object.values(menuActions),
  menus: [
    {
      key: 'system.menu',
      parent: 'system',
      title: { zh: '菜单管理', en: 'Menus' },
      path: 'menu',
      component: 'system/menu',
      icon: 'menu',
      sort: 14,
      permission: 'system:menu:list',
      buttons: [
        { permission: EDIT_MENU, title: { zh: '新增、修改、删除', en: 'Add, edit and delete' } },
      ],
    },
  ],
  routes: [
    handle(listMenuEntries, async ({ db, locale }) => {
      const all = await findMenuTree(db);
      const screens = all.filter(isBuiltInPage);
      return {
        list: all.map((entry) => ({
          ...entry,
          label: nameIn(locale, entry.title, entry.titleEn),
          address: addressOfEntry(all, entry),
          screenId: screens.find(({ component }) => component === entry.component)?.id ?? null,
          isBuiltIn: entry.key !== null,
        })),
      };
    }),

    handle(createMenuEntry, async (caller) => ({ id: await addEntry(caller, caller.input) })),
    handle(updateMenuEntry, (caller) => editEntry(caller, caller.input)),
    handle(moveMenuEntry, (caller) => moveEntry(caller, caller.input.id, caller.input.direction)),
    handle(deleteMenuEntry, (caller) => removeEntry(caller, caller.input.id)),
  ],
};
