import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { Services } from '@/hrmserver/platform/services';
import { files } from '@/hrmserver/platform/storage/tables';

/** An owner that lets nobody read. The row stays until its bytes are gone, so a crash leaks none. */
const DISCARDED = 'diskDiscarded';
const BATCH = 500;

export async function discardFiles(tx: Tx, which: SQL): Promise<void> {
  await tx.update(files).set({ ownerKind: DISCARDED, name: '' }).where(which);
}

/** Call it after the transaction. Bytes that another record shares, such as a mail, stay. */
export async function removeDiscarded({ db, blobs }: Services): Promise<void> {
  for (;;) {
    const rows = await db
      .select({ id: files.id, blob: files.blob })
      .from(files)
      .where(eq(files.ownerKind, DISCARDED))
      .limit(BATCH);
    if (rows.length === 0) return;
    const unused = new Set(rows.map(({ blob }) => blob));
    const shared = await db
      .select({ blob: files.blob })
      .from(files)
      .where(
        and(
          inArray(files.blob, [...unused]),
          sql`${files.ownerKind} is distinct from ${DISCARDED}`,
        ),
      );
    for (const { blob } of shared) unused.delete(blob);
    for (const blob of unused) await blobs.remove(blob);
    await db.delete(files).where(
      amongIds(
        files.id,
        rows.map(({ id }) => id),
      ),
    );
  }
}
