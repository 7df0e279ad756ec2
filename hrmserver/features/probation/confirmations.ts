import { and, inArray } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { probations } from './tables';

/** The days from which these people are approved to have passed probation. */
export async function findConfirmations(
  db: Db,
  ids: number[],
): Promise<{ userId: number; day: string }[]> {
  const rows = await db
    .select({ userId: probations.userId, day: probations.effectiveDate })
    .from(probations)
    .where(
      and(amongIds(probations.userId, ids), inArray(probations.state, ['scheduled', 'confirmed'])),
    );
  return rows.flatMap(({ userId, day }) => (day ? { userId, day } : []));
}
