import { and, eq, inArray, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { legalEntities } from '@/hrmserver/features/organisation/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { mapPage, readPage, type PageRequest } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import { MOST_SEALS, type listSeals } from '@/lib/contract/seal-register';
import { seals, uses } from './tables';

export async function findSeals(
  db: Db,
  where: SQL | undefined,
  request: PageRequest = { page: 1, limit: MOST_SEALS },
): Promise<z.output<typeof listSeals.reply>> {
  const rows = db
    .select({ seal: seals, entityName: legalEntities.name, outUntil: uses.dueDate })
    .from(seals)
    .leftJoin(legalEntities, eq(legalEntities.id, seals.entityId))
    .leftJoin(uses, and(eq(uses.sealId, seals.id), eq(uses.state, 'out')))
    .where(where)
    .orderBy(seals.id);
  const page = await readPage(rows, db.$count(seals, where), request);
  const keepers = await db
    .select({ id: users.id, name: users.name })
    .from(users)
    .where(
      inArray(
        users.id,
        page.list.flatMap(({ seal }) => seal.keeperIds),
      ),
    )
    .orderBy(users.id);
  return mapPage(page, ({ seal, entityName, outUntil }) => ({
    ...seal,
    entityName: entityName ?? '',
    outUntil: outUntil ?? '',
    keepers: keepers.filter(({ id }) => seal.keeperIds.includes(id)),
  }));
}

export async function findActive(db: Db, userIds: number[]): Promise<number[]> {
  const rows = await db
    .select({ id: users.id })
    .from(users)
    .where(and(inArray(users.id, userIds), eq(users.status, 'active')));
  return rows.map(({ id }) => id);
}
