import {
  and,
  asc,
  count,
  desc,
  eq,
  inArray,
  isNotNull,
  isNull,
  not,
  sql,
  type SQL,
} from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope, reaches } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { only, pageFrom } from '@/hrmserver/platform/database/queries';
import { isFoundBy } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { nameIn } from '@/hrmserver/platform/names';
import {
  MANAGE_CHECKLISTS,
  MOST_TASKS,
  type checklistRow,
  type checklistTask,
  type getChecklist,
  type listChecklists,
  type listMyTasks,
} from '@/lib/contract/checklists';
import type { Page } from '@/lib/contract/fields';
import { holds, isManagedBy, mayTick, notYours } from './policy';
import { checklists, tasks } from './tables';

type ShownTask = z.output<typeof checklistTask>;
type ShownList = z.output<typeof checklistRow>;

const owners = alias(users, 'owners');

/** A joining list follows the hire date in the staff record, and its tasks with it. */
export const listDay = sql<string>`coalesce((select hired.hire_date from ${staffRecords} hired
  where hired.user_id = checklists.user_id
  and checklists.kind = 'joining' and not checklists.is_closed), checklists.day)`;

export const dueDate = sql<string>`(${listDay} + ${tasks.offsetDays})`;

export const isOpen = and(isNull(tasks.doneAt), not(checklists.isClosed));

const asDay = (day: SQL): SQL<string> => sql<string>`to_char(${day}, 'yyyy-MM-dd')`;
const deptName = sql<string>`coalesce(${departments.name}, '')`;

export async function findTasks(
  db: Db,
  { user, clock, locale }: SignedIn,
  where: SQL | undefined,
  { order = asc(dueDate), page = 1, limit = MOST_TASKS } = {},
): Promise<ShownTask[]> {
  const rows = await db
    .select({
      task: tasks,
      kind: checklists.kind,
      userName: users.name,
      deptName,
      ownerName: sql<string>`coalesce(${owners.name}, '')`,
      dueDate: asDay(dueDate),
      mayTick: mayTick(user),
    })
    .from(tasks)
    .innerJoin(checklists, eq(checklists.id, tasks.checklistId))
    .innerJoin(users, eq(users.id, checklists.userId))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(owners, eq(owners.id, tasks.ownerId))
    .where(where)
    .orderBy(order, tasks.id)
    .limit(limit)
    .offset((page - 1) * limit);
  return rows.map(({ task, ...rest }) => ({
    ...task,
    ...rest,
    title: nameIn(locale, task.title, task.titleEn),
    doneDate: clock.format(task.doneAt),
  }));
}

export async function findTaskPage(
  caller: SignedIn,
  whose: SQL | undefined,
  query: z.output<typeof listMyTasks.request>,
): Promise<Page<ShownTask>> {
  const isDone = query.state === 'done';
  const where = and(whose, isDone ? isNotNull(tasks.doneAt) : isOpen, isFoundBy(query.keyword));
  const { total } = only(
    await caller.db
      .select({ total: count() })
      .from(tasks)
      .innerJoin(checklists, eq(checklists.id, tasks.checklistId))
      .innerJoin(users, eq(users.id, checklists.userId))
      .where(where),
  );
  if (total === 0) return pageFrom([], 0, query);
  const order = isDone ? desc(tasks.doneAt) : undefined;
  return pageFrom(await findTasks(caller.db, caller, where, { ...query, order }), total, query);
}

export function findLists(
  db: Db,
  { user, clock }: SignedIn,
  ids: number[],
): Promise<(ShownList & { mayManage: boolean })[]> {
  const isOverdue = and(isOpen, isNotNull(tasks.id), sql`${dueDate} < ${clock.today()}`);
  return db
    .select({
      id: checklists.id,
      kind: checklists.kind,
      userId: checklists.userId,
      isClosed: checklists.isClosed,
      userName: users.name,
      deptName,
      day: asDay(listDay),
      total: count(tasks.id),
      done: count(tasks.doneAt),
      overdue: sql<number>`(count(*) filter (where ${isOverdue}))::int`,
      mayManage: holds(and(not(checklists.isClosed), isManagedBy(user))),
    })
    .from(checklists)
    .innerJoin(users, eq(users.id, checklists.userId))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(tasks, eq(tasks.checklistId, checklists.id))
    .where(inArray(checklists.id, ids))
    .groupBy(checklists.id, users.id, departments.id)
    .orderBy(desc(checklists.id));
}

export async function findListPage(
  caller: SignedIn,
  query: z.output<typeof listChecklists.request>,
): Promise<Page<ShownList>> {
  const { db, user } = caller;
  const waiting = db.select({ id: tasks.checklistId }).from(tasks).where(isNull(tasks.doneAt));
  const isUnfinished = sql`(not ${checklists.isClosed} and ${inArray(checklists.id, waiting)})`;
  const where = and(
    peopleInScope(user, MANAGE_CHECKLISTS),
    query.state === 'open' ? isUnfinished : not(isUnfinished),
    query.kind && eq(checklists.kind, query.kind),
    isFoundBy(query.keyword),
  );
  const isPerson = eq(users.id, checklists.userId);
  const { total } = only(
    await db.select({ total: count() }).from(checklists).innerJoin(users, isPerson).where(where),
  );
  const page = await db
    .select({ id: checklists.id })
    .from(checklists)
    .innerJoin(users, isPerson)
    .where(where)
    .orderBy(desc(checklists.id))
    .limit(query.limit)
    .offset((query.page - 1) * query.limit);
  return pageFrom(
    await findLists(
      db,
      caller,
      page.map(({ id }) => id),
    ),
    total,
    query,
  );
}

export async function readChecklist(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof getChecklist.reply>> {
  const { db, user } = caller;
  const [list] = await findLists(db, caller, [id]);
  const isOnIt = eq(tasks.checklistId, id);
  const all = await findTasks(db, caller, isOnIt);
  const isReadable = async (): Promise<boolean> => {
    if (list?.userId === user.id || all.some((task) => task.mayTick)) return true;
    return reaches(db, user, MANAGE_CHECKLISTS, list?.userId ?? 0);
  };
  if (!list || !(await isReadable())) throw notYours();
  return { ...list, tasks: all };
}

/** How many of IT's tasks are open, for each of these people who has a current checklist. */
export async function countOpenItTasks(db: Db, userIds: number[]): Promise<Map<number, number>> {
  const rows = await db
    .select({
      userId: checklists.userId,
      open: sql<number>`(count(*) - count(${tasks.doneAt}))::int`,
    })
    .from(tasks)
    .innerJoin(checklists, eq(checklists.id, tasks.checklistId))
    .where(and(inArray(checklists.userId, userIds), not(checklists.isClosed), eq(tasks.duty, 'it')))
    .groupBy(checklists.userId);
  return new Map(rows.map(({ userId, open }) => [userId, open]));
}
