import { randomUUID } from 'node:crypto';
import { and, eq, ne, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { ADMIN_ROLE } from '@/lib/common/permissions';
import { CHOSEN_SCOPE, SCOPE_NAMES, type roleForm, type updateRole } from '@/lib/contract/roles';
import { audit, type AuditAction } from '../audit/audit';
import type { Db, Tx } from '../database/database';
import { only } from '../database/queries';
import type { SignedIn } from '../http/route';
import { findMenuTree, grantableBy, trailOf } from '../menus/entries';
import { badValue, forbidden, notFound, refused, stale } from '../refusal';
import { beyondOwnRights, changeRoles, lockRights } from './change-roles';
import { SCOPE_OF, wireScopeOf } from './describe-role';
import { EDIT_ROLES } from './find-roles';
import { findPlaces } from './reach';
import { findRoles, isBuiltInRole, mayGrant, type HeldRole } from './roles';
import { roleDepartments, roleMenus, roles, userRoles } from './tables';

type Form = z.output<typeof roleForm>;

const MOST_ROLES = 500;

const fields = {
  name: { zh: '名称', en: 'Name' },
  nameEn: { zh: '英文名称', en: 'English name' },
  remark: { zh: '说明', en: 'Description' },
  scope: { zh: '数据范围', en: 'Data scope' },
  departments: { zh: '指定部门', en: 'Chosen departments' },
  entries: { zh: '有变动的权限', en: 'Permissions that changed' },
};

export const roleActions = {
  add: { name: 'role.add', label: { zh: '新增角色', en: 'Added a role' }, fields },
  change: { name: 'role.change', label: { zh: '修改角色', en: 'Changed a role' }, fields },
  enable: { name: 'role.enable', label: { zh: '启用角色', en: 'Enabled a role' } },
  disable: { name: 'role.disable', label: { zh: '停用角色', en: 'Disabled a role' } },
  remove: { name: 'role.delete', label: { zh: '删除角色', en: 'Deleted a role' }, fields },
} satisfies Record<string, AuditAction>;

export async function findRole(db: Db, id: number): Promise<HeldRole> {
  const [role] = await findRoles(db, eq(roles.id, id));
  if (!role) throw notFound({ zh: '角色', en: 'role' });
  return role;
}

export function addRole(caller: SignedIn, form: Form): Promise<number> {
  return caller.db.transaction(async (tx) => {
    await lockRights(tx);
    if ((await tx.$count(roles)) >= MOST_ROLES) {
      throw refused({
        zh: `最多只能有 ${MOST_ROLES} 个角色`,
        en: `There can be at most ${MOST_ROLES} roles`,
      });
    }
    // Code gives meaning to keys such as `finance`, so nobody chooses one.
    const key = `custom-${randomUUID().slice(0, 8)}`;
    const { id } = only(await tx.insert(roles).values({ key, name: form.name }).returning());
    await storeRole(tx, id, form);
    const { added } = await storeEntries(tx, caller, id, form.menuIds);
    const role = await findRole(tx, id);
    if (!mayGrant(caller.user, role)) throw beyondOwnRights(role);
    await audit(tx, caller, roleActions.add, { target: role.name, after: summarise(role, added) });
    return id;
  });
}

export function editRole(
  caller: SignedIn,
  form: z.output<typeof updateRole.request>,
): Promise<void> {
  return changing(caller, form.id, async (tx, old) => {
    if (old.version !== form.version) throw stale();
    await storeRole(tx, old.id, form);
    const { added, removed } = await storeEntries(tx, caller, old.id, form.menuIds);
    await tx
      .update(roles)
      .set({ version: old.version + 1 })
      .where(eq(roles.id, old.id));
    await audit(tx, caller, roleActions.change, {
      target: form.name,
      before: summarise(old, removed),
      after: summarise(await findRole(tx, old.id), added),
    });
  });
}

export function setRoleEnabled(caller: SignedIn, id: number, enabled: boolean): Promise<void> {
  return changing(caller, id, async (tx, role) => {
    if (role.enabled === enabled) return;
    await tx.update(roles).set({ enabled }).where(eq(roles.id, id));
    await audit(tx, caller, roleActions[enabled ? 'enable' : 'disable'], { target: role.name });
  });
}

export function removeRole(caller: SignedIn, id: number): Promise<void> {
  return changing(caller, id, async (tx, role) => {
    if (isBuiltInRole(role)) {
      throw refused({
        zh: '内置角色不能删除，可以停用',
        en: 'A built-in role can be disabled, but not deleted',
      });
    }
    if (await tx.$count(userRoles, eq(userRoles.roleId, id))) {
      throw refused({
        zh: '还有人拥有这个角色，请先移除他们',
        en: 'People still hold this role; take it from them first',
      });
    }
    const { removed } = await storeEntries(tx, caller, id, []);
    await tx.delete(roles).where(eq(roles.id, id));
    await audit(tx, caller, roleActions.remove, {
      target: role.name,
      before: summarise(role, removed),
    });
  });
}

function changing(
  caller: SignedIn,
  id: number,
  change: (tx: Tx, role: HeldRole) => Promise<void>,
): Promise<void> {
  return caller.db.transaction((tx) =>
    changeRoles(tx, caller, { roleIds: [id], permission: EDIT_ROLES }, async () => {
      const role = await findRole(tx, id);
      if (role.key === ADMIN_ROLE) {
        throw forbidden({
          zh: '系统管理员角色不能修改、停用或删除',
          en: 'The administrator role cannot be changed, disabled or deleted',
        });
      }
      await change(tx, role);
    }),
  );
}

async function storeRole(tx: Tx, id: number, form: Form): Promise<void> {
  const { name, nameEn, remark } = form;
  if (await tx.$count(roles, and(sql`lower(${roles.name}) = lower(${name})`, ne(roles.id, id)))) {
    throw badValue('name', { zh: '已有同名的角色', en: 'There is already a role of that name' });
  }
  const deptIds = form.dataScope === CHOSEN_SCOPE ? [...new Set(form.deptIds)] : [];
  if ((await findPlaces(tx, deptIds)).length < deptIds.length) {
    throw badValue('deptIds', {
      zh: '所选部门不存在',
      en: 'One of the departments does not exist',
    });
  }
  const dataScope = SCOPE_OF[form.dataScope];
  await tx.update(roles).set({ name, nameEn, remark, dataScope }).where(eq(roles.id, id));
  await tx.delete(roleDepartments).where(eq(roleDepartments.roleId, id));
  if (deptIds.length > 0) {
    await tx.insert(roleDepartments).values(deptIds.map((deptId) => ({ roleId: id, deptId })));
  }
}

/** Resolves to the titles of what the role has gained and lost. Directories follow their contents. */
async function storeEntries(
  tx: Tx,
  caller: SignedIn,
  roleId: number,
  menuIds: number[],
): Promise<{ added: string[]; removed: string[] }> {
  const tree = await findMenuTree(tx);
  const wanted = new Set(menuIds);
  if (tree.filter(({ id }) => wanted.has(id)).length < wanted.size) {
    throw badValue('menuIds', {
      zh: '所选菜单不存在',
      en: 'One of the menu entries does not exist',
    });
  }
  // Read first: the caller may hold this very role.
  const isGrantable = await grantableBy(tx, caller.user);
  const grants = await tx.delete(roleMenus).where(eq(roleMenus.roleId, roleId)).returning();
  const held = new Set(grants.map(({ menuId }) => menuId));
  const entries = tree.filter(({ type }) => type !== 'directory');
  const kept = entries.filter(({ id }) => wanted.has(id));
  const added = kept.filter(({ id }) => !held.has(id));
  const beyond = added.find((entry) => !isGrantable(entry));
  if (beyond) {
    throw forbidden({
      zh: `您自己没有“${trailOf(tree, beyond, 'zh')}”，不能把它授予别人`,
      en: `You do not have "${trailOf(tree, beyond, 'en')}" yourself, so you cannot grant it`,
    });
  }
  if (kept.length > 0) {
    await tx.insert(roleMenus).values(kept.map(({ id }) => ({ roleId, menuId: id })));
  }
  const removed = entries.filter(({ id }) => held.has(id) && !wanted.has(id));
  return {
    added: added.map((entry) => trailOf(tree, entry, 'zh')),
    removed: removed.map((entry) => trailOf(tree, entry, 'zh')),
  };
}

function summarise(role: HeldRole, entries: string[]): Record<keyof typeof fields, string> {
  return {
    name: role.name,
    nameEn: role.nameEn,
    remark: role.remark,
    scope: SCOPE_NAMES[wireScopeOf(role)].zh,
    departments: role.chosen.map(({ name }) => name).join(', '),
    entries: entries.join('\n'),
  };
}
