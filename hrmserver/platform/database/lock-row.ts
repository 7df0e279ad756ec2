import { eq } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Text } from '@/lib/common/locale';
import { notFound, stale } from '../refusal';
import type { Db, Tx } from './database';

type WithId = PgTable & { id: PgColumn };

/** `what` names the kind of record, for the refusal when there is none. */
export async function requireRow<Table extends WithId>(
  db: Db,
  table: Table,
  what: Text,
  id: number,
): Promise<Table['$inferSelect']> {
  const [row] = await db
    .select()
    .from(table as PgTable)
    .where(eq(table.id, id));
  if (!row) throw notFound(what);
  return row;
}

/** Holds a row for this transaction. Given the `version` that was read, it refuses a newer row. */
export async function lockRow<Table extends WithId>(
  tx: Tx,
  table: Table,
  what: Text,
  { id, version }: { id: number; version?: number },
): Promise<Table['$inferSelect']> {
  const [row] = await tx
    .select()
    .from(table as PgTable)
    .where(eq(table.id, id))
    .for('update');
  if (!row) throw notFound(what);
  if (version !== undefined && row.version !== version) throw stale();
  return row;
}
