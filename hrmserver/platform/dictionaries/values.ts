import { and, eq } from 'drizzle-orm';
import type { Db } from '../database/database';
import { dictionaries, dictionaryEntries } from './tables';

export type DictionaryEntry = typeof dictionaryEntries.$inferSelect;

/** Those that may be chosen now. */
export async function findEnabledEntries(db: Db, type: string): Promise<DictionaryEntry[]> {
  const rows = await db
    .select({ entry: dictionaryEntries })
    .from(dictionaryEntries)
    .innerJoin(dictionaries, eq(dictionaries.id, dictionaryEntries.dictionaryId))
    .where(and(eq(dictionaries.type, type), eq(dictionaryEntries.enabled, true)))
    .orderBy(dictionaryEntries.sort, dictionaryEntries.id);
  return rows.map(({ entry }) => entry);
}
