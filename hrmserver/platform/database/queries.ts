import { and, asc, desc, gte, ilike, lt, or, type Column, type SQL } from 'drizzle-orm';
import type { Page } from '@/lib/contract/fields';
import type { Clock } from '../clock';
import type { Db } from './database';

/** Any of the columns holds the text, in any case; `%` and `_` in it are only characters. */
export function contains(text: string | undefined, ...columns: (Column | SQL)[]): SQL | undefined {
  if (!text) return undefined;
  const pattern = `%${text.replace(/[\\%_]/g, '\\$&')}%`;
  return or(...columns.map((column) => ilike(column, pattern)));
}

/** Both ends count, and either may be left out. */
export function within(
  column: Column,
  period: { startDate?: string; endDate?: string },
  clock: Clock,
): SQL | undefined {
  return and(
    period.startDate ? gte(column, clock.startOf(period.startDate)) : undefined,
    period.endDate ? lt(column, clock.endOf(period.endDate)) : undefined,
  );
}

/** End with a unique column, or rows that tie may repeat or go missing between pages. */
export function ordered(order: 'asc' | 'desc', ...columns: (Column | SQL)[]): SQL[] {
  return columns.map(order === 'asc' ? asc : desc);
}

export interface PageRequest {
  page: number;
  limit: number;
}

export interface Pageable<Row> {
  limit(limit: number): { offset(offset: number): PromiseLike<Row[]> };
}

export function pageFrom<Row>(list: Row[], total: number, { page, limit }: PageRequest): Page<Row> {
  return { list, total, page, limit, pages: Math.ceil(total / limit) };
}

/** A page that is not full gives the total by itself, so a `count` that waits to be awaited never runs. */
export async function readPage<Row>(
  rows: Pageable<Row>,
  count: PromiseLike<number>,
  { page, limit }: PageRequest,
): Promise<Page<Row>> {
  const before = (page - 1) * limit;
  const begun = count instanceof Promise ? count : undefined;
  const [list] = await Promise.all([rows.limit(limit).offset(before), begun]);
  const isLast = list.length < limit && (list.length > 0 || page === 1);
  return pageFrom(list, isLast ? before + list.length : await count, { page, limit });
}

/**
 * For a list with many joins: the page's ids are chosen without them, and only those rows are read.
 * An empty page, which is what most people's own lists are, then costs one small query.
 */
export async function readPageByIds<Row>(
  chosen: Pageable<{ id: number }>,
  count: PromiseLike<number>,
  request: PageRequest,
  readRows: (ids: number[]) => PromiseLike<Row[]>,
): Promise<Page<Row>> {
  const page = await readPage(chosen, count, request);
  const ids = page.list.map(({ id }) => id);
  return { ...page, list: ids.length > 0 ? await readRows(ids) : [] };
}

export function mapPage<Row, Shown>(page: Page<Row>, show: (row: Row) => Shown): Page<Shown> {
  return { ...page, list: page.list.map(show) };
}

/** The one row that an insert returns, or that is known to be there. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error('A query that must give a row gave none');
  return row;
}

/** The rows of plain SQL, which both drivers give under the same name. */
export async function rowsOf<Row>(db: Db, query: SQL): Promise<Row[]> {
  return ((await db.execute(query)) as { rows: Row[] }).rows;
}

/** Whether a write broke the unique constraint or index of this name. */
export function violates(error: unknown, constraint: string): boolean {
  const cause = (error as { cause?: { constraint?: string } } | undefined)?.cause;
  return cause?.constraint === constraint;
}
