import { and, eq, inArray, isNull, notInArray } from 'drizzle-orm';
import type { Tx } from '../database/database';
import type { Services } from '../services';
import { attachFiles, copyOf, type Owner } from './files';
import { files, type StoredFile } from './tables';

/**
 * Makes these the attachments of a record that can be edited. Those that it had already keep their
 * addresses. The rest lose their owner, and so their readers, and go with the old uploads.
 */
export async function setFilesOf(
  tx: Tx,
  services: Services,
  owner: Owner,
  wanted: StoredFile[],
): Promise<void> {
  const isOwn = (file: StoredFile): boolean =>
    file.ownerKind === owner.kind && file.ownerId === owner.id;
  const keptIds = wanted.filter(isOwn).map(({ id }) => id);
  await tx
    .update(files)
    .set({ ownerKind: null, ownerId: null, uploadedBy: null })
    .where(
      and(
        eq(files.ownerKind, owner.kind),
        eq(files.ownerId, owner.id),
        eq(files.purpose, 'attachment'),
        notInArray(files.id, keptIds),
      ),
    );
  const added = wanted.filter((file) => !isOwn(file)).map((file) => copyOf(file, 'attachment'));
  await attachFiles(tx, services, owner, added);
}

/**
 * Like `setFilesOf`, for a record whose files are to be gone once it lets go of them. An upload is
 * moved rather than copied, so it keeps its address and its uploader keeps no copy. Resolves to the
 * rows that were deleted: give them to `releaseBytes` after the commit.
 */
export async function moveFilesTo(
  tx: Tx,
  services: Services,
  owner: Owner,
  wanted: StoredFile[],
  purpose: StoredFile['purpose'] = 'attachment',
): Promise<StoredFile[]> {
  const ids = wanted.map(({ id }) => id);
  const isOwn = and(
    eq(files.ownerKind, owner.kind),
    eq(files.ownerId, owner.id),
    eq(files.purpose, purpose),
  );
  const dropped = await tx
    .delete(files)
    .where(and(isOwn, notInArray(files.id, ids)))
    .returning();
  await tx
    .update(files)
    .set({ ownerKind: owner.kind, ownerId: owner.id, purpose })
    .where(and(inArray(files.id, ids), isNull(files.ownerKind)));
  const held = await tx.select({ id: files.id }).from(files).where(isOwn);
  const others = wanted.filter((file) => !held.some(({ id }) => id === file.id));
  await attachFiles(
    tx,
    services,
    owner,
    others.map((file) => copyOf(file, purpose)),
  );
  return dropped;
}

/** Removes the bytes of deleted rows, unless another row shares them. */
export async function releaseBytes(
  { db, blobs }: Pick<Services, 'db' | 'blobs'>,
  deleted: Pick<StoredFile, 'blob'>[],
): Promise<void> {
  for (const { blob } of deleted) {
    if ((await db.$count(files, eq(files.blob, blob))) === 0) await blobs.remove(blob);
  }
}
