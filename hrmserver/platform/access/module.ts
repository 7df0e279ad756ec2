import {
  createRole,
  deleteRole,
  getRole,
  listGrantableEntries,
  listRoles,
  setRoleStatus,
  updateRole,
} from '@/lib/contract/roles';
import { contains, only } from '../database/queries';
import { handle, type Route } from '../http/route';
import { findMenuTree, grantableBy } from '../menus/entries';
import type { Module } from '../module';
import { nameIn } from '../names';
import { assignmentRoutes } from './assignment';
import { explainRoutes } from './explain';
import { EDIT_ROLES, showRoles } from './find-roles';
import { payGrantedAction } from './pay-access';
import { findRoles } from './roles';
import { addRole, editRole, findRole, removeRole, roleActions, setRoleEnabled } from './save-role';
import { roles } from './tables';

const roleRoutes: Route[] = [
  handle(listRoles, async (caller) => {
    const { keyword, page, limit } = caller.input;
    const all = await findRoles(
      caller.db,
      contains(keyword, roles.name, roles.nameEn, roles.remark),
    );
    const list = await showRoles(caller, all.slice((page - 1) * limit, page * limit));
    return { list, total: all.length, page, limit, pages: Math.ceil(all.length / limit) };
  }),

  handle(getRole, async (caller) =>
    only(await showRoles(caller, [await findRole(caller.db, caller.input.id)])),
  ),

  handle(listGrantableEntries, async ({ db, user, locale }) => {
    const isGrantable = await grantableBy(db, user);
    return {
      list: (await findMenuTree(db)).map((entry) => ({
        ...entry,
        label: nameIn(locale, entry.title, entry.titleEn),
        grantable: isGrantable(entry),
      })),
    };
  }),

  handle(createRole, async (caller) => ({ id: await addRole(caller, caller.input) })),
  handle(updateRole, (caller) => editRole(caller, caller.input)),
  handle(setRoleStatus, (caller) => setRoleEnabled(caller, caller.input.id, caller.input.enabled)),
  handle(deleteRole, (caller) => removeRole(caller, caller.input.id)),
];

export const accessModule: Module = {
  routes: [...roleRoutes, ...assignmentRoutes, ...explainRoutes],
  auditActions: [...Object.values(roleActions), payGrantedAction],
  menus: [
    {
      key: 'system.role',
      parent: 'system',
      title: { zh: '角色管理', en: 'Roles' },
      path: 'role',
      component: 'system/role',
      icon: 'role',
      sort: 12,
      permission: 'system:role:list',
      buttons: [
        { permission: EDIT_ROLES, title: { zh: '新增、修改、删除', en: 'Add, edit and delete' } },
      ],
    },
    {
      key: 'system.rights',
      parent: 'system',
      title: { zh: '权限查询', en: 'Who can do what' },
      path: 'rights',
      component: 'system/rights',
      icon: 'key',
      sort: 16,
      permission: 'system:rights:list',
    },
  ],
};
