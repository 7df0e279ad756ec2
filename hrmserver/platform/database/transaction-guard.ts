import { AsyncLocalStorage } from 'node:async_hooks';
import type { Db, Tx } from './database';

const current = new AsyncLocalStorage<{ open: boolean }>();

/**
 * The embedded database has one connection. Inside a transaction, the outer handle would wait for
 * ever, and slow work would stall every user. Both throw instead, on PostgreSQL too, so that the
 * mistake shows in any test.
 */
export function refuseInsideTransaction(what: string): void {
  if (current.getStore()?.open) throw new Error(`${what} inside a transaction`);
}

/** Replaces `db.transaction` with `begin`, and has it mark its work as being inside. */
export function guardTransactions(db: Db, begin: Db['transaction']): Db {
  db.transaction = async <T>(work: (tx: Tx) => Promise<T>, config?: object): Promise<T> => {
    refuseInsideTransaction('The outer database handle was used');
    const state = { open: true };
    try {
      // Awaited inside, because a query builder only runs once something awaits it.
      return await begin((tx) => current.run(state, async () => await work(tx)), config);
    } finally {
      state.open = false;
    }
  };
  return db;
}
