import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { legalEntities, staffRecords } from '@/hrmserver/features/organisation/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { ownCategory } from '@/lib/contract/claims';
import { limitsFor } from './rules/limits';
import { categories, type Payee } from './tables';

interface Claimant {
  rankId?: number | null;
  entityId?: number | null;
  payee: Payee;
}

export async function findClaimant(db: Db, userId: number): Promise<Claimant> {
  const { name, record } = only(
    await db
      .select({ name: users.name, record: staffRecords })
      .from(users)
      .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
      .where(eq(users.id, userId)),
  );
  const { rankId, entityId, bankName = '', bankAccount: account = '' } = record ?? {};
  return { rankId, entityId, payee: { name, bankName, account } };
}

export async function findOwnCategories(
  db: Db,
  { rankId }: Claimant,
): Promise<z.output<typeof ownCategory>[]> {
  const rows = await db
    .select()
    .from(categories)
    .where(eq(categories.isOn, true))
    .orderBy(categories.sort, categories.id);
  return rows.map((row) => ({ ...row, ...limitsFor(row, rankId) }));
}

export function findEntities(db: Db): Promise<(typeof legalEntities.$inferSelect)[]> {
  return db.select().from(legalEntities).orderBy(legalEntities.sort, legalEntities.id);
}
