import { sql } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { StoredColumn } from './columns';

export async function findTables(db: Db): Promise<{ tableName: string; comment: string }[]> {
  return db
    .select({
      tableName: sql<string>`c.relname::text`,
      comment: sql<string>`coalesce(obj_description(c.oid, 'pg_class'), '')`,
    })
    .from(
      sql`pg_class c
      join pg_constraint k on k.conrelid = c.oid and k.contype = 'p' and cardinality(k.conkey) = 1
      join pg_attribute a on a.attrelid = c.oid and a.attnum = k.conkey[1]`,
    )
    .where(
      sql`c.relnamespace = current_schema()::regnamespace and c.relname ~ '^[a-z][a-z0-9_]*$'
      and a.atttypid in ('integer'::regtype, 'bigint'::regtype) and (a.attidentity <> '' or a.atthasdef)`,
    )
    .orderBy(sql`c.relname`);
}

export async function findColumns(db: Db, tableName: string): Promise<StoredColumn[]> {
  return db
    .select({
      name: sql<string>`a.attname::text`,
      sqlType: sql<string>`format_type(a.atttypid, a.atttypmod)`,
      isNullable: sql<boolean>`not a.attnotnull`,
      isComputed: sql<boolean>`a.attgenerated <> ''`,
      isKey: sql<boolean>`exists (
        select from pg_constraint k where k.conrelid = c.oid and k.contype = 'p' and a.attnum = any(k.conkey))`,
      defaultSql: sql<string>`coalesce(pg_get_expr(d.adbin, d.adrelid), '')`,
      comment: sql<string>`coalesce(col_description(c.oid, a.attnum), '')`,
    })
    .from(
      sql`pg_class c
      join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
      left join pg_attrdef d on d.adrelid = c.oid and d.adnum = a.attnum`,
    )
    .where(
      sql`c.relnamespace = current_schema()::regnamespace and c.relkind = 'r' and c.relname = ${tableName}`,
    )
    .orderBy(sql`a.attnum`);
}
