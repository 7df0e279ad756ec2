import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { amongIds } from '../database/bulk';
import type { Db } from '../database/database';
import type { Services } from '../services';
import { files } from './tables';

type Store = Pick<Services, 'db' | 'blobs'>;

/** An owner that lets nobody read. The row stays until its bytes are gone, so a crash leaks none. */
const DISCARDED = 'discarded';
const BATCH = 500;

export const isKept = sql`${files.ownerKind} is distinct from ${DISCARDED}`;

/** Follow it with `removeDiscarded`, after the commit. Resolves to how many there were. */
export async function discardFiles(db: Db, which: SQL | undefined): Promise<number> {
  const discarded = await db
    .update(files)
    .set({ ownerKind: DISCARDED, name: '' })
    .where(which ?? sql`false`)
    .returning({ id: files.id });
  return discarded.length;
}

/** Removes these bytes, except those that some file still has, such as a mail's. */
export async function releaseBytes({ db, blobs }: Store, candidates: string[]): Promise<void> {
  const unused = new Set(candidates);
  const shared = await db
    .select({ blob: files.blob })
    .from(files)
    .where(and(inArray(files.blob, [...unused]), isKept));
  for (const { blob } of shared) unused.delete(blob);
  for (const blob of unused) await blobs.remove(blob);
}

export async function removeDiscarded(store: Store): Promise<void> {
  for (;;) {
    const rows = await store.db
      .select({ id: files.id, blob: files.blob })
      .from(files)
      .where(eq(files.ownerKind, DISCARDED))
      .limit(BATCH);
    if (rows.length === 0) return;
    const [ids, blobs] = [rows.map(({ id }) => id), rows.map(({ blob }) => blob)];
    await releaseBytes(store, blobs);
    await store.db.delete(files).where(amongIds(files.id, ids));
  }
}
