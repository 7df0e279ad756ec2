import { getTableColumns, sql, type Column, type SQL, type SQLWrapper } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Tx } from './database';

const ROWS_A_STATEMENT = 2000;

/**
 * Rows travel as one JSON parameter, which is several times quicker than a parameter for each value.
 * Every row must have the fields that the first has.
 */
function* asRecordSets(table: PgTable, rows: object[]): Generator<{ names: SQL; source: SQL }> {
  const keys = Object.keys(rows[0] ?? {});
  const columns: Record<string, Column> = getTableColumns(table);
  const names = sql.raw(keys.map((key) => `"${toSnakeCase(key)}"`).join());
  const types = sql.raw(keys.map((key) => `"${key}" ${columns[key]?.getSQLType()}`).join());
  for (let from = 0; from < rows.length; from += ROWS_A_STATEMENT) {
    const json = JSON.stringify(rows.slice(from, from + ROWS_A_STATEMENT));
    yield { names, source: sql`jsonb_to_recordset(${json}::text::jsonb) as given (${types})` };
  }
}

export async function insertMany<Table extends PgTable>(
  tx: Tx,
  table: Table,
  rows: Table['$inferInsert'][],
): Promise<void> {
  for (const { names, source } of asRecordSets(table, rows)) {
    await tx.execute(sql`insert into ${table} (${names}) select * from ${source}`);
  }
}

/** Finds each row by its field `key`, and sets the others. */
export async function updateMany<Table extends PgTable>(
  tx: Tx,
  table: Table,
  key: keyof Table['$inferSelect'] & string,
  rows: Partial<Table['$inferSelect']>[],
): Promise<void> {
  const others = Object.keys(rows[0] ?? {}).filter((name) => name !== key);
  const set = sql.raw(others.map((name) => `"${toSnakeCase(name)}" = given."${name}"`).join());
  const isSame = sql.raw(`stored."${toSnakeCase(key)}" = given."${key}"`);
  for (const { source } of asRecordSets(table, rows)) {
    await tx.execute(sql`update ${table} stored set ${set} from ${source} where ${isSame}`);
  }
}

/** Takes ids from the table's sequence, so that new rows can refer to each other. */
export async function reserveIds(tx: Tx, tableName: string, count: number): Promise<number[]> {
  const rows = await tx
    .select({ id: sql<number>`nextval(pg_get_serial_sequence(${tableName}, 'id'))::int` })
    .from(sql`generate_series(1, ${count}::int)`);
  return rows.map(({ id }) => id);
}

/** `inArray` for lists of any length: PostgreSQL takes 65,535 parameters at most. */
export function amongIds(column: Column, ids: number[]): SQL {
  // As an array, which the planner takes as a constant. Text would be cast again for each row.
  return sql`${column} = any(${sql.param(ids)}::int[])`;
}

/**
 * `inArray` for a query that finds few ids. They are found first, and the rows then by index, where a
 * join would leave the planner free to read the whole table.
 */
export function amongFound(column: Column, ids: SQLWrapper): SQL {
  return sql`${column} = any(array(${ids}))`;
}
