import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { getDictionary, listDictEntries } from '@/lib/contract/dictionaries';
import {
  createDictEntry,
  deleteDictEntry,
  getDictEntry,
  listDictEntriesWithFiles,
  updateDictEntry,
} from '@/lib/contract/dictionary-editing';
import { audit } from '../audit/audit';
import { asText, editActions } from '../audit/edit-actions';
import type { Tx } from '../database/database';
import { lockRow, requireRow } from '../database/lock-row';
import { only } from '../database/queries';
import { whenTaken } from '../database/taken';
import { handle, handleOpen, type Route, type SignedIn } from '../http/route';
import { badValue, notFound, refused } from '../refusal';
import { findReadableFile } from '../storage/files';
import { setFilesOf } from '../storage/owned-files';
import type { StoredFile } from '../storage/tables';
import {
  DICTIONARY_ENTRY,
  findEntries,
  findEntryPage,
  isBuiltInEntry,
  withDetails,
} from './find-entries';
import { dictionaries, dictionaryEntries } from './tables';
import type { DictionaryEntry } from './values';

type Form = z.output<typeof updateDictEntry.request>;

const ENTRY = { zh: '字典项', en: 'dictionary entry' };

export const entryActions = editActions(
  'dictEntry',
  { ...ENTRY, en: `a ${ENTRY.en}` },
  {
    label: { zh: '标签', en: 'Label' },
    labelEn: { zh: '英文标签', en: 'English label' },
    value: { zh: '键值', en: 'Value' },
    listClass: { zh: '颜色', en: 'Colour' },
    enabled: { zh: '启用', en: 'On' },
  },
);

const explainTaken = whenTaken('dictionary_entries_value_unique', 'dictValue');

const RELIED_ON = {
  zh: '系统依赖该字典项，不能删除或修改键值；可以改名或停用',
  en: "The product relies on this entry. It can be renamed or turned off, but its value stays and it can't be deleted",
};

function valuesOf(form: Form): Omit<DictionaryEntry, 'id' | 'dictionaryId' | 'version'> {
  const { dictLabel, dictLabelEn, dictValue, dictSort, cssClass, listClass, remark, status } = form;
  return {
    label: dictLabel,
    labelEn: dictLabelEn,
    value: dictValue,
    sort: dictSort,
    cssClass,
    listClass,
    remark,
    enabled: status === '0',
  };
}

function filesOf(caller: SignedIn, { storageList }: Form): Promise<StoredFile[]> | undefined {
  return (
    storageList &&
    Promise.all(storageList.map(({ storageId }) => findReadableFile(caller, { id: storageId })))
  );
}

async function lockEntry(
  tx: Tx,
  by: { id: number; version?: number },
): Promise<DictionaryEntry & { type: string }> {
  const entry = await lockRow(tx, dictionaryEntries, ENTRY, by);
  return { ...entry, type: (await requireRow(tx, dictionaries, ENTRY, entry.dictionaryId)).type };
}

export const entryRoutes: Route[] = [
  handleOpen(getDictionary, (caller) =>
    findEntries(
      caller,
      and(eq(dictionaries.type, caller.input.type), eq(dictionaryEntries.enabled, true)),
    ),
  ),

  handleOpen(listDictEntries, (caller) => findEntryPage(caller, caller.input)),

  handle(listDictEntriesWithFiles, async (caller) => {
    const page = await findEntryPage(caller, caller.input);
    return { ...page, list: await withDetails(caller, page.list) };
  }),

  handle(getDictEntry, async (caller) => {
    const [entry] = await withDetails(
      caller,
      await findEntries(caller, eq(dictionaryEntries.id, caller.input.id)),
    );
    if (!entry) throw notFound(ENTRY);
    return entry;
  }),

  handle(createDictEntry, async (caller) => {
    const { db, input } = caller;
    const files = await filesOf(caller, input);
    const adding = db.transaction(async (tx) => {
      const [dictionary] = await tx
        .select()
        .from(dictionaries)
        .where(eq(dictionaries.type, input.dictType))
        .for('share');
      if (!dictionary)
        throw badValue('dictType', {
          zh: '该字典类型不存在',
          en: 'There is no such dictionary type',
        });
      const added = only(
        await tx
          .insert(dictionaryEntries)
          .values({ ...valuesOf(input), dictionaryId: dictionary.id })
          .returning(),
      );
      await setFilesOf(tx, caller, { kind: DICTIONARY_ENTRY, id: added.id }, files ?? []);
      await audit(tx, caller, entryActions.add, {
        target: `${dictionary.type}: ${added.value}`,
        after: asText(added),
      });
      return { dictCode: added.id, id: added.id };
    });
    return adding.catch(explainTaken);
  }),

  handle(updateDictEntry, async (caller) => {
    const { db, input } = caller;
    const id = input.dictCode ?? input.id;
    if (!id)
      throw badValue('dictCode', { zh: '请指明要修改的字典项', en: 'Say which entry to change' });
    const files = await filesOf(caller, input);
    const changing = db.transaction(async (tx) => {
      const old = await lockEntry(tx, { id, version: input.version });
      const values = valuesOf(input);
      if (values.value !== old.value && isBuiltInEntry(caller, old.type, old.value))
        throw badValue('dictValue', RELIED_ON);
      await tx
        .update(dictionaryEntries)
        .set({ ...values, version: old.version + 1 })
        .where(eq(dictionaryEntries.id, id));
      if (files) await setFilesOf(tx, caller, { kind: DICTIONARY_ENTRY, id }, files);
      await audit(tx, caller, entryActions.change, {
        target: `${old.type}: ${old.value}`,
        before: asText(old),
        after: asText(values),
      });
    });
    await changing.catch(explainTaken);
  }),

  handle(deleteDictEntry, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockEntry(tx, caller.input);
      if (isBuiltInEntry(caller, old.type, old.value)) throw refused(RELIED_ON);
      await tx.delete(dictionaryEntries).where(eq(dictionaryEntries.id, old.id));
      await setFilesOf(tx, caller, { kind: DICTIONARY_ENTRY, id: old.id }, []);
      await audit(tx, caller, entryActions.remove, {
        target: `${old.type}: ${old.value}`,
        before: asText(old),
      });
    }),
  ),
];
