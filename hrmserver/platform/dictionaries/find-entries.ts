import { and, eq, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { dictEntry, listDictEntries } from '@/lib/contract/dictionaries';
import type { dictEntryDetail } from '@/lib/contract/dictionary-editing';
import type { Page } from '@/lib/contract/fields';
import { contains } from '../database/queries';
import type { Caller } from '../http/route';
import { nameIn } from '../names';
import type { Services } from '../services';
import { fileUrl, findFilesOf } from '../storage/files';
import type { BuiltInDictionary } from './install';
import { dictionaries, dictionaryEntries } from './tables';
import type { DictionaryEntry } from './values';

/** The kind of record that owns an entry's files. */
export const DICTIONARY_ENTRY = 'dictionary-entry';

export type FoundEntry = DictionaryEntry & z.output<typeof dictEntry>;

export function builtInOf({ modules }: Services, type: string): BuiltInDictionary | undefined {
  return modules.flatMap((module) => module.dictionaries ?? []).find((one) => one.type === type);
}

export function isBuiltInEntry(services: Services, type: string, value: string): boolean {
  return builtInOf(services, type)?.entries.some((entry) => entry.value === value) ?? false;
}

export async function findEntries(
  { db, user, locale }: Caller,
  where: SQL | undefined,
): Promise<FoundEntry[]> {
  const rows = await db
    .select({ entry: dictionaryEntries, dictType: dictionaries.type })
    .from(dictionaryEntries)
    .innerJoin(dictionaries, eq(dictionaries.id, dictionaryEntries.dictionaryId))
    .where(and(where, user ? undefined : eq(dictionaries.isPublic, true)))
    .orderBy(dictionaries.type, dictionaryEntries.sort, dictionaryEntries.id);
  return rows.map(({ entry, dictType }) => ({
    ...entry,
    dictType,
    dictCode: entry.id,
    dictSort: entry.sort,
    dictValue: entry.value,
    dictLabel: nameIn(locale, entry.label, entry.labelEn),
    status: entry.enabled ? '0' : '1',
  }));
}

export async function findEntryPage(
  caller: Caller,
  query: z.output<typeof listDictEntries.request>,
): Promise<Page<FoundEntry>> {
  const { dictType, dictLabel, status, page, limit } = query;
  const { label, labelEn, value, enabled } = dictionaryEntries;
  const all = await findEntries(
    caller,
    and(
      dictType ? eq(dictionaries.type, dictType) : undefined,
      contains(dictLabel, label, labelEn, value),
      status && eq(enabled, status === '0'),
    ),
  );
  const list = all.slice((page - 1) * limit, page * limit);
  return { list, total: all.length, page, limit, pages: Math.ceil(all.length / limit) };
}

export async function withDetails(
  caller: Caller,
  entries: FoundEntry[],
): Promise<z.output<typeof dictEntryDetail>[]> {
  const filesOf = await findFilesOf(
    caller.db,
    DICTIONARY_ENTRY,
    entries.map(({ id }) => id),
    'attachment',
  );
  return entries.map((entry) => ({
    ...entry,
    dictLabel: entry.label,
    dictLabelEn: entry.labelEn,
    isBuiltIn: isBuiltInEntry(caller, entry.dictType, entry.value),
    storageList: (filesOf.get(entry.id) ?? []).map((file) => ({
      storageId: file.id,
      storageUrl: fileUrl(file),
      storageName: file.name,
    })),
  }));
}
