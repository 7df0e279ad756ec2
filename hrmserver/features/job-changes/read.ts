import { and, desc, eq, inArray, or, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type * as z from 'zod';
import {
  mayOpenRequest,
  notInvolved,
  numberOf,
  requests,
} from '@/hrmserver/features/approvals/public';
import { checklists } from '@/hrmserver/features/checklists/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { MANAGE_CHECKLISTS } from '@/lib/contract/checklists';
import {
  ASK_JOB_CHANGE,
  type getJobChange,
  type jobChangeRow,
  type listJobChanges,
} from '@/lib/contract/job-changes';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { mayCancel, othersInScope, looksAfter } from './policy';
import { CHANGE, jobChanges, type Change } from './tables';

type Row = z.output<typeof jobChangeRow>;

async function findRows({ db, clock }: SignedIn, ids: number[]): Promise<Row[]> {
  const asker = alias(users, 'asker');
  const found = await db
    .select({
      change: jobChanges,
      status: requests.status,
      userName: users.name,
      askerName: asker.name,
    })
    .from(jobChanges)
    .innerJoin(requests, eq(requests.id, jobChanges.id))
    .innerJoin(users, eq(users.id, jobChanges.userId))
    .innerJoin(asker, eq(asker.id, jobChanges.askerId))
    .where(inArray(jobChanges.id, ids))
    .orderBy(desc(jobChanges.id));
  return found.map(({ change, status, ...names }) => ({
    ...change,
    ...names,
    number: numberOf(change.id),
    state: status === 'returned' ? status : change.state,
    createDate: clock.format(change.createdAt),
  }));
}

/** HR sees them all, and a manager those that they asked for and those that have been approved. */
function isListedFor({ db, user }: SignedIn): SQL | undefined {
  const about = (permission: string): SQL =>
    inArray(
      jobChanges.userId,
      db.select({ id: users.id }).from(users).where(othersInScope(user, permission)),
    );
  const isTheirs = or(
    eq(jobChanges.askerId, user.id),
    inArray(jobChanges.state, ['scheduled', 'done']),
  );
  return or(about(STAFF_PERMISSIONS.edit), and(about(ASK_JOB_CHANGE), isTheirs));
}

export async function findChanges(
  caller: SignedIn,
  input: z.output<typeof listJobChanges.request>,
): Promise<z.output<typeof listJobChanges.reply>> {
  const { db } = caller;
  const { keyword, type, state } = input;
  const where = and(
    isListedFor(caller),
    type && eq(jobChanges.type, type),
    state && eq(jobChanges.state, state),
    keyword
      ? inArray(jobChanges.userId, db.select({ id: users.id }).from(users).where(isCalled(keyword)))
      : undefined,
  );
  const ids = db
    .select({ id: jobChanges.id })
    .from(jobChanges)
    .where(where)
    .orderBy(desc(jobChanges.id));
  const page = await readPage(ids, db.$count(jobChanges, where), input);
  return {
    ...page,
    list: await findRows(
      caller,
      page.list.map(({ id }) => id),
    ),
  };
}

export async function findPerson(
  db: Db,
  id: number | null | undefined,
): Promise<{ id: number; name: string } | undefined> {
  return (
    await db
      .select({ id: users.id, name: users.name })
      .from(users)
      .where(eq(users.id, id ?? 0))
  )[0];
}

/** For those who may not open its request. */
async function mayGlance(caller: SignedIn, { id, userId }: Change): Promise<boolean> {
  const { db, user } = caller;
  if (userId === user.id)
    return (
      (await db.$count(requests, and(eq(requests.id, id), eq(requests.status, 'approved')))) > 0
    );
  return (await db.$count(jobChanges, and(eq(jobChanges.id, id), isListedFor(caller)))) > 0;
}

async function findChecklistId(
  { db, user }: SignedIn,
  { type, state, userId, day }: Change,
): Promise<number | undefined> {
  if (type !== 'leaving' || !(state === 'scheduled' || state === 'done')) return undefined;
  if (userId !== user.id && !(await looksAfter(db, user, MANAGE_CHECKLISTS, userId)))
    return undefined;
  const isIt = and(
    eq(checklists.userId, userId),
    eq(checklists.kind, 'leaving'),
    eq(checklists.day, day),
  );
  return (await db.select().from(checklists).where(isIt).orderBy(desc(checklists.id)))[0]?.id;
}

export async function readChange(
  caller: SignedIn,
  id: number,
): Promise<z.output<typeof getJobChange.reply>> {
  const { db, user, locale } = caller;
  const change = await requireRow(db, jobChanges, CHANGE, id);
  const mayOpen = await mayOpenRequest(db, caller, user, id);
  if (!mayOpen && !(await mayGlance(caller, change))) throw notInvolved();
  return {
    ...only(await findRows(caller, [id])),
    mayOpenRequest: mayOpen,
    mayCancel: change.state === 'scheduled' && (await mayCancel(db, caller, change)),
    leaveReason: mayOpen || change.userId === user.id ? change.leaveReason : '',
    reason: mayOpen ? change.reason : '',
    successorName: (await findPerson(db, change.successorId))?.name ?? '',
    warning: change.warning?.[locale] ?? '',
    checklistId: await findChecklistId(caller, change),
    outcome: change.outcome?.[locale] ?? '',
  };
}
