import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { departmentsInScope, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import type { Department } from '@/hrmserver/platform/directory/departments';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, forbidden, notFound, refused, stale } from '@/hrmserver/platform/refusal';
import type { departmentForm, updateDepartment } from '@/lib/contract/organisation';
import { departmentHeads, staffEvents } from '../tables';
import { EDIT_DEPARTMENTS } from './find-organisation';
import { faultInPlacing, type TreeNode } from './tree-rules';

/** Take it with `oneAtATime` before changing the tree. */
export const DEPARTMENT_TREE = 'department-tree';

const fields = {
  name: { zh: '名称', en: 'Name' },
  parent: { zh: '上级部门', en: 'Parent' },
  head: { zh: '负责人', en: 'Head' },
};

export const departmentActions = {
  add: { name: 'department.add', label: { zh: '新增部门', en: 'Added a department' }, fields },
  change: {
    name: 'department.change',
    label: { zh: '修改部门', en: 'Changed a department' },
    fields,
  },
  remove: { name: 'department.delete', label: { zh: '删除部门', en: 'Deleted a department' } },
} satisfies Record<string, AuditAction>;

/** Null stands for the top of the tree. */
async function requireInScope(tx: Tx, { user }: SignedIn, id: number | null): Promise<void> {
  if (reachesEveryone(user, EDIT_DEPARTMENTS)) return;
  const isReached = and(eq(departments.id, id ?? 0), departmentsInScope(user, EDIT_DEPARTMENTS));
  if (await tx.$count(departments, isReached)) return;
  throw forbidden({
    zh: '该部门不在您的数据范围内',
    en: 'That department is outside your data scope',
  });
}

async function lockDepartment(tx: Tx, caller: SignedIn, id: number): Promise<Department> {
  await oneAtATime(tx, DEPARTMENT_TREE);
  const [found] = await tx.select().from(departments).where(eq(departments.id, id)).for('update');
  if (!found) throw notFound({ zh: '部门', en: 'department' });
  await requireInScope(tx, caller, id);
  return found;
}

async function checkPlace(tx: Tx, placed: TreeNode): Promise<void> {
  const fault = faultInPlacing(await tx.select().from(departments), placed);
  if (fault) throw badValue(fault.field, fault.text);
}

async function setHead(tx: Tx, deptId: number, userId: number | null | undefined): Promise<void> {
  const isOfDepartment = eq(departmentHeads.deptId, deptId);
  const [former] = await tx.delete(departmentHeads).where(isOfDepartment).returning();
  if (!userId) return;
  const isActive = and(eq(users.id, userId), eq(users.status, 'active'));
  if (former?.userId !== userId && (await tx.$count(users, isActive)) === 0) {
    throw badValue('headId', {
      zh: '负责人必须是在职员工',
      en: 'The head must be an active member of staff',
    });
  }
  await tx.insert(departmentHeads).values({ deptId, userId });
}

async function summarise(
  tx: Tx,
  { id, name, parentId }: TreeNode,
): Promise<Record<string, string | undefined>> {
  const [parent] = await tx
    .select()
    .from(departments)
    .where(eq(departments.id, parentId ?? 0));
  const [head] = await tx
    .select({ name: users.name })
    .from(departmentHeads)
    .innerJoin(users, eq(users.id, departmentHeads.userId))
    .where(eq(departmentHeads.deptId, id));
  return { name, parent: parent?.name, head: head?.name };
}

export function addDepartment(
  caller: SignedIn,
  form: z.output<typeof departmentForm>,
): Promise<Department> {
  const { name, sort, parentId = null, headId } = form;
  return caller.db.transaction(async (tx) => {
    await oneAtATime(tx, DEPARTMENT_TREE);
    await requireInScope(tx, caller, parentId);
    await checkPlace(tx, { id: 0, name, parentId });
    const added = only(await tx.insert(departments).values({ name, sort, parentId }).returning());
    await setHead(tx, added.id, headId);
    await audit(tx, caller, departmentActions.add, {
      target: name,
      after: await summarise(tx, added),
    });
    return added;
  });
}

export function changeDepartment(
  caller: SignedIn,
  form: z.output<typeof updateDepartment.request>,
): Promise<void> {
  const { id, version, name, sort, parentId = null, headId } = form;
  return caller.db.transaction(async (tx) => {
    const old = await lockDepartment(tx, caller, id);
    if (old.version !== version) throw stale();
    if (parentId !== old.parentId) await requireInScope(tx, caller, parentId);
    await checkPlace(tx, { id, name, parentId });
    const before = await summarise(tx, old);
    await tx
      .update(departments)
      .set({ name, sort, parentId, version: version + 1 })
      .where(eq(departments.id, id));
    await setHead(tx, id, headId);
    const after = await summarise(tx, { id, name, parentId });
    await audit(tx, caller, departmentActions.change, { target: name, before, after });
  });
}

/** Leavers don't hold a department in place: their records move up to its parent. */
export function removeDepartment(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { name, parentId } = await lockDepartment(tx, caller, id);
    const below = await tx.$count(departments, eq(departments.parentId, id));
    const people = await tx.$count(users, and(eq(users.deptId, id), eq(users.status, 'active')));
    if (below > 0 || people > 0) {
      throw refused({
        zh: `“${name}”还有 ${people} 名在职员工和 ${below} 个下级部门，请先调出`,
        en: `“${name}” still has people (${people}) or departments (${below}); move them first`,
      });
    }
    await tx.update(users).set({ deptId: parentId }).where(eq(users.deptId, id));
    await tx
      .update(staffEvents)
      .set({ leftDeptId: parentId })
      .where(eq(staffEvents.leftDeptId, id));
    await tx.delete(departments).where(eq(departments.id, id));
    await audit(tx, caller, departmentActions.remove, { target: name });
  });
}
