import { eq } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import type { Db } from '../database/database';
import { installOnce } from '../database/installation';
import { only } from '../database/queries';
import { dictionaries, dictionaryEntries } from './tables';

export interface BuiltInDictionary {
  type: string;
  name: Text;
  isPublic?: boolean;
  entries: {
    value: string;
    label: Text;
    listClass?: 'primary' | 'success' | 'info' | 'warning' | 'danger';
  }[];
}

export async function installDictionaries(db: Db, builtIn: BuiltInDictionary[]): Promise<void> {
  for (const { type, name, isPublic, entries } of builtIn) {
    await installOnce(db, `dictionary:${type}`, async (tx) => {
      const values = { type, name: name.zh, nameEn: name.en, isPublic };
      // An administrator may have made a type of this name before the product brought one.
      await tx.insert(dictionaries).values(values).onConflictDoNothing();
      const { id } = only(await tx.select().from(dictionaries).where(eq(dictionaries.type, type)));
      await tx
        .insert(dictionaryEntries)
        .values(
          entries.map(({ label, ...entry }, sort) => ({
            ...entry,
            dictionaryId: id,
            label: label.zh,
            labelEn: label.en,
            sort,
          })),
        )
        .onConflictDoNothing();
    });
  }
}
