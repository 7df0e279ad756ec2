import { and, eq, gte, inArray, lte, sql, type Placeholder, type SQL } from 'drizzle-orm';
import type { Clock } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import { preparedOnce } from '@/hrmserver/platform/database/prepared';
import { delegations, tasks } from './tables';

export function overlaps(first: string | Placeholder, last: string | Placeholder): SQL | undefined {
  return and(lte(delegations.startDate, last), gte(delegations.endDate, first));
}

const [PERSON, TODAY] = [sql.placeholder('userId'), sql.placeholder('today')];
const IS_TO_PERSON = and(eq(delegations.delegateId, PERSON), overlaps(TODAY, TODAY));

const delegationsTo = preparedOnce((db) =>
  db
    .select({ userId: delegations.userId })
    .from(delegations)
    .where(IS_TO_PERSON)
    .prepare('delegations_to'),
);

const awaitedAmong = preparedOnce((db) => {
  const principals = db
    .select({ userId: delegations.userId })
    .from(delegations)
    .where(IS_TO_PERSON);
  return db
    .selectDistinct({ userId: tasks.userId })
    .from(tasks)
    .where(
      sql`${tasks.status} = 'pending' and ${tasks.userId} = any(array(${principals}) || ${PERSON}::int)`,
    )
    .prepare('awaited_among');
});

/**
 * Those who have delegated to this person today. No task is ever moved, so a delegation covers the
 * tasks that were already waiting, and leaves none behind when it ends.
 */
export async function findPrincipals(db: Db, clock: Clock, userId: number): Promise<number[]> {
  const rows = await delegationsTo(db).execute({ userId, today: clock.today() });
  return rows.map((row) => row.userId);
}

/** Which of this person and their principals have a pending task. For most people, none has. */
export async function findAwaitedPeople(db: Db, clock: Clock, userId: number): Promise<number[]> {
  const rows = await awaitedAmong(db).execute({ userId, today: clock.today() });
  return rows.map((row) => row.userId);
}

export async function findDelegatesOf(db: Db, clock: Clock, userIds: number[]): Promise<number[]> {
  const where = and(inArray(delegations.userId, userIds), overlaps(clock.today(), clock.today()));
  return (await db.select().from(delegations).where(where)).map((row) => row.delegateId);
}
