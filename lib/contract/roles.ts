import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { call, nothing, permission } from './call';
import { id, line, pageOf, paging, requiredLine, rule, version } from './fields';
import { menuType } from './menu-entries';

/** Whose records a role's permissions reach, by RuoYi's numbers. */
export const dataScope = z.enum(['1', '2', '3', '4', '5']);
export type DataScope = z.output<typeof dataScope>;

export const CHOSEN_SCOPE = '2';
export const SELF_SCOPE = '5';

export const SCOPE_NAMES: Record<DataScope, Text> = {
  1: { zh: '全部', en: 'Everyone' },
  2: { zh: '指定部门', en: 'Chosen departments' },
  3: { zh: '本部门', en: 'Own department' },
  4: { zh: '本部门及以下', en: 'Own department and below' },
  5: { zh: '仅本人', en: 'Self only' },
};

/** What a role is called and how far it reaches. */
export const roleSummary = z.object({
  id,
  /** In the language of the request. */
  label: z.string(),
  dataScope,
  deptNames: z.array(z.string()),
});

export const role = roleSummary.extend({
  /** Its name in a user's `roleList`. */
  roleKey: z.string(),
  name: z.string(),
  nameEn: z.string(),
  remark: z.string(),
  menuIds: z.array(id),
  deptIds: z.array(id),
  enabled: z.boolean(),
  isBuiltIn: z.boolean(),
  /** Of those within the reader's data scope. */
  userCount: z.number(),
  version,
  /** `assign` is giving it to people and taking it away. */
  actions: z.array(z.enum(['edit', 'copy', 'setStatus', 'delete', 'assign'])),
});

export const listRoles = call('GET /sysRole/page', {
  summary: 'Roles',
  access: permission('system:role:list'),
  request: z.object({ ...paging, keyword: line(100).optional() }),
  reply: pageOf(role),
  bundledOnly: true,
});

export const getRole = call('GET /sysRole/{id}', {
  summary: 'One role',
  access: permission('system:role:list'),
  request: z.object({ id }),
  reply: role,
  bundledOnly: true,
});

export const grantableEntry = z.object({
  id,
  parentId: id.nullable(),
  type: menuType,
  label: z.string(),
  /** Needs no role. */
  forEveryone: z.boolean(),
  /** The reader holds it, and so may put it in a role. */
  grantable: z.boolean(),
});

export const listGrantableEntries = call('GET /sysRole/menuTree', {
  summary: 'The menu entries and buttons that a role can hold, each after its parent',
  access: permission('system:role:list'),
  reply: z.object({ list: z.array(grantableEntry) }),
  bundledOnly: true,
});

const roleFields = z.object({
  name: requiredLine(64),
  nameEn: line(64).default(''),
  remark: line(200).default(''),
  dataScope: dataScope.default(SELF_SCOPE),
  /** Exactly these, for the scope "2": those below them are not implied. */
  deptIds: z.array(id).max(5000).default([]),
  menuIds: z.array(id).max(5000).default([]),
});

export const roleForm = roleFields.refine(
  (form) => form.dataScope !== CHOSEN_SCOPE || form.deptIds.length > 0,
  {
    ...rule({ zh: '请至少选择一个部门', en: 'Choose at least one department' }),
    path: ['deptIds'],
  },
);

export const createRole = call('POST /sysRole/create', {
  summary: 'Add a role, which may hold no more than the caller does',
  access: permission('system:role:edit'),
  request: roleForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateRole = call('PUT /sysRole/update', {
  summary: 'Change a role; it applies on the next call of those who hold it',
  access: permission('system:role:edit'),
  request: roleForm.safeExtend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const setRoleStatus = call('PUT /sysRole/updateStatus', {
  summary: 'Enable or disable a role',
  access: permission('system:role:edit'),
  request: z.object({ id, enabled: z.boolean() }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteRole = call('POST /sysRole/delete/{id}', {
  summary: "Delete a role of the company's own that nobody holds",
  access: permission('system:role:edit'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const holder = z.object({
  id,
  name: z.string(),
  loginName: z.string(),
  deptName: z.string(),
  isActive: z.boolean(),
});

export const roleHolder = holder.extend({ removable: z.boolean() });

export const listRoleHolders = call('GET /sysRole/users', {
  summary: "Who holds a role, within the reader's data scope",
  access: permission('system:role:list'),
  request: z.object({ ...paging, roleId: id, keyword: line(100).optional() }),
  reply: pageOf(roleHolder),
  bundledOnly: true,
});

const roleAndPeople = z.object({ roleId: id, userIds: z.array(id).min(1).max(200) });

export const giveRole = call('POST /sysRole/addUsers', {
  summary: 'Give a role to people: to all of them or to none',
  access: permission('system:user:edit'),
  request: roleAndPeople,
  reply: nothing,
  bundledOnly: true,
});

export const takeRole = call('POST /sysRole/removeUsers', {
  summary: 'Take a role from people: from all of them or from none',
  access: permission('system:user:edit'),
  request: roleAndPeople,
  reply: nothing,
  bundledOnly: true,
});

export const userRoleChoices = holder.extend({
  version,
  editable: z.boolean(),
  roleIds: z.array(id),
  roles: z.array(
    roleSummary.extend({ remark: z.string(), enabled: z.boolean(), grantable: z.boolean() }),
  ),
});

export const getUserRoles = call('GET /sysUser/authRole/{userId}', {
  summary: "One person's roles, and those that the reader may give them",
  access: permission('system:user:list'),
  request: z.object({ userId: id }),
  reply: userRoleChoices,
  bundledOnly: true,
});

export const setUserRoles = call('PUT /sysUser/authRole', {
  summary: 'Give one person exactly these roles',
  access: permission('system:user:edit'),
  request: z.object({ userId: id, version, roleIds: z.array(id).max(100) }),
  reply: nothing,
  bundledOnly: true,
});
