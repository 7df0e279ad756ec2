import { sql } from 'drizzle-orm';
import type { Tx } from '../platform/database/database';
import type { TestServer } from './test-server';

/**
 * Forces an order on a race. While a lock is held, each call is started once the one before has
 * ended or is waiting for some lock. Then the lock is let go.
 */
export async function queueBehind(
  { db }: TestServer,
  hold: (tx: Tx) => Promise<unknown>,
  calls: (() => Promise<any>)[],
) {
  const started: Promise<any>[] = [];
  let ended = 0;
  const waiting = () =>
    db.$count(
      sql`pg_stat_activity`,
      sql`datname = current_database() and wait_event_type = 'Lock'`,
    );
  let release!: () => void;
  let holding!: Promise<void>;
  await new Promise<void>((held, failed) => {
    holding = db
      .transaction(async (tx) => {
        await hold(tx);
        await new Promise<void>((resolve) => {
          release = resolve;
          held();
        });
      })
      .catch(failed);
  });
  for (const call of calls) {
    started.push(call().finally(() => ended++));
    while (ended + (await waiting()) < started.length);
  }
  release();
  await holding;
  return Promise.all(started);
}
