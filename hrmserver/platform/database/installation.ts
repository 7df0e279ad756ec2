import { eq } from 'drizzle-orm';
import type { Db, Tx } from './database';
import { installation } from './tables';

export async function readFact(db: Db, key: string): Promise<string | undefined> {
  const [row] = await db.select().from(installation).where(eq(installation.key, key));
  return row?.value;
}

export async function writeFact(db: Db, key: string, value: string): Promise<void> {
  await db
    .insert(installation)
    .values({ key, value })
    .onConflictDoUpdate({ target: installation.key, set: { value } });
}

/** Runs once in the life of a database, so what an administrator then edits or deletes stays so. */
export async function installOnce(
  db: Db,
  key: string,
  install: (tx: Tx) => Promise<unknown>,
): Promise<void> {
  await db.transaction(async (tx) => {
    const claimed = await tx
      .insert(installation)
      .values({ key, value: 'installed' })
      .onConflictDoNothing()
      .returning();
    if (claimed.length > 0) await install(tx);
  });
}
