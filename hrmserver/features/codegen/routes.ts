import { create as contentDisposition } from 'content-disposition';
import { eq } from 'drizzle-orm';
import { strToU8, zipSync } from 'fflate';
import type { Db } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import {
  deleteGenerator,
  downloadCode,
  getGenerator,
  listDatabaseTables,
  listGenerators,
  pickTable,
  previewCode,
  syncGenerator,
  updateGenerator,
} from '@/lib/contract/codegen';
import { describeColumns, sentenceCase, type Column } from './columns';
import { findColumns, findTables } from './read-schema';
import { generators, UNIQUE_TABLE_NAME, type Generator } from './tables';
import { generate } from './templates/generate';

const WHAT = { zh: '生成配置', en: 'picked table' };

async function requireTable(db: Db, tableName: string): Promise<{ comment: string }> {
  const table = (await findTables(db)).find((one) => one.tableName === tableName);
  if (table) return table;
  throw badValue('tableName', {
    zh: '该表不存在，或其主键不是单个自增整数列',
    en: 'There is no such table, or its key is not one integer column that numbers itself',
  });
}

export async function addGenerator(
  { clock }: Services,
  db: Db,
  tableName: string,
): Promise<Generator> {
  const { comment } = await requireTable(db, tableName);
  const titleEn = sentenceCase(tableName).slice(0, 60);
  const values = {
    tableName,
    feature: tableName
      .slice(0, 40)
      .replace(/_+(?=[a-z])/g, '-')
      .replaceAll('_', ''),
    titleZh: (comment.trim() || titleEn).slice(0, 30),
    titleEn,
    columns: describeColumns(await findColumns(db, tableName)),
    updatedAt: clock.now(),
  };
  return only(await db.insert(generators).values(values).returning());
}

const namesOnlyIn = (some: Column[], others: Column[]): string[] =>
  some.map(({ name }) => name).filter((name) => !others.some((other) => other.name === name));

export const codegenRoutes: Route[] = [
  handle(listDatabaseTables, async ({ db }) => ({ list: await findTables(db) })),

  handle(listGenerators, async ({ db, clock, input }) => {
    const where = contains(input.keyword, generators.tableName, generators.titleZh);
    const rows = db.select().from(generators).where(where).orderBy(generators.id);
    return mapPage(await readPage(rows, db.$count(generators, where), input), (row) => ({
      ...row,
      updateDate: clock.format(row.updatedAt),
    }));
  }),

  handle(getGenerator, async ({ db, clock, input }) => {
    const row = await requireRow(db, generators, WHAT, input.id);
    return { ...row, updateDate: clock.format(row.updatedAt) };
  }),

  handle(pickTable, (caller) =>
    addGenerator(caller, caller.db, caller.input.tableName).catch(
      whenTaken(UNIQUE_TABLE_NAME, 'tableName', {
        zh: '该表已经导入',
        en: 'That table has been picked already',
      }),
    ),
  ),

  handle(updateGenerator, ({ db, clock, input }) =>
    db.transaction(async (tx) => {
      const old = await lockRow(tx, generators, WHAT, input);
      const values = {
        ...input,
        columns: describeColumns(old.columns, input.columns),
        updatedAt: clock.now(),
        version: old.version + 1,
      };
      await tx.update(generators).set(values).where(eq(generators.id, old.id));
    }),
  ),

  handle(syncGenerator, ({ db, clock, input }) =>
    db.transaction(async (tx) => {
      const old = await lockRow(tx, generators, WHAT, input);
      await requireTable(tx, old.tableName);
      const columns = describeColumns(await findColumns(tx, old.tableName), old.columns);
      await tx
        .update(generators)
        .set({ columns, updatedAt: clock.now(), version: old.version + 1 })
        .where(eq(generators.id, old.id));
      return {
        added: namesOnlyIn(columns, old.columns),
        dropped: namesOnlyIn(old.columns, columns),
      };
    }),
  ),

  handle(deleteGenerator, async ({ db, input }) => {
    await db.delete(generators).where(eq(generators.id, input.id));
  }),

  handle(previewCode, async ({ db, input }) => ({
    list: generate(await requireRow(db, generators, WHAT, input.id)),
  })),

  handle(downloadCode, async ({ db, clock, input }) => {
    const generator = await requireRow(db, generators, WHAT, input.id);
    const files = generate(generator).map(({ path, content }) => [path, strToU8(content)] as const);
    const headers = {
      'Content-Type': 'application/zip',
      'Content-Disposition': contentDisposition(`${generator.feature}.zip`),
      'Cache-Control': 'no-store',
    };
    return new Response(
      new Uint8Array(zipSync(Object.fromEntries(files), { mtime: clock.now() })),
      { headers },
    );
  }),
];
