import { and, desc, eq, sql } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';
import { randomKey } from '@/hrmserver/platform/storage/blob-store';
import { discardFiles } from '@/hrmserver/platform/storage/discard';
import { mediaTypeOf } from '@/hrmserver/platform/storage/files';
import { files, type StoredFile } from '@/hrmserver/platform/storage/tables';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import type { Stamp } from './folders';
import { EARLIER, NEWEST, noSuchItem } from './items';
import { addUsage, type Quotas } from './spaces';
import { diskItems, diskVersions, type Item } from './tables';

export type Bytes = Pick<StoredFile, 'blob' | 'size'>;

interface Version {
  version: number;
  file: StoredFile;
  createdBy: string;
}

const isNewestOf = (item: Item): ReturnType<typeof and> =>
  and(eq(files.ownerKind, NEWEST), eq(files.ownerId, item.id));

/** Newest first. */
export function findVersions(db: Db, item: Item): Promise<Version[]> {
  return db
    .select({ version: diskVersions.version, file: files, createdBy: users.name })
    .from(diskVersions)
    .innerJoin(files, eq(files.id, diskVersions.fileId))
    .innerJoin(users, eq(users.id, diskVersions.createdBy))
    .where(eq(diskVersions.itemId, item.id))
    .orderBy(desc(diskVersions.version));
}

export async function requireEarlier(db: Db, item: Item, wanted: number): Promise<Version> {
  const found = (await findVersions(db, item)).slice(1).find(({ version }) => version === wanted);
  if (!found) throw notFound({ zh: '历史版本', en: 'earlier version' });
  return found;
}

export async function findNewest(db: Db, item: Item): Promise<StoredFile> {
  const [file] = await db.select().from(files).where(isNewestOf(item));
  if (!file) throw noSuchItem();
  return file;
}

async function addStored(tx: Tx, item: Item, bytes: number, quotas?: Quotas): Promise<void> {
  await addUsage(tx, item.spaceId, bytes, quotas);
  await tx
    .update(diskItems)
    .set({ storedBytes: sql`${diskItems.storedBytes} + ${bytes}` })
    .where(eq(diskItems.id, item.id));
}

export async function dropVersions(tx: Tx, item: Item, dropped: Version[]): Promise<void> {
  if (dropped.length === 0) return;
  const fileIds = dropped.map(({ file }) => file.id);
  await tx.delete(diskVersions).where(amongIds(diskVersions.fileId, fileIds));
  await discardFiles(tx, amongIds(files.id, fileIds));
  await addStored(tx, item, -dropped.reduce((sum, { file }) => sum + file.size, 0));
}

/** Resolves to its number. The oldest version makes way for it when there are too many. */
export async function addVersion(
  tx: Tx,
  stamp: Stamp,
  item: Item,
  { blob, size }: Bytes,
  quotas: Quotas,
): Promise<number> {
  if (item.version > 0) {
    await dropVersions(tx, item, (await findVersions(tx, item)).slice(DISK_LIMITS.versions - 1));
    await tx.update(files).set({ ownerKind: EARLIER }).where(isNewestOf(item));
  }
  await addStored(tx, item, size, quotas);

  const { id: itemId, name } = item;
  const file = { key: randomKey(), blob, size, name, mediaType: mediaTypeOf(name) };
  const owned = { ...file, ownerKind: NEWEST, ownerId: itemId, createdAt: stamp.changedAt };
  const { id: fileId } = only(await tx.insert(files).values(owned).returning({ id: files.id }));
  const version = item.version + 1;
  await tx.insert(diskVersions).values({ itemId, version, fileId, createdBy: stamp.changedBy });
  await tx
    .update(diskItems)
    .set({ ...stamp, version, size })
    .where(eq(diskItems.id, itemId));
  return version;
}
