import { drizzle } from 'drizzle-orm/node-postgres';
import pLimit from 'p-limit';
import pg from 'pg';
import { DRIZZLE_OPTIONS, type Db } from '@/hrmserver/platform/database/database';
import {
  guardTransactions,
  refuseInsideTransaction,
} from '@/hrmserver/platform/database/transaction-guard';

const AS_SAVEPOINT: Record<string, string> = {
  begin: 'savepoint work',
  commit: 'set constraints all immediate; release work',
  rollback: 'rollback to work; release work',
};

/**
 * One connection that never commits, so that every request of a sweep meets the same company.
 * As on the embedded database, a transaction has the connection to itself.
 */
export async function openUndoable(url: string) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  await client.query('begin; savepoint kept');
  const inTurn = pLimit(1);
  const oneByOne = pLimit(1);
  let isChanged = false;

  const run = (query: any, values?: unknown[]) => oneByOne(() => client.query(query, values));
  const handleOf = (query: typeof run) =>
    drizzle({ client: { query } as unknown as pg.Client, ...DRIZZLE_OPTIONS });

  const inner = handleOf((query, values) => {
    isChanged = true;
    const word = /^(begin|commit|rollback(?! to))/.exec(query.text)?.[0];
    return word ? run(AS_SAVEPOINT[word]) : run(query, values);
  });
  const outer = handleOf((query, values) => {
    refuseInsideTransaction('The outer database handle was used');
    return inTurn(async () => {
      if (/^select/.test(query.text)) return run(query, values);
      // A failed write may be caught, and must then not spoil the queries after it.
      isChanged = true;
      await run('savepoint work');
      return run(query, values).catch(async (error) => {
        await run(AS_SAVEPOINT.rollback);
        throw error;
      });
    });
  });
  const begin: Db['transaction'] = (work) => inTurn(() => inner.transaction(work));

  return {
    db: guardTransactions(outer, begin),
    undo: (hasFailed: boolean) =>
      inTurn(async () => {
        if (isChanged || hasFailed) await run('rollback to kept');
        isChanged = false;
      }),
    /** It only grows: undone writes count too. */
    async rowsWritten() {
      const count = 'select sum(n_tup_ins + n_tup_upd + n_tup_del) from pg_stat_xact_user_tables';
      return Number((await inTurn(() => run(count))).rows[0].sum);
    },
    close: () => client.end(),
  };
}
