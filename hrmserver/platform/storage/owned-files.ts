import { and, eq, inArray, isNull, notInArray } from 'drizzle-orm';
import type { Tx } from '../database/database';
import { notFound } from '../refusal';
import type { Services } from '../services';
import { discardFiles, isKept } from './discard';
import { attachFiles, copyOf, type Owner } from './files';
import { files, type StoredFile } from './tables';

/** They were found before the transaction. Until it ends, nobody can remove them and their bytes. */
async function holdFiles(tx: Tx, wanted: StoredFile[]): Promise<void> {
  const ids = [...new Set(wanted.map(({ id }) => id))];
  if (ids.length === 0) return;
  const held = await tx
    .select({ id: files.id })
    .from(files)
    .where(and(inArray(files.id, ids), isKept))
    .orderBy(files.id)
    .for('no key update');
  if (held.length < ids.length) throw notFound({ zh: '附件', en: 'attachment' });
}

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
  await holdFiles(tx, wanted);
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
 * moved rather than copied, so it keeps its address and its uploader keeps no copy. Follow it with
 * `removeDiscarded`, after the commit.
 */
export async function moveFilesTo(
  tx: Tx,
  services: Services,
  owner: Owner,
  wanted: StoredFile[],
  purpose: StoredFile['purpose'] = 'attachment',
): Promise<void> {
  await holdFiles(tx, wanted);
  const ids = wanted.map(({ id }) => id);
  const isOwn = and(
    eq(files.ownerKind, owner.kind),
    eq(files.ownerId, owner.id),
    eq(files.purpose, purpose),
  );
  await discardFiles(tx, and(isOwn, notInArray(files.id, ids)));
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
}
