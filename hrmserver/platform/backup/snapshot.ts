import { appendFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { sql, type SQL } from 'drizzle-orm';
import { formatSize, MB } from '@/lib/common/file-size';
import type { Tx } from '../database/database';
import { readFact } from '../database/installation';
import { Mark } from '../database/marks';
import { readLevel, refuseNewer } from '../database/migrations';
import { only, rowsOf } from '../database/queries';
import type { Services } from '../services';
import { StartupError } from '../startup-error';
import { isKept } from '../storage/discard';
import { files } from '../storage/tables';
import { listSequences, listTables, relation, settleSession, type Table } from './catalogue';
import { LARGEST_PART, partName, ROWS, type Manifest, type SavedTable } from './format';
import { readDefinitions } from './hand-made';

export type Source = Pick<Services, 'db' | 'whileMarked' | 'blobs' | 'stopping'> & {
  clock: { now(): Date };
};

export interface Contents extends Omit<Manifest, 'format' | 'dataKey'> {
  /** Something that the database's key encrypted. */
  keySample?: string;
}

/** In a snapshot's folder, beside the parts: the name of each stored file, on a line. */
export const BLOB_LIST = 'blobs';
const CONTENTS = 'contents.json';

const PART_BYTES = 8 * MB;
const PART_ROWS = 5000;

/**
 * Writes all rows as of one moment into a temporary folder, and keeps the files that they point at
 * from being removed until `use` has ended. So the transaction waits for no file and no slow disk.
 */
export function withSnapshot<T>(source: Source, use: (folder: string) => Promise<T>): Promise<T> {
  return source.whileMarked(Mark.backup, async () => {
    const folder = source.blobs.temporaryPath();
    try {
      await mkdir(join(folder, ROWS), { recursive: true, mode: 0o700 });
      const contents = await source.db.transaction((tx) => save(tx, source, folder), {
        isolationLevel: 'repeatable read',
        accessMode: 'read only',
      });
      await writeFile(join(folder, CONTENTS), JSON.stringify(contents));
      return await use(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

export async function readContents(folder: string): Promise<Contents> {
  return JSON.parse(await readFile(join(folder, CONTENTS), 'utf8')) as Contents;
}

/** The database may be of any earlier level, so this names only what the first migration made. */
async function save(tx: Tx, { clock, stopping }: Source, folder: string): Promise<Contents> {
  const madeAt = clock.now().toISOString();
  await settleSession(tx);
  const level = await readLevel(tx);
  if (!level) throw new StartupError('This database holds no company to back up.');
  refuseNewer(level);

  const found = await listTables(tx);
  // A migration on another node now waits, where it could have rewritten a table under us.
  const all = found.map(({ name }) => relation(name));
  await tx.execute(sql`lock table ${sql.join(all, sql`, `)} in access share mode`);

  const tables: SavedTable[] = [];
  for (const table of found) tables.push(await saveTable(tx, table, folder, stopping));
  return {
    madeAt,
    level,
    isDemo: (await readFact(tx, 'company')) === 'demo',
    keySample: await readFact(tx, 'data-key-sample'),
    tables,
    definitions: await readDefinitions(tx),
    sequences: await readSequences(tx),
    files: await saveBlobList(tx, folder),
  };
}

/** `query` gives one column, `line`. */
async function* inBatches(tx: Tx, query: SQL, size: number): AsyncGenerator<string[]> {
  await tx.execute(sql`declare saving no scroll cursor for ${query}`);
  for (let isFull = true; isFull;) {
    const rows = await rowsOf<{ line: string }>(tx, sql.raw(`fetch ${size} from saving`));
    if (rows.length > 0) yield rows.map(({ line }) => line);
    isFull = rows.length === size;
  }
  await tx.execute(sql`close saving`);
}

/** As many rows as fit in a part, were each as wide as the table's widest. */
async function batchSize(tx: Tx, { name, columns }: Table): Promise<number> {
  const lengths = columns
    .filter((column) => column.isOfAnyLength)
    .map((column) => sql`coalesce(octet_length(${sql.identifier(column.name)}::text), 0)`);
  const width = sql.join([sql`1::float8`, ...lengths], sql` + `);
  const query = sql`select coalesce(max(${width}), 1) as widest from only ${relation(name)}`;
  const { widest } = only(await rowsOf<{ widest: number }>(tx, query));
  return Math.min(Math.ceil(PART_BYTES / widest), PART_ROWS);
}

async function saveTable(
  tx: Tx,
  table: Table,
  folder: string,
  stopping: AbortSignal,
): Promise<SavedTable> {
  const columns = table.columns.map(({ name, type }) => ({ name, type }));
  const saved = { name: table.name, columns, rows: 0, parts: 0 };
  const values = columns.map(({ name }) => sql`${sql.identifier(name)}::text`);
  const query = sql`select to_json(array[${sql.join(values, sql`, `)}]::text[])::text as line
                    from only ${relation(table.name)}`;

  for await (const lines of inBatches(tx, query, await batchSize(tx, table))) {
    stopping.throwIfAborted();
    const json = Buffer.from(`[${lines.join(',\n')}]`);
    if (json.length > LARGEST_PART) {
      throw new StartupError(`A row of ${table.name} is over ${formatSize(LARGEST_PART)}.`);
    }
    const part = join(folder, partName(table.name, saved.parts));
    await writeFile(part, await promisify(gzip)(json, { level: 1 }));
    saved.parts += 1;
    saved.rows += lines.length;
  }
  return saved;
}

/** Sequences ignore the snapshot, so each is at or past every id in it. */
async function readSequences(tx: Tx): Promise<Manifest['sequences']> {
  const reads = (await listSequences(tx)).map(
    (name) => sql`select ${name}::text as name, last_value::text as value, is_called as "isCalled"
                  from ${relation(name)}`,
  );
  return rowsOf(tx, sql.join(reads, sql` union all `));
}

async function saveBlobList(tx: Tx, folder: string): Promise<number> {
  const list = join(folder, BLOB_LIST);
  await writeFile(list, '');
  const query = sql`select distinct ${files.blob} as line from ${files} where ${isKept} order by 1`;
  let count = 0;
  for await (const blobs of inBatches(tx, query, PART_ROWS)) {
    await appendFile(list, `${blobs.join('\n')}\n`);
    count += blobs.length;
  }
  return count;
}
