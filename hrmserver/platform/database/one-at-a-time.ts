import { sql } from 'drizzle-orm';
import type { Tx } from './database';

/**
 * Until this transaction ends, others that give the same name wait here. It guards rules that span
 * rows, such as "no cycle". The embedded database runs one transaction at a time anyway.
 */
export async function oneAtATime(tx: Tx, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}
