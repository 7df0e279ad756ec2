import { and, eq, notInArray } from 'drizzle-orm';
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
