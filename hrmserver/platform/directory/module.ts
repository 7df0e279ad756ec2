import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { groupBy } from '@/lib/common/group-by';
import {
  findPeople,
  getDirectoryTree,
  getPublicDirectoryTree,
  listDepartments,
  type directoryNode,
} from '@/lib/contract/directory';
import { amongIds } from '../database/bulk';
import type { Db } from '../database/database';
import { handle, handleOpen } from '../http/route';
import { users } from '../identity/tables';
import type { Module } from '../module';
import { findDepartments } from './departments';
import { colleagues, findPeopleIds, isFoundBy } from './people';
import { departments } from './tables';

type Node = z.output<typeof directoryNode>;

const isActive = eq(users.status, 'active');

async function buildTree(db: Db, { withPeople }: { withPeople: boolean }): Promise<Node[]> {
  const byParent = groupBy(await findDepartments(db), (department) => department.parentId);
  const columns = { id: users.id, name: users.name, deptId: users.deptId };
  const people = withPeople
    ? await db.select(columns).from(users).where(isActive).orderBy(users.id)
    : [];
  const byDepartment = groupBy(people, (person) => person.deptId);

  const under = (deptId: number | null): Node[] => [
    ...(byParent.get(deptId) ?? []).map(({ id, name }): Node => ({
      id,
      name,
      type: 'dept',
      children: under(id),
    })),
    ...(byDepartment.get(deptId) ?? []).map(({ id, name }): Node => ({
      id,
      name,
      type: 'user',
      children: [],
    })),
  ];
  return under(null);
}

export const directoryModule: Module = {
  hooks: { searchSource: colleagues },
  routes: [
    handle(findPeople, async ({ db, input }) => {
      const where = and(isActive, isFoundBy(input.keyword));
      const { list: ids, total } = await findPeopleIds(db, where, { ...input, page: 1 });
      const rows = await db
        .select({ id: users.id, name: users.name, deptName: departments.name })
        .from(users)
        .leftJoin(departments, eq(departments.id, users.deptId))
        .where(amongIds(users.id, ids))
        .orderBy(users.id);
      const list = rows.map((row) => ({ ...row, deptName: row.deptName ?? undefined }));
      return { list, total };
    }),

    handle(listDepartments, async ({ db }) => ({ list: await findDepartments(db) })),

    handle(getDirectoryTree, async ({ db }) => ({
      list: await buildTree(db, { withPeople: true }),
    })),

    handleOpen(getPublicDirectoryTree, async ({ db, user }) => ({
      list: await buildTree(db, { withPeople: user !== undefined }),
    })),
  ],
};
