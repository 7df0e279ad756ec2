import { and, eq, inArray, lte, sql } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { Job } from '@/hrmserver/platform/jobs';
import { refused } from '@/hrmserver/platform/refusal';
import { discardFiles, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import type { DiskRight } from '@/lib/contract/disk';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import type { Stamp } from './folders';
import { findItems, isLive, isOrIsUnder, ITEM, lockDisk, outermost, requireItems } from './items';
import { leaveDeletedBehind, relocate } from './move';
import { requireRight, rightOn, rightOnParent, type Reach } from './rights';
import { addUsage } from './spaces';
import { diskItems, diskLinks, diskVersions, type Item } from './tables';

export async function putInBin(tx: Tx, stamp: Stamp, reach: Reach, ids: number[]): Promise<void> {
  for (const item of outermost(await requireItems(tx, reach, ids, 'edit'))) {
    requireRight(rightOnParent(reach, item), 'edit');
    await tx
      .update(diskItems)
      .set({ binId: item.id })
      .where(and(isOrIsUnder(item.id), isLive));
    await tx
      .update(diskItems)
      .set({ deletedBy: stamp.changedBy, deletedAt: stamp.changedAt })
      .where(eq(diskItems.id, item.id));
  }
}

/** Highest first, so that a folder is back before what was deleted from it. */
export async function requireInBin(
  tx: Tx,
  reach: Reach,
  ids: number[],
  right: DiskRight,
): Promise<Item[]> {
  const items = await findItems(tx, ids);
  for (const item of items) {
    requireRight(rightOnParent(reach, item), right);
    if (item.binId !== item.id)
      throw refused({ zh: `“${item.name}”已不在回收站中`, en: `“${item.name}” is not in the bin` });
  }
  return items.toSorted((a, b) => a.ancestors.length - b.ancestors.length);
}

export async function restore(
  tx: Tx,
  reach: Reach,
  id: number,
): Promise<{ name: string; folderId: number }> {
  // Read again, since restoring another may have moved it.
  const item = only(await findItems(tx, [id]));
  const standing = (await findItems(tx, item.ancestors)).filter(({ binId }) => binId === null);
  const folder = only(standing.toSorted((a, b) => b.ancestors.length - a.ancestors.length));
  requireRight(rightOn(reach, folder), 'edit');
  const name = await relocate(tx, item, folder);
  await tx
    .update(diskItems)
    .set({ binId: null, deletedBy: null, deletedAt: null })
    .where(eq(diskItems.binId, id));
  return { name, folderId: folder.id };
}

/** Does nothing to one that has left the bin. Follow it with `removeDiscarded`. */
export async function purge(tx: Tx, id: number): Promise<void> {
  const inIt = eq(diskItems.binId, id);
  const [item] = await tx
    .select(ITEM)
    .from(diskItems)
    .where(and(eq(diskItems.id, id), inIt));
  if (!item) return;
  await leaveDeletedBehind(tx, item);
  const { bytes } = only(
    await tx
      .select({ bytes: sql`sum(${diskItems.storedBytes})`.mapWith(Number) })
      .from(diskItems)
      .where(inIt),
  );
  const fileIds = tx
    .select({ id: diskVersions.fileId })
    .from(diskVersions)
    .innerJoin(diskItems, eq(diskItems.id, diskVersions.itemId))
    .where(inIt);
  await discardFiles(tx, inArray(files.id, fileIds));
  await tx.delete(diskItems).where(inIt);
  await addUsage(tx, item.spaceId, -bytes);
}

export const clearDisk: Job = {
  name: 'clear-disk',
  title: { zh: '清理网盘回收站', en: "Empty the disk's bin" },
  cron: '40 3 * * *',
  async run(services) {
    const { db, clock, stopping } = services;
    const isDue = lte(diskItems.deletedAt, clock.after(-DISK_LIMITS.binDays * DAY));
    for (const { id } of await db.select({ id: diskItems.id }).from(diskItems).where(isDue)) {
      if (stopping.aborted) return;
      await db.transaction(async (tx) => {
        await lockDisk(tx);
        if (await tx.$count(diskItems, and(eq(diskItems.id, id), isDue))) await purge(tx, id);
      });
    }
    await db.delete(diskLinks).where(lte(diskLinks.expiresAt, clock.now()));
    await removeDiscarded(services);
  },
};
