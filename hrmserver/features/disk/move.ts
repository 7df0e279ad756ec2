import { and, eq, sql } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import { freeName, nameFiles, requireDepth, requireVacancy } from './folders';
import { isLive, isOrIsUnder, isUnder, outermost, requireFolder, requireItems } from './items';
import { named } from './names';
import { idArray, requireRight, rightOn, rightOnParent, type Reach } from './rights';
import { addUsage, type Quotas } from './spaces';
import { diskItems, type Item } from './tables';

/**
 * What was deleted from inside a folder on its own stays in this space's bin when the folder leaves
 * or is destroyed. It now belongs to the last of `line`.
 */
export async function leaveDeletedBehind(
  tx: Tx,
  folder: Item,
  line = folder.ancestors,
): Promise<void> {
  await tx.execute(sql`
    update ${diskItems} item
    set ancestors = ${idArray(line)} || item.ancestors[cardinality(deleted.ancestors) + 1:],
      parent_id = case when item.id = deleted.id then ${line.at(-1)}::int else item.parent_id end
    from ${diskItems} deleted
    where deleted.id = item.bin_id and deleted.ancestors && ${idArray([folder.id])}`);
}

/** Puts an item, with all that is under it, in a folder. Resolves to the name that it has there. */
export async function relocate(tx: Tx, item: Item, folder: Item): Promise<string> {
  await requireVacancy(tx, folder);
  const name = await freeName(tx, folder, item);
  await tx
    .update(diskItems)
    .set({ ...named(name), parentId: folder.id })
    .where(eq(diskItems.id, item.id));
  if (name !== item.name) await nameFiles(tx, item, name);
  if (item.parentId === folder.id) return name;

  const line = idArray([...folder.ancestors, folder.id]);
  const rest = sql`${diskItems.ancestors}[${item.ancestors.length + 1}::int:]`;
  await tx
    .update(diskItems)
    .set({ spaceId: folder.spaceId, ancestors: sql`${line} || ${rest}` })
    .where(isOrIsUnder(item.id));
  return name;
}

/** How many levels of folders it brings, itself included. */
async function countLevels(tx: Tx, item: Item): Promise<number> {
  if (!item.isFolder) return 0;
  const { deepest } = only(
    await tx
      .select({ deepest: sql<number | null>`max(cardinality(${diskItems.ancestors}))` })
      .from(diskItems)
      .where(and(isUnder([item.id]), eq(diskItems.isFolder, true))),
  );
  return 1 + (deepest ?? item.ancestors.length) - item.ancestors.length;
}

async function moveUsage(tx: Tx, item: Item, folder: Item, quotas: Quotas): Promise<void> {
  const { bytes } = only(
    await tx
      .select({ bytes: sql`sum(${diskItems.storedBytes})`.mapWith(Number) })
      .from(diskItems)
      .where(and(isOrIsUnder(item.id), isLive)),
  );
  await addUsage(tx, folder.spaceId, bytes, quotas);
  await addUsage(tx, item.spaceId, -bytes);
}

/** Resolves to the new names of those whose own were taken. */
export async function move(
  tx: Tx,
  reach: Reach,
  request: { ids: number[]; folderId: number },
  quotas: Quotas,
): Promise<string[]> {
  const items = outermost(await requireItems(tx, reach, request.ids, 'edit'));
  const folder = await requireFolder(tx, reach, request.folderId, 'edit');
  const renamed: string[] = [];
  for (const item of items.filter(({ parentId }) => parentId !== folder.id)) {
    requireRight(rightOnParent(reach, item), 'edit');
    if ([...folder.ancestors, folder.id].includes(item.id)) {
      throw refused({
        zh: `不能把“${item.name}”移到它自身或它的子文件夹中`,
        en: `“${item.name}” cannot be moved into itself or a folder inside it`,
      });
    }
    // Or an editor could make a thing their own by moving it to where they are the manager.
    const leavesSpace = item.spaceId !== folder.spaceId;
    if (
      (leavesSpace || rightOn(reach, folder) === 'manage') &&
      rightOnParent(reach, item) !== 'manage'
    ) {
      throw forbidden({
        zh: `只有管理“${item.name}”所在文件夹的人才能把它移到那里`,
        en: `Only someone who manages the folder of “${item.name}” can move it there`,
      });
    }
    if (leavesSpace) {
      await leaveDeletedBehind(tx, item);
      await moveUsage(tx, item, folder, quotas);
    }
    if (item.isFolder) requireDepth(folder.ancestors.length + (await countLevels(tx, item)));
    const name = await relocate(tx, item, folder);
    if (name !== item.name) renamed.push(name);
  }
  return renamed;
}
