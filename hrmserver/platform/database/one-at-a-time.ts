import { sql } from 'drizzle-orm';
import type { Tx } from './database';

/**
 * Until this transaction ends, others that give the same name wait here. It guards rules that span
 * rows, such as "no cycle". The embedded database runs one transaction at a time anyway.
 */
export async function oneAtATime(tx: Tx, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}

/** Any number of these run together, but none beside a `oneAtATime` of the same name. */
export async function alongsideOthers(tx: Tx, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock_shared(hashtextextended(${name}, 0))`);
}
