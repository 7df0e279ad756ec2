import { and, eq, type SQL } from 'drizzle-orm';
import { amongIds } from '../database/bulk';
import type { Db } from '../database/database';
import { hasNotLeft } from '../identity/sessions';
import { users } from '../identity/tables';
import { badValue } from '../refusal';
import type { Services } from '../services';

/** A condition on `users`. */
export const isPresentStaff = (services: Pick<Services, 'clock'>): SQL | undefined =>
  and(eq(users.status, 'active'), hasNotLeft(services));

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
