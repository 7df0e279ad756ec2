import { and, eq, inArray, isNull, ne, not, or, sql, type SQL } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, type Refusal } from '@/hrmserver/platform/refusal';
import { CHECK_INTERNS, MANAGE_CHECKLISTS, type Duty } from '@/lib/contract/checklists';
import { checklists, tasks } from './tables';

// These are conditions on `tasks`, joined to their checklist and to its person as `users`.

const SHARED_DUTIES: Duty[] = ['hr', 'it', 'finance'];

const isAnothers = (user: User): SQL => ne(checklists.userId, user.id);

export function isTaskOf(user: User): SQL | undefined {
  const duties = SHARED_DUTIES.filter((duty) => user.roleList.includes(duty));
  return or(
    eq(tasks.ownerId, user.id),
    and(isNull(tasks.ownerId), inArray(tasks.duty, duties), isAnothers(user)),
  );
}

export const isInternCheckOf = (user: User): SQL | undefined =>
  and(checklists.isIntern, eq(tasks.duty, 'it'), peopleInScope(user, CHECK_INTERNS));

/** Nobody manages their own: a leaver would sign off the return of their own computer. */
export const isManagedBy = (user: User): SQL | undefined =>
  and(peopleInScope(user, MANAGE_CHECKLISTS), isAnothers(user));

export const holds = (condition: SQL | undefined): SQL<boolean> =>
  sql<boolean>`coalesce(${condition}, false)`;

export function mayTick(user: User): SQL<boolean> {
  const isCheck = and(isInternCheckOf(user), isAnothers(user));
  return holds(and(not(checklists.isClosed), or(isTaskOf(user), isCheck, isManagedBy(user))));
}

export function notYours(): Refusal {
  return forbidden({
    zh: '该清单不存在、已关闭，或不由您办理',
    en: 'That checklist does not exist, is closed, or is not for you to work on',
  });
}
