import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import { dictEntry } from './dictionaries';
import { id, line, onOff, pageOf, paging, requiredLine, rule, sortNumber, version } from './fields';

const mayList = permission('system:dict:list');
const mayEdit = permission('system:dict:edit');

const MAX_ENTRY_FILES = 5;

export const TAG_CLASSES = ['default', 'primary', 'success', 'info', 'warning', 'danger'] as const;

export const dictTypeForm = z.object({
  dictName: requiredLine(100),
  dictNameEn: line(100).default(''),
  dictType: requiredLine(100).refine(
    (text) => /^([a-z]\w*)?$/i.test(text),
    rule({
      zh: '应以字母开头，只含字母、数字和下划线',
      en: 'Must begin with a letter, and hold only letters, digits and _',
    }),
  ),
  /** Readable without a session. */
  isPublic: z.boolean().default(false),
});

export const dictTypeRow = z.object({
  id,
  dictName: z.string(),
  dictNameEn: z.string(),
  dictType: z.string(),
  isPublic: z.boolean(),
  /** The product relies on it, so it keeps its type and can't be deleted. */
  isBuiltIn: z.boolean(),
  entries: z.number(),
  version,
});

export const listDictTypes = call('GET /sysDictType/list', {
  summary: 'A page of dictionary types',
  access: mayList,
  bundledOnly: true,
  request: z.object({ ...paging, keyword: line(100).optional(), id: id.optional() }),
  reply: pageOf(dictTypeRow),
});

export const createDictType = call('POST /sysDictType', {
  summary: 'Add a dictionary type',
  access: mayEdit,
  bundledOnly: true,
  request: dictTypeForm,
  reply: z.object({ id }),
});

export const updateDictType = call('PUT /sysDictType', {
  summary: 'Change a dictionary type',
  access: mayEdit,
  bundledOnly: true,
  request: dictTypeForm.extend({ id, version }),
  reply: nothing,
});

export const deleteDictType = call('DELETE /sysDictType/{id}', {
  summary: 'Delete a dictionary type that has no entries',
  access: mayEdit,
  bundledOnly: true,
  request: z.object({ id }),
  reply: nothing,
});

export const dictEntryForm = z.object({
  dictType: requiredLine(100),
  dictLabel: requiredLine(100),
  dictLabelEn: line(100).default(''),
  dictValue: z.union([z.string(), z.number()]).transform(String).pipe(requiredLine(100)),
  dictSort: sortNumber,
  cssClass: line(100).default(''),
  listClass: z.enum([...TAG_CLASSES, '']).default(''),
  status: onOff.default('0'),
  remark: line(500).default(''),
  /** Uploads to attach. Left out, an entry keeps the files that it has. */
  storageList: z
    .array(z.object({ storageId: id }))
    .max(MAX_ENTRY_FILES)
    .optional(),
});

/** Here `dictLabel` is always the Chinese one, so that it can be saved again as it came. */
export const dictEntryDetail = dictEntry.extend({
  dictLabelEn: z.string(),
  remark: z.string(),
  storageList: z.array(
    z.object({ storageId: id, storageUrl: z.string(), storageName: z.string() }),
  ),
  /** The product relies on it, so it keeps its value and can't be deleted. */
  isBuiltIn: z.boolean().optional(),
  version: version.optional(),
});

export const listDictEntriesWithFiles = call('GET /sysDictData/listWithFile', {
  summary: 'Entries with their files',
  access: signedIn,
  request: z.object({
    ...paging,
    dictType: line(100).optional(),
    dictLabel: line(100).optional(),
    status: onOff.optional(),
  }),
  reply: pageOf(dictEntryDetail),
});

export const getDictEntry = call('GET /sysDictData/{id}', {
  summary: 'One entry',
  access: signedIn,
  request: z.object({ id }),
  reply: dictEntryDetail,
});

export const createDictEntry = call('POST /sysDictData', {
  summary: 'Add an entry',
  access: mayEdit,
  request: dictEntryForm,
  reply: z.object({ dictCode: id.optional(), id: id.optional() }),
});

export const updateDictEntry = call('PUT /sysDictData', {
  summary: 'Change an entry, named by `dictCode` or `id`. It stays in its type',
  access: mayEdit,
  request: dictEntryForm
    .partial({ dictType: true })
    .extend({ dictCode: id.optional(), id: id.optional(), version: version.optional() }),
  reply: nothing,
});

export const deleteDictEntry = call('DELETE /sysDictData/{id}', {
  summary: 'Delete an entry. Records that hold its value then show the bare value',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
});
