import { and, desc, eq, inArray, isNull, ne, notExists, or, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongFound } from '@/hrmserver/platform/database/bulk';
import {
  contains,
  mapPage,
  pageFrom,
  readPage,
  within,
} from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden } from '@/hrmserver/platform/refusal';
import { mayContain } from '@/hrmserver/platform/search/text-index';
import { groupBy } from '@/lib/common/group-by';
import { hasPermission } from '@/lib/common/permissions';
import type { countApprovals } from '@/lib/contract/approval-counts';
import { MANAGE_REQUESTS, type listRequests } from '@/lib/contract/approvals';
import { idInNumber, nameOfKind, numberOf, summaryText } from './case';
import { findAwaitedPeople } from './delegation';
import { copies, kinds, requests, tasks } from './tables';

type Query = Omit<z.output<typeof listRequests.request>, 'view'> & {
  view: z.output<typeof listRequests.request>['view'] | 'involved';
};

const NO_TASK = sql`false`;

/** `mayActOn`, as a condition on tasks. Callers also leave out the person's own requests. */
async function isTodo({ db, clock, user }: SignedIn): Promise<SQL | undefined> {
  const awaited = await findAwaitedPeople(db, clock, user.id);
  if (awaited.length === 0) return NO_TASK;
  const other = alias(tasks, 'other');
  const ownPart = db
    .select()
    .from(other)
    .where(
      and(
        eq(other.requestId, tasks.requestId),
        eq(other.pass, tasks.pass),
        inArray(other.status, ['pending', 'waiting', 'approved', 'skipped']),
        or(eq(other.userId, user.id), eq(other.actorId, user.id)),
      ),
    );
  return and(
    sql`${tasks.status} = 'pending'`,
    inArray(tasks.userId, awaited),
    or(eq(tasks.userId, user.id), notExists(ownPart)),
  );
}

function inView(
  { db, user }: SignedIn,
  view: Query['view'],
  todo: SQL | undefined,
): SQL | undefined {
  const withTask = (where: SQL | undefined): SQL =>
    inArray(requests.id, db.select({ id: tasks.requestId }).from(tasks).where(where));
  const isAboutOthers = sql`${requests.subjectId} is distinct from ${user.id}`;
  const views = {
    todo: and(withTask(todo), ne(requests.applicantId, user.id), isAboutOthers),
    done: withTask(eq(tasks.actorId, user.id)),
    mine: eq(requests.applicantId, user.id),
    cc: inArray(
      requests.id,
      db.select({ id: copies.requestId }).from(copies).where(eq(copies.userId, user.id)),
    ),
  };
  if (view === 'involved') {
    // Joined by `or`, the views would be tried on every request there is.
    const idsIn = (where: SQL | undefined): SQL =>
      sql`select ${requests.id} from ${requests} where ${where}`;
    const ids = sql.join(Object.values(views).map(idsIn), sql` union `);
    return amongFound(requests.id, ids);
  }
  if (view !== 'all') return views[view];
  if (!hasPermission(user, [MANAGE_REQUESTS])) throw forbidden();
  const reached = db
    .select({ id: users.id })
    .from(users)
    .where(peopleInScope(user, MANAGE_REQUESTS));
  return and(inArray(requests.applicantId, reached), isAboutOthers);
}

/** The requests that wait for this person. They are few, so an area's list does best to start from them. */
export async function findAwaited(caller: SignedIn): Promise<number[]> {
  const where = inView(caller, 'todo', await isTodo(caller));
  const rows = await caller.db.select({ id: requests.id }).from(requests).where(where);
  return rows.map(({ id }) => id);
}

function matches({ db }: SignedIn, word: string): SQL | undefined {
  const id = idInNumber(word);
  if (id !== undefined) return eq(requests.id, id);
  return or(
    contains(word, requests.summary, requests.summaryEn),
    inArray(
      requests.applicantId,
      db
        .select({ id: users.id })
        .from(users)
        .where(and(mayContain(users.grams, [word]), contains(word, users.name))),
    ),
    inArray(
      requests.kindId,
      db
        .select({ id: kinds.id })
        .from(kinds)
        .where(contains(word, kinds.name, kinds.nameEn)),
    ),
  );
}

export async function findRequests(
  caller: SignedIn,
  query: Query,
): Promise<z.output<typeof listRequests.reply>> {
  const { db, clock, locale, user } = caller;
  const todo = ['todo', 'involved'].includes(query.view) ? await isTodo(caller) : NO_TASK;
  if (query.view === 'todo' && todo === NO_TASK) return pageFrom([], 0, query);
  const where = and(
    inView(caller, query.view, todo),
    query.kindId ? eq(requests.kindId, query.kindId) : undefined,
    query.status && eq(requests.status, query.status),
    within(requests.createdAt, query, clock),
    ...(query.keyword?.split(/\s+/).map((word) => matches(caller, word)) ?? []),
  );
  const { id, summary, summaryEn, status, createdAt } = requests;
  const rows = db
    .select({
      id,
      summary,
      summaryEn,
      status,
      createdAt,
      applicantName: users.name,
      name: kinds.name,
      nameEn: kinds.nameEn,
    })
    .from(requests)
    .innerJoin(users, eq(users.id, requests.applicantId))
    .innerJoin(kinds, eq(kinds.id, requests.kindId))
    .where(where)
    .orderBy(desc(requests.id));
  const page = await readPage(rows, db.$count(requests, where), query);
  if (page.list.length === 0) return { ...page, list: [] };

  const ids = page.list.map((row) => row.id);
  const pending = await db
    .select({
      id: tasks.id,
      requestId: tasks.requestId,
      name: users.name,
      isTodo: sql<boolean>`${todo}`,
    })
    .from(tasks)
    .innerJoin(users, eq(users.id, tasks.userId))
    .where(and(inArray(tasks.requestId, ids), eq(tasks.status, 'pending')))
    .orderBy(tasks.id);
  const byRequest = groupBy(pending, ({ requestId }) => requestId);
  const isUnread = and(
    eq(copies.userId, user.id),
    inArray(copies.requestId, ids),
    isNull(copies.readAt),
  );
  const unread = query.view === 'cc' ? await db.select().from(copies).where(isUnread) : [];

  return mapPage(page, (row) => ({
    ...row,
    number: numberOf(row.id),
    summary: summaryText(row)[locale],
    kindName: nameOfKind(row)[locale],
    createDate: clock.format(row.createdAt),
    waitingFor: (byRequest.get(row.id) ?? []).map(({ name }) => name),
    taskId:
      query.view === 'todo' ? byRequest.get(row.id)?.find((task) => task.isTodo)?.id : undefined,
    isUnread: unread.some(({ requestId }) => requestId === row.id),
  }));
}

export async function findCounts(caller: SignedIn): Promise<z.output<typeof countApprovals.reply>> {
  const { db, user } = caller;
  return {
    todo: await db.$count(requests, inView(caller, 'todo', await isTodo(caller))),
    returned: await db.$count(
      requests,
      and(eq(requests.applicantId, user.id), eq(requests.status, 'returned')),
    ),
    unread: await db.$count(copies, and(eq(copies.userId, user.id), isNull(copies.readAt))),
  };
}
