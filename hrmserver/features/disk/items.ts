import { and, eq, getTableColumns, isNull, sql, type SQL } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { notFound, type Refusal } from '@/hrmserver/platform/refusal';
import type { DiskRight } from '@/lib/contract/disk';
import { findReach, idArray, requireRight, rightOn, type Reach } from './rights';
import { diskItems, type Item } from './tables';

/** The owners of stored files: an item's newest version, and its earlier ones. */
export const NEWEST = 'diskFile';
export const EARLIER = 'diskVersion';

export const ITEM = Object.fromEntries(
  Object.entries(getTableColumns(diskItems)).filter(([name]) => name !== 'grams'),
) as Pick<typeof diskItems, keyof Item>;

export const isLive = isNull(diskItems.binId);

export function isUnder(folderIds: number[]): SQL {
  return sql`${diskItems.ancestors} && ${idArray(folderIds)}`;
}

export function isOrIsUnder(id: number): SQL {
  return sql`(${diskItems.id} = ${id} or ${isUnder([id])})`;
}

export function noSuchItem(): Refusal {
  return notFound({ zh: '文件或文件夹', en: 'file or folder' });
}

/** All of them, in the bin or not. */
export async function findItems(db: Db, ids: number[]): Promise<Item[]> {
  const items = await db
    .select(ITEM)
    .from(diskItems)
    .where(amongIds(diskItems.id, ids))
    .orderBy(diskItems.id);
  if (items.length < new Set(ids).size) throw noSuchItem();
  return items;
}

export async function requireItems(
  db: Db,
  reach: Reach,
  ids: number[],
  right: DiskRight,
): Promise<Item[]> {
  const items = await findItems(db, ids);
  for (const item of items) requireRight(rightOn(reach, item), right);
  if (items.some(({ binId }) => binId !== null)) throw noSuchItem();
  return items;
}

export async function requireItem(
  db: Db,
  reach: Reach,
  id: number,
  right: DiskRight,
): Promise<Item> {
  return only(await requireItems(db, reach, [id], right));
}

export async function requireFolder(
  db: Db,
  reach: Reach,
  id: number,
  right: DiskRight,
): Promise<Item> {
  const item = await requireItem(db, reach, id, right);
  if (!item.isFolder) throw notFound({ zh: '文件夹', en: 'folder' });
  return item;
}

export async function requireFile(
  db: Db,
  reach: Reach,
  id: number,
  right: DiskRight,
): Promise<Item> {
  const item = await requireItem(db, reach, id, right);
  if (item.isFolder) throw notFound({ zh: '文件', en: 'file' });
  return item;
}

/** Leaves out those that lie inside another of them, and so go with it. */
export function outermost(items: Item[]): Item[] {
  const ids = new Set(items.map(({ id }) => id));
  return items.filter(({ ancestors }) => !ancestors.some((id) => ids.has(id)));
}

/** Names are the same in any case, as they are on the computers that they are saved to. */
export async function findChild(
  db: Db,
  folder: { id: number },
  name: string,
): Promise<Item | undefined> {
  const [child] = await db
    .select(ITEM)
    .from(diskItems)
    .where(
      and(
        eq(diskItems.parentId, folder.id),
        isLive,
        sql`lower(${diskItems.name}) = lower(${name})`,
      ),
    );
  return child;
}

/**
 * Every change to the disk takes this first. Quotas, names, rights and "no loop" all span rows and
 * spaces, and no change holds it while bytes arrive.
 */
export function lockDisk(tx: Tx): Promise<void> {
  return oneAtATime(tx, 'disk');
}

export function changeDisk<Result>(
  { db, user }: SignedIn,
  change: (tx: Tx, reach: Reach) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    await lockDisk(tx);
    return change(tx, await findReach(tx, user));
  });
}
