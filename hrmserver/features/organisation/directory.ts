import { and, eq, inArray, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import { isInOrBelow } from '@/hrmserver/platform/directory/departments';
import { findPeopleIds, isFoundBy } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import {
  findCeo,
  findColleagues,
  getColleague,
  listLeaders,
  type colleague,
} from '@/lib/contract/organisation';
import { findCeoId, findManagerIds } from './reporting-lines';
import { departmentHeads, posts, staffRecords } from './tables';

const isActive = eq(users.status, 'active');

async function findCards(db: Db, where: SQL): Promise<z.output<typeof colleague>[]> {
  const { id, name, email, deptId, avatarUrl } = users;
  const { officePhone, workplace } = staffRecords;
  const rows = await db
    .select({
      id,
      name,
      email,
      deptId,
      avatarUrl,
      officePhone,
      workplace,
      deptName: departments.name,
      postName: posts.name,
    })
    .from(users)
    .leftJoin(departments, eq(departments.id, deptId))
    .leftJoin(staffRecords, eq(staffRecords.userId, id))
    .leftJoin(posts, eq(posts.id, staffRecords.postId))
    .where(and(isActive, where))
    .orderBy(id);
  return rows.map((row) => ({
    ...row,
    deptName: row.deptName ?? '',
    postName: row.postName ?? '',
    officePhone: row.officePhone ?? '',
    workplace: row.workplace ?? '',
  }));
}

export const directoryRoutes: Route[] = [
  handle(findColleagues, async ({ db, input }) => {
    const { deptId, keyword } = input;
    const where = and(
      isActive,
      isFoundBy(keyword),
      deptId ? isInOrBelow(users.deptId, deptId) : undefined,
    );
    const page = await findPeopleIds(db, where, input);
    return {
      ...page,
      list: await findCards(db, inArray(users.id, page.list)),
    };
  }),

  handle(getColleague, async ({ db, input }) => {
    const [card] = await findCards(db, eq(users.id, input.id));
    if (!card) throw notFound({ zh: '该同事', en: 'colleague' });
    const managerIds = await findManagerIds(db, card.id);
    const managers = await findCards(db, inArray(users.id, managerIds));
    return {
      ...card,
      managers: managers.sort((a, b) => managerIds.indexOf(a.id) - managerIds.indexOf(b.id)),
      reports: await findCards(db, eq(users.managerId, card.id)),
    };
  }),

  handle(listLeaders, async ({ db }) => ({
    list: await findCards(
      db,
      inArray(users.id, db.select({ id: departmentHeads.userId }).from(departmentHeads)),
    ),
  })),

  handle(findCeo, async ({ db }) => {
    const [ceo = null] = await findCards(db, eq(users.id, (await findCeoId(db)) ?? 0));
    return ceo;
  }),
];
