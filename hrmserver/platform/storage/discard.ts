import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { amongIds, insertMany } from '../database/bulk';
import type { Db } from '../database/database';
import { isMarked, Mark } from '../database/marks';
import type { Services } from '../services';
import { randomKey } from './blob-store';
import { StoreFailure } from './store-failure';
import { files } from './tables';

type Store = Pick<Services, 'db' | 'blobs' | 'log'>;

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

/**
 * Removes these bytes, except those that some file still has, such as a mail's. Resolves to false
 * when they must wait: for a backup, whose rows may still point at them, or for the store.
 */
async function removeUnused({ db, blobs, log }: Store, candidates: string[]): Promise<boolean> {
  const unused = new Set(candidates);
  const shared = await db
    .select({ blob: files.blob })
    .from(files)
    .where(and(inArray(files.blob, [...unused]), isKept));
  for (const { blob } of shared) unused.delete(blob);
  // Asked last: a backup that begins after this finds no row that needs them.
  if (await isMarked(db, Mark.backup)) return false;
  try {
    for (const blob of unused) await blobs.remove(blob);
    return true;
  } catch (err) {
    if (!(err instanceof StoreFailure)) throw err;
    log.warn({ err }, 'Deleted files stay in the store for now');
    return false;
  }
}

/** For bytes whose rows have been deleted. Those that must wait get a discarded row. */
export async function releaseBytes(store: Store, candidates: string[]): Promise<void> {
  if (await removeUnused(store, candidates)) return;
  const blank = { ownerKind: DISCARDED, name: '', mediaType: '', size: 0, createdAt: new Date(0) };
  const rows = candidates.map((blob) => ({ ...blank, key: randomKey(), blob }));
  await store.db.transaction((tx) => insertMany(tx, files, rows));
}

/** What must wait goes with the next removal, or that night. */
export async function removeDiscarded(store: Store): Promise<void> {
  for (;;) {
    const rows = await store.db
      .select({ id: files.id, blob: files.blob })
      .from(files)
      .where(eq(files.ownerKind, DISCARDED))
      .limit(BATCH);
    if (rows.length === 0) return;
    const [ids, blobs] = [rows.map(({ id }) => id), rows.map(({ blob }) => blob)];
    if (!(await removeUnused(store, blobs))) return;
    await store.db.delete(files).where(amongIds(files.id, ids));
  }
}
