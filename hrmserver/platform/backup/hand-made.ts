/** Tables that no migration makes, such as those that are drafted for the code generator. */
import { sql } from 'drizzle-orm';
import type { Tx } from '../database/database';
import { only, rowsOf } from '../database/queries';
import { IS_OURS, listTables, relation } from './catalogue';
import type { Manifest, SavedTable } from './format';

/**
 * What turns each table from bare columns into what it is, in an order that works. Only a restore
 * can tell which tables the migrations make, so this covers them all.
 */
export function readDefinitions(tx: Tx): Promise<Manifest['definitions']> {
  return rowsOf(
    tx,
    sql`with tables as (
          select c.oid, relname, format('public.%I', relname) as name
          from pg_class c where ${IS_OURS} and relkind = 'r'
        ), columns as (
          select t.*, attnum, attname, attnotnull, attidentity, attgenerated,
            format('alter table %s alter %I', name, attname) as altering,
            format_type(atttypid, atttypmod) as type,
            pg_get_expr(adbin, adrelid) as expression,
            pg_get_serial_sequence(name, attname) as sequence
          from tables t
          join pg_attribute on attrelid = t.oid and attnum > 0 and not attisdropped
          left join pg_attrdef on adrelid = t.oid and adnum = attnum
        )
        select relname as "table", statement from (
          select relname, step, statement from columns, lateral (values
            (1, attgenerated = '', format('%s type %s', altering, type)),
            (2, attgenerated <> '', format('alter table %s add %I %s generated always as (%s) stored',
              name, attname, type, expression)),
            (3, attnotnull, altering || ' set not null'),
            (4, attidentity <> '', format('%s add generated %s as identity (sequence name %s)',
              altering, case attidentity when 'a' then 'always' else 'by default' end, sequence)),
            (4, attidentity = '' and sequence is not null,
              format('create sequence %s owned by %s.%I', sequence, name, attname)),
            (5, attgenerated = '' and expression is not null,
              format('%s set default %s', altering, expression)),
            (5, col_description(oid, attnum) is not null,
              format('comment on column %s.%I is %L', name, attname, col_description(oid, attnum)))
          ) as steps (step, applies, statement) where applies
          union all
          select relname, 5, format('comment on table %s is %L', name, obj_description(oid, 'pg_class'))
          from tables where obj_description(oid, 'pg_class') is not null
          union all
          select relname, case contype when 'f' then 7 else 6 end,
            format('alter table %s add constraint %I %s', name, conname, pg_get_constraintdef(k.oid))
          from tables t join pg_constraint k on conrelid = t.oid and contype in ('p', 'u', 'c', 'x', 'f')
          union all
          select relname, 6, pg_get_indexdef(indexrelid)
          from tables t join pg_index on indrelid = t.oid
          where not exists (select from pg_constraint where conindid = indexrelid and contype <> 'f')
        ) as statements order by step, relname`,
  );
}

/** Adds, with no rules, the tables and columns that are lacking. Resolves to the new tables' names. */
export async function addBareTables(tx: Tx, saved: SavedTable[]): Promise<Set<string>> {
  const made = new Map((await listTables(tx)).map(({ name, columns }) => [name, columns]));
  for (const table of saved) {
    const columns = made.get(table.name);
    if (!columns) await tx.execute(sql`create table ${relation(table.name)} ()`);
    for (const column of table.columns) {
      if (columns?.some(({ name }) => name === column.name)) continue;
      const query = sql`select coalesce(format_type(to_regtype(${column.type}), -1), 'text') as type`;
      const { type } = only(await rowsOf<{ type: string }>(tx, query));
      await tx.execute(
        sql`alter table ${relation(table.name)} add ${sql.identifier(column.name)} ${sql.raw(type)}`,
      );
    }
  }
  return new Set(saved.map(({ name }) => name).filter((name) => !made.has(name)));
}

/**
 * A definition may need a type, a function or a PostgreSQL that is not here, which must not keep a
 * company from being restored. Resolves to the statements that failed.
 */
export async function define(tx: Tx, definitions: Manifest['definitions']): Promise<string[]> {
  const failed: string[] = [];
  for (const { statement } of definitions) {
    await tx
      .transaction((step) => step.execute(sql.raw(statement)))
      .catch(() => failed.push(statement));
  }
  return failed;
}
