import { and, eq, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { getDictionary, listDictEntries, type dictEntry } from '@/lib/contract/dictionaries';
import { handleOpen, type Caller } from '../http/route';
import type { Module } from '../module';
import { nameIn } from '../names';
import { dictionaries, dictionaryEntries } from './tables';

async function findEntries(
  { db, user, locale }: Caller,
  where: SQL | undefined,
): Promise<z.output<typeof dictEntry>[]> {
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

export const dictionariesModule: Module = {
  dictionaries: [
    {
      type: 'sys_user_sex',
      name: { zh: '性别', en: 'Sex' },
      isPublic: true,
      entries: [
        { value: '0', label: { zh: '男', en: 'Male' } },
        { value: '1', label: { zh: '女', en: 'Female' } },
        { value: '2', label: { zh: '未知', en: 'Unknown' } },
      ],
    },
  ],
  routes: [
    handleOpen(getDictionary, (caller) =>
      findEntries(
        caller,
        and(eq(dictionaries.type, caller.input.type), eq(dictionaryEntries.enabled, true)),
      ),
    ),

    handleOpen(listDictEntries, async (caller) => {
      const { dictType, page, limit } = caller.input;
      const all = await findEntries(caller, dictType ? eq(dictionaries.type, dictType) : undefined);
      const list = all.slice((page - 1) * limit, page * limit);
      return { list, total: all.length, page, limit, pages: Math.ceil(all.length / limit) };
    }),
  ],
};
