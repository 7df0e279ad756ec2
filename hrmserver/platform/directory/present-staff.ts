import { and, eq, sql, type Column, type SQL } from 'drizzle-orm';
import { amongIds } from '../database/bulk';
import type { Db } from '../database/database';
import { hasNotLeft } from '../identity/sessions';
import { users } from '../identity/tables';
import { badValue } from '../refusal';
import type { Services } from '../services';

/** A condition on `users`. */
export const isPresentStaff = (services: Pick<Services, 'clock'>): SQL | undefined =>
  and(eq(users.status, 'active'), hasNotLeft(services));

// For counting rows of another table by their person. The few who are absent have an index of their
// own, so looking for those is several times quicker than joining everyone's row.
const isNotOf = (userId: Column, absent: SQL): SQL =>
  sql`not exists (select from ${users} absent where absent.id = ${userId} and (${absent}))`;

export const isOfActiveAccount = (userId: Column): SQL =>
  isNotOf(userId, sql`absent.status <> 'active'`);

export const isOfPresentStaff = ({ clock }: Pick<Services, 'clock'>, userId: Column): SQL =>
  isNotOf(
    userId,
    sql`absent.status <> 'active' or absent.access_ends_at <= ${clock.now().toISOString()}`,
  );

/** Blames the field unless all of these people are on the staff. */
export async function requirePresentStaff(
  db: Db,
  services: Pick<Services, 'clock'>,
  field: string,
  ids: number[],
): Promise<void> {
  const found = await db.$count(users, and(amongIds(users.id, ids), isPresentStaff(services)));
  if (found < new Set(ids).size)
    throw badValue(field, {
      zh: '所选同事已离职或账号已停用',
      en: 'Someone chosen has left, or their account is off',
    });
}
