import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import {
  createDictType,
  deleteDictType,
  listDictTypes,
  updateDictType,
  type dictTypeForm,
} from '@/lib/contract/dictionary-editing';
import { audit } from '../audit/audit';
import { asText, editActions } from '../audit/edit-actions';
import { lockRow } from '../database/lock-row';
import { contains, mapPage, only, readPage } from '../database/queries';
import { whenTaken } from '../database/taken';
import { handle, type Route } from '../http/route';
import { badValue, refused } from '../refusal';
import { builtInOf } from './find-entries';
import { dictionaries, dictionaryEntries } from './tables';

const DICTIONARY = { zh: '字典', en: 'dictionary' };

export const typeActions = editActions(
  'dictType',
  { ...DICTIONARY, en: 'a dictionary' },
  {
    name: { zh: '名称', en: 'Name' },
    nameEn: { zh: '英文名称', en: 'English name' },
    type: { zh: '类型', en: 'Type' },
    isPublic: { zh: '无需登录', en: 'Public' },
  },
);

const explainTaken = whenTaken('dictionaries_type_unique', 'dictType');

const RELIED_ON = {
  zh: '系统依赖该字典，不能删除或修改类型',
  en: "The product relies on this dictionary, so its type stays and it can't be deleted",
};

function valuesOf(form: z.output<typeof dictTypeForm>): typeof dictionaries.$inferInsert {
  return {
    name: form.dictName,
    nameEn: form.dictNameEn,
    type: form.dictType,
    isPublic: form.isPublic,
  };
}

export const typeRoutes: Route[] = [
  handle(listDictTypes, async (caller) => {
    const { db, input } = caller;
    const { id, name, nameEn, type } = dictionaries;
    const where = and(
      contains(input.keyword, name, nameEn, type),
      input.id ? eq(id, input.id) : undefined,
    );
    const entries = db.$count(dictionaryEntries, eq(dictionaryEntries.dictionaryId, id));
    const rows = db
      .select({ row: dictionaries, entries })
      .from(dictionaries)
      .where(where)
      .orderBy(id);
    return mapPage(
      await readPage(rows, db.$count(dictionaries, where), input),
      ({ row, entries }) => ({
        ...row,
        entries,
        dictName: row.name,
        dictNameEn: row.nameEn,
        dictType: row.type,
        isBuiltIn: builtInOf(caller, row.type) !== undefined,
      }),
    );
  }),

  handle(createDictType, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const added = only(
          await tx.insert(dictionaries).values(valuesOf(caller.input)).returning(),
        );
        await audit(tx, caller, typeActions.add, { target: added.type, after: asText(added) });
        return added;
      })
      .catch(explainTaken),
  ),

  handle(updateDictType, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const old = await lockRow(tx, dictionaries, DICTIONARY, caller.input);
        const values = valuesOf(caller.input);
        if (values.type !== old.type && builtInOf(caller, old.type))
          throw badValue('dictType', RELIED_ON);
        await tx
          .update(dictionaries)
          .set({ ...values, version: old.version + 1 })
          .where(eq(dictionaries.id, old.id));
        await audit(tx, caller, typeActions.change, {
          target: old.type,
          before: asText(old),
          after: asText(values),
        });
      })
      .catch(explainTaken),
  ),

  handle(deleteDictType, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, dictionaries, DICTIONARY, caller.input);
      if (builtInOf(caller, old.type)) throw refused(RELIED_ON);
      if (await tx.$count(dictionaryEntries, eq(dictionaryEntries.dictionaryId, old.id))) {
        throw refused({ zh: '请先删除该字典的字典项', en: 'Delete its entries first' });
      }
      await tx.delete(dictionaries).where(eq(dictionaries.id, old.id));
      await audit(tx, caller, typeActions.remove, { target: old.type, before: asText(old) });
    }),
  ),
];
