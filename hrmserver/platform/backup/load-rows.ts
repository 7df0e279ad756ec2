import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { sql } from 'drizzle-orm';
import type { Tx } from '../database/database';
import { knownMigrations, migrateWithin } from '../database/migrations';
import { only, rowsOf } from '../database/queries';
import { IS_OURS, listSequences, listTables, relation, settleSession } from './catalogue';
import { damaged, LARGEST_PART, partName, type Manifest, type SavedTable } from './format';
import { addBareTables, define } from './hand-made';
import { takeEntry, type Archive } from './read-archive';

/**
 * Builds the tables as they were when the backup was made, fills them, and migrates them on, just as
 * an upgrade would have. It needs no more rights than the database's owner has. Resolves to the
 * definitions of hand-made tables that could not be applied.
 */
export async function loadRows(tx: Tx, manifest: Manifest, archive: Archive): Promise<string[]> {
  const migrations = knownMigrations();
  await settleSession(tx);
  await migrateWithin(tx, migrations.slice(0, manifest.level.count));
  const handMade = await addBareTables(tx, manifest.tables);

  const tables = await listTables(tx);
  const lacking = tables.find(({ name }) => !manifest.tables.some((saved) => saved.name === name));
  if (lacking) throw damaged(`it lacks the table ${lacking.name}`);

  await withoutRules(tx, async () => {
    for (const saved of manifest.tables) {
      const columns = tables.find(({ name }) => name === saved.name)?.columns ?? [];
      await loadTable(tx, saved, new Map(columns.map(({ name, type }) => [name, type])), archive);
    }
  });
  const extra = archive.current();
  if (extra) throw damaged(`${extra.name} does not belong in it`);

  const definitions = manifest.definitions.filter(({ table }) => handMade.has(table));
  const notApplied = await define(tx, definitions);
  await setSequences(tx, manifest.sequences);
  await migrateWithin(tx, migrations);
  for (const { name } of await listTables(tx)) await tx.execute(sql`analyze ${relation(name)}`);
  return notApplied;
}

/**
 * Triggers rest, since what they keep is among the rows already. Foreign keys go, so that rows may
 * come in any order, and check them all when they return. So do checks that old rows are spared.
 */
async function withoutRules(tx: Tx, work: () => Promise<void>): Promise<void> {
  const rules = await rowsOf<{ lift: string; impose: string }>(
    tx,
    sql`select format('alter table %s drop constraint %I', c.oid::regclass, conname) as lift,
          format('alter table %s add constraint %I %s',
            c.oid::regclass, conname, pg_get_constraintdef(k.oid)) as impose
        from pg_constraint k join pg_class c on c.oid = conrelid
        where ${IS_OURS} and (contype = 'f' or not convalidated)
        union all
        select format('alter table %s disable trigger %I', c.oid::regclass, tgname),
          format('alter table %s enable %s trigger %I', c.oid::regclass,
            case tgenabled when 'A' then 'always' when 'R' then 'replica' end, tgname)
        from pg_trigger join pg_class c on c.oid = tgrelid
        where ${IS_OURS} and not tgisinternal and tgenabled <> 'D'`,
  );
  for (const { lift } of rules) await tx.execute(sql.raw(lift));
  await work();
  // A table with deferred checks still to make cannot be altered.
  await tx.execute(sql`set constraints all immediate`);
  for (const { impose } of rules) await tx.execute(sql.raw(impose));
}

async function loadTable(
  tx: Tx,
  saved: SavedTable,
  types: Map<string, string>,
  archive: Archive,
): Promise<void> {
  const table = relation(saved.name);
  const names = saved.columns.map(({ name }) => sql.identifier(name));
  const into = names.length > 0 ? sql`(${sql.join(names, sql`, `)})` : sql``;
  const values = saved.columns.map(({ name }, index) => `(item ->> ${index})::${types.get(name)}`);

  // Rows that a migration put here are in the backup too, unless someone has deleted them since.
  await tx.execute(sql`delete from only ${table}`);
  for (let index = 0; index < saved.parts; index++) {
    const part = await takeEntry(archive, partName(saved.name, index));
    const json = String(await promisify(gunzip)(part, { maxOutputLength: LARGEST_PART }));
    await tx.execute(sql`
      insert into ${table} ${into} overriding system value
      select ${sql.raw(values.join())} from jsonb_array_elements(${json}::text::jsonb) as item`);
  }
  const query = sql`select count(*)::float8 as count from only ${table}`;
  const { count } = only(await rowsOf<{ count: number }>(tx, query));
  if (count !== saved.rows) throw damaged(`${saved.name} has ${count} rows, not ${saved.rows}`);
}

async function setSequences(tx: Tx, saved: Manifest['sequences']): Promise<void> {
  const made = new Set(await listSequences(tx));
  for (const { name, value, isCalled } of saved.filter(({ name }) => made.has(name))) {
    await tx.execute(
      sql`select setval(format('public.%I', ${name}::text), ${value}::bigint, ${isCalled})`,
    );
  }
}
