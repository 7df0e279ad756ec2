import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { badValue, refused, tooLarge, type Refusal } from '@/hrmserver/platform/refusal';
import { mediaTypeOf } from '@/hrmserver/platform/storage/files';
import { files } from '@/hrmserver/platform/storage/tables';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { EARLIER, findChild, isLive, ITEM, NEWEST } from './items';
import { cleanName, named, numbered } from './names';
import { diskItems, type Item } from './tables';

/** Who makes a change, and when. */
export interface Stamp {
  changedBy: number;
  changedAt: Date;
}

const NAMES_TRIED_AT_ONCE = 100;

export function nameTaken(name: string): Refusal {
  return badValue('name', {
    zh: `这里已有名为“${name}”的文件或文件夹`,
    en: `There is already something called “${name}” here`,
  });
}

export function requireDepth(levels: number): void {
  if (levels <= DISK_LIMITS.depth) return;
  throw refused({
    zh: `文件夹最多嵌套 ${DISK_LIMITS.depth} 层`,
    en: `Folders can be at most ${DISK_LIMITS.depth} levels deep`,
  });
}

export async function requireVacancy(db: Db, folder: Item): Promise<void> {
  const most = DISK_LIMITS.itemsInFolder;
  if ((await db.$count(diskItems, and(eq(diskItems.parentId, folder.id), isLive))) < most) return;
  throw tooLarge({
    zh: `一个文件夹最多容纳 ${most} 项`,
    en: `A folder can hold at most ${most} items`,
  });
}

/** Those of these names that the folder has. The database folds the case, as its index does. */
export async function findTaken(db: Db, folder: Item, names: string[]): Promise<Set<string>> {
  const rows = await db
    .select({ name: sql<string>`given` })
    .from(sql`jsonb_array_elements_text(${JSON.stringify(names)}::text::jsonb) given`)
    .where(sql`exists (select from ${diskItems} held
      where held.parent_id = ${folder.id} and held.bin_id is null and lower(held.name) = lower(given))`);
  return new Set(rows.map(({ name }) => name));
}

export async function freeName(
  db: Db,
  folder: Item,
  { name, isFolder }: Pick<Item, 'name' | 'isFolder'>,
): Promise<string> {
  for (let from = 1; ; from += NAMES_TRIED_AT_ONCE) {
    const tried = Array.from({ length: NAMES_TRIED_AT_ONCE }, (_, at) =>
      numbered(name, isFolder, from + at),
    );
    const taken = await findTaken(db, folder, tried);
    const free = tried.find((one) => !taken.has(one));
    if (free) return free;
  }
}

/** The name must be free. */
export async function insertItem(
  tx: Tx,
  stamp: Stamp,
  folder: Item,
  name: string,
  isFolder: boolean,
): Promise<Item> {
  const ancestors = [...folder.ancestors, folder.id];
  const values = {
    ...stamp,
    ...named(name),
    isFolder,
    ancestors,
    parentId: folder.id,
    spaceId: folder.spaceId,
  };
  return only(await tx.insert(diskItems).values(values).returning(ITEM));
}

export async function addItem(
  tx: Tx,
  stamp: Stamp,
  folder: Item,
  name: string,
  isFolder: boolean,
): Promise<Item> {
  if (isFolder) requireDepth(folder.ancestors.length + 1);
  await requireVacancy(tx, folder);
  return insertItem(tx, stamp, folder, name, isFolder);
}

/** The folder at the end of `a/b/c`, made if need be. */
export async function openPath(tx: Tx, stamp: Stamp, from: Item, path: string): Promise<Item> {
  let folder = from;
  for (const name of path.split('/').filter(Boolean).map(cleanName)) {
    const child = await findChild(tx, folder, name);
    if (child && !child.isFolder) throw nameTaken(child.name);
    folder = child ?? (await addItem(tx, stamp, folder, name, true));
  }
  return folder;
}

/** Its versions are renamed too, since a download takes its name from the stored file. */
export async function setName(tx: Tx, item: Item, name: string): Promise<void> {
  await tx.update(diskItems).set(named(name)).where(eq(diskItems.id, item.id));
  await nameFiles(tx, item, name);
}

export async function nameFiles(tx: Tx, item: Item, name: string): Promise<void> {
  await tx
    .update(files)
    .set({ name, mediaType: mediaTypeOf(name) })
    .where(and(inArray(files.ownerKind, [NEWEST, EARLIER]), eq(files.ownerId, item.id)));
}
