import { sql } from 'drizzle-orm';
import type { Db } from './database';
import { rowsOf } from './queries';

/**
 * A mark tells every node that some work is under way, and goes when its process does. It is a
 * shared advisory lock that nobody waits for; `Database.whileMarked` sets one.
 */
export const Mark = { backup: 0x48524e } as const;
export type Mark = (typeof Mark)[keyof typeof Mark];

export async function withMark<T>(
  connection: { query(text: string, values: unknown[]): Promise<unknown> },
  mark: Mark,
  work: () => Promise<T>,
): Promise<T> {
  await connection.query('select pg_advisory_lock_shared($1::bigint)', [mark]);
  try {
    return await work();
  } finally {
    // This also fails the work if the connection, and so the mark, was lost during it.
    await connection.query('select pg_advisory_unlock_shared($1::bigint)', [mark]);
  }
}

export async function isMarked(db: Db, mark: Mark): Promise<boolean> {
  const held = await rowsOf(
    db,
    sql`select 1 from pg_locks
        where locktype = 'advisory' and classid = 0 and objid = ${mark}
          and database = (select oid from pg_database where datname = current_database())`,
  );
  return held.length > 0;
}
