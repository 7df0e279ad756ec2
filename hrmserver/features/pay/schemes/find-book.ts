import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { alongsideOthers, oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { formulasOf, type Book, type Item, type Items } from '../rules/book';
import { items, schemes } from '../tables';

const BOOK = 'pay-book';

/** For a change to items or schemes. */
export const lockBook = (tx: Tx): Promise<void> => oneAtATime(tx, BOOK);

export async function findItems(db: Db): Promise<Items> {
  const rows = await db.select().from(items).orderBy(items.sort, items.id);
  return new Map(rows.map((item) => [String(item.id), item]));
}

/** For storing amounts by item: none of these is deleted before this transaction ends. */
export async function holdItems(tx: Tx): Promise<Items> {
  await alongsideOthers(tx, BOOK);
  return findItems(tx);
}

export const itemsFrom = (all: Items, source: Item['source']): Item[] =>
  [...all.values()].filter((item) => item.source === source);

export async function findBook(db: Db): Promise<Book> {
  const all = await findItems(db);
  const rows = await db.select().from(schemes);
  return {
    items: all,
    schemes: new Map(rows.map((row) => [row.id, { ...row, formulas: formulasOf(row.lines, all) }])),
  };
}
