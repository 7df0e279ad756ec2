import { and, eq, sql, type Column, type SQL } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import { legalEntities, staffEvents } from '../tables';

// The history holds the names of its time, so a move from an entity that has been renamed since is not found.

const leftIt = sql`${staffEvents.changes} @> jsonb_build_array(
  jsonb_build_object('field', 'entityId', 'before', ${legalEntities.name}))`;

/** Each time that one of these people's records went over from a legal entity to another, earliest first. */
export function findEntityMoves(
  db: Db,
  ids: number[],
): Promise<{ userId: number; day: string; fromId: number }[]> {
  return db
    .select({ userId: staffEvents.userId, day: staffEvents.date, fromId: legalEntities.id })
    .from(staffEvents)
    .innerJoin(legalEntities, leftIt)
    .where(
      and(
        amongIds(staffEvents.userId, ids),
        sql`${staffEvents.changes} @> '[{"field":"entityId"}]'`,
      ),
    )
    .orderBy(staffEvents.date, staffEvents.id);
}

/** A condition on `users`. */
export const movedFrom = (entityId: number | Column, after = '1900-01-01'): SQL =>
  sql`${users.id} in (select ${staffEvents.userId} from ${staffEvents}, ${legalEntities}
    where ${eq(legalEntities.id, entityId)} and ${staffEvents.date} > ${after} and ${leftIt})`;
