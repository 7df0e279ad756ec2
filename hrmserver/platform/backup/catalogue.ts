/** What a database holds, asked of the database itself, so that no list of tables is kept. */
import { sql, type SQL } from 'drizzle-orm';
import type { Db, Tx } from '../database/database';
import { rowsOf } from '../database/queries';

export interface Table {
  name: string;
  columns: { name: string; type: string; isOfAnyLength: boolean }[];
}

/** For a query on `pg_class c`. The job queue has a schema of its own, and is remade at start. */
export const IS_OURS = sql`c.relnamespace = to_regnamespace('public') and not exists (
  select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')`;

export function relation(name: string): SQL {
  return sql`public.${sql.identifier(name)}`;
}

/** Generated columns are left out. */
export function listTables(db: Db): Promise<Table[]> {
  return rowsOf(
    db,
    sql`select c.relname as name, coalesce((
          select json_agg(json_build_object(
            'name', attname, 'type', format_type(atttypid, -1), 'isOfAnyLength', attlen < 0
          ) order by attnum)
          from pg_attribute
          where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
        ), '[]') as columns
        from pg_class c where ${IS_OURS} and c.relkind = 'r' order by 1`,
  );
}

export async function listSequences(db: Db): Promise<string[]> {
  const query = sql`select relname from pg_class c where ${IS_OURS} and relkind = 'S' order by 1`;
  return (await rowsOf<{ relname: string }>(db, query)).map(({ relname }) => relname);
}

/** Values read the same as text whatever a server's defaults are, and none of those cuts us off. */
export async function settleSession(tx: Tx): Promise<void> {
  await tx.execute(sql`
    select set_config(name, value, true) from (values
      ('datestyle', 'ISO, YMD'), ('intervalstyle', 'postgres'), ('timezone', 'UTC'),
      ('extra_float_digits', '3'), ('bytea_output', 'hex'), ('row_security', 'off'),
      ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0')
    ) as wanted (name, value)`);
}
