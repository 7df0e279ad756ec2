import { and, eq, inArray, isNull, like, or, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import { contains, mapPage, readPageByIds } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { percentOf } from '@/lib/common/okr-progress';
import { inTenths } from '@/lib/common/scoring';
import type { listObjectives } from '@/lib/contract/okr';
import { isEditedBy } from './policy';
import { keyResults, objectives } from './tables';

type Query = z.output<typeof listObjectives.request>;

const parents = alias(objectives, 'parents');

function isOf(
  { period: column }: typeof objectives | typeof parents,
  period: string | undefined,
): SQL | undefined {
  return period ? or(like(column, `${period}%`), eq(column, period.slice(0, 4))) : undefined;
}

function whereOf(
  { db, user }: SignedIn,
  { view, parentId, ownerId, period, keyword }: Query,
): SQL | undefined {
  const ownedBy = (where: SQL | undefined): SQL =>
    inArray(objectives.ownerId, db.select({ id: users.id }).from(users).where(where));
  const shownParents = db
    .select({ id: parents.id })
    .from(parents)
    .where(and(eq(parents.isArchived, false), isOf(parents, period)));
  const inView = {
    mine: eq(objectives.ownerId, user.id),
    team: ownedBy(eq(users.managerId, user.id)),
    top: or(isNull(objectives.parentId), sql`${objectives.parentId} not in ${shownParents}`),
    all: undefined,
    archived: ownedBy(isEditedBy(user)),
  }[view];
  const named = and(
    parentId ? eq(objectives.parentId, parentId) : undefined,
    ownerId ? eq(objectives.ownerId, ownerId) : undefined,
  );
  return and(
    named ?? inView,
    eq(objectives.isArchived, view === 'archived'),
    isOf(objectives, period),
    keyword ? or(contains(keyword, objectives.title), ownedBy(isCalled(keyword))) : undefined,
  );
}

export async function findObjectives(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listObjectives.reply>> {
  const { db, user, clock } = caller;
  const where = whereOf(caller, query);
  const order = [objectives.period, objectives.ownerId, objectives.id];
  const chosen = db
    .select({ id: objectives.id })
    .from(objectives)
    .where(where)
    .orderBy(...order);
  const page = await readPageByIds(chosen, db.$count(objectives, where), query, (ids) =>
    db
      .select({
        one: objectives,
        ownerName: users.name,
        deptName: departments.name,
        parentTitle: parents.title,
        mayEdit: isEditedBy(user),
      })
      .from(objectives)
      .innerJoin(users, eq(users.id, objectives.ownerId))
      .leftJoin(departments, eq(departments.id, users.deptId))
      .leftJoin(parents, eq(parents.id, objectives.parentId))
      .where(amongIds(objectives.id, ids))
      .orderBy(...order),
  );
  const ids = page.list.map(({ one }) => one.id);
  const measured = await db
    .select()
    .from(keyResults)
    .where(and(amongIds(keyResults.objectiveId, ids), eq(keyResults.isArchived, false)))
    .orderBy(keyResults.id);
  const below = await db
    .select({ id: objectives.parentId, count: sql<number>`count(*)::int` })
    .from(objectives)
    .where(
      and(
        amongIds(objectives.parentId, ids),
        eq(objectives.isArchived, false),
        isOf(objectives, query.period),
      ),
    )
    .groupBy(objectives.parentId);
  return mapPage(page, ({ one, deptName, parentTitle, ...rest }) => ({
    ...one,
    ...rest,
    deptName: deptName ?? '',
    parentTitle: parentTitle ?? '',
    progress: one.progress / 10,
    supporters: below.find(({ id }) => id === one.id)?.count ?? 0,
    keyResults: measured
      .filter(({ objectiveId }) => objectiveId === one.id)
      .map((result) => ({
        ...result,
        progress: inTenths(percentOf(result)) / 10,
        checkedAt: clock.format(result.checkedAt),
      })),
  }));
}
