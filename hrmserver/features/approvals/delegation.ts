import { and, eq, gte, inArray, lte, type SQL } from 'drizzle-orm';
import type { Clock } from '@/hrmserver/platform/clock';
import type { Db } from '@/hrmserver/platform/database/database';
import { delegations } from './tables';

export function overlaps(first: string, last: string): SQL | undefined {
  return and(lte(delegations.startDate, last), gte(delegations.endDate, first));
}

/**
 * Those who have delegated to this person today. No task is ever moved, so a delegation covers the
 * tasks that were already waiting, and leaves none behind when it ends.
 */
export async function findPrincipals(db: Db, clock: Clock, userId: number): Promise<number[]> {
  const where = and(eq(delegations.delegateId, userId), overlaps(clock.today(), clock.today()));
  return (await db.select().from(delegations).where(where)).map((row) => row.userId);
}

export async function findDelegatesOf(db: Db, clock: Clock, userIds: number[]): Promise<number[]> {
  const where = and(inArray(delegations.userId, userIds), overlaps(clock.today(), clock.today()));
  return (await db.select().from(delegations).where(where)).map((row) => row.delegateId);
}
