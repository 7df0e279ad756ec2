import { sql, type Column, type SQL } from 'drizzle-orm';
import type { Db } from './database';
import type { Pageable } from './queries';

export interface Prepared<Row> {
  execute(placeholders: Record<string, unknown>): Promise<Row[]>;
}

/**
 * For a query that most calls make: it is built once for each handle, and PostgreSQL plans it once
 * for each connection. `prepare` takes a name that no other query has.
 */
export function preparedOnce<Query>(prepare: (db: Db) => Query): (db: Db) => Query {
  const made = new WeakMap<Db, Query>();
  return (db) => {
    if (!made.has(db)) made.set(db, prepare(db));
    return made.get(db) as Query;
  };
}

/** For `readPage`: a query whose placeholders include `limit` and `offset`. */
export function pagesOf<Row>(query: Prepared<Row>, placeholders: object): Pageable<Row> {
  return {
    limit: (limit) => ({ offset: (offset) => query.execute({ ...placeholders, limit, offset }) }),
  };
}

/** The column is one of the ids that the placeholder `ids` will be given. */
export function amongGivenIds(column: Column): SQL {
  return sql`${column} = any(${sql.placeholder('ids')}::int[])`;
}
