import * as z from 'zod';
import { call, nothing, permission } from './call';
import { id, line, pageOf, paging, requiredLine, rule, time, version } from './fields';

const reading = { access: permission('tool:codegen:list'), bundledOnly: true } as const;
const writing = { access: permission('tool:codegen:edit'), bundledOnly: true } as const;
const justId = z.object({ id });

/** What the generator makes of a column's type. It leaves out an `other`. */
export const columnKind = z.enum([
  'key',
  'version',
  'text',
  'integer',
  'decimal',
  'boolean',
  'date',
  'time',
  'other',
]);

export const columnSettings = z.object({
  name: requiredLine(63),
  labelZh: requiredLine(60),
  labelEn: requiredLine(60),
  inList: z.boolean(),
  inForm: z.boolean(),
  /** Text is searched; with a dictionary, it gets a filter of its own. */
  inQuery: z.boolean(),
  isRequired: z.boolean(),
  dictType: line(100),
});

export const generatorForm = z.object({
  /** Names the folders, the calls and the permissions. */
  feature: requiredLine(40).refine(
    (text) => /^([a-z][a-z\d]*(-[a-z][a-z\d]*)*)?$/.test(text),
    rule({
      zh: '应为小写英文单词，用短横线连接，如 office-asset',
      en: 'Must be lower-case words joined by hyphens, as in office-asset',
    }),
  ),
  titleZh: requiredLine(30),
  titleEn: requiredLine(60),
  /** In the order of the screen. */
  columns: z.array(columnSettings).max(200),
});

export const generatorRow = z.object({
  id,
  tableName: z.string(),
  feature: z.string(),
  titleZh: z.string(),
  titleEn: z.string(),
  updateDate: time,
});

const generatorDetail = generatorRow.extend({
  version,
  columns: z.array(
    columnSettings.extend({
      kind: columnKind,
      sqlType: z.string(),
      /** No row can be stored without it, so it has to be in the form and filled in. */
      isNeeded: z.boolean(),
    }),
  ),
});

export const listDatabaseTables = call('GET /codegen/tables', {
  ...reading,
  summary: 'The tables that can be picked: those with a key that is one integer column',
  reply: z.object({ list: z.array(z.object({ tableName: z.string(), comment: z.string() })) }),
});

export const listGenerators = call('GET /codegen/page', {
  ...reading,
  summary: 'A page of the tables that have been picked',
  request: z.object({ ...paging, keyword: line(63).optional() }),
  reply: pageOf(generatorRow),
});

export const getGenerator = call('GET /codegen/get', {
  ...reading,
  summary: "One table's settings",
  request: justId,
  reply: generatorDetail,
});

export const pickTable = call('POST /codegen/import', {
  ...writing,
  summary: 'Pick a table. Its structure is read, and never its rows',
  request: z.object({ tableName: requiredLine(63) }),
  reply: justId,
});

export const updateGenerator = call('PUT /codegen/update', {
  ...writing,
  summary: "Change a table's settings",
  request: generatorForm.extend({ id, version }),
  reply: nothing,
});

export const syncGenerator = call('POST /codegen/sync', {
  ...writing,
  summary: "Read a table's columns again, keeping the settings of those that are still there",
  request: justId,
  reply: z.object({ added: z.array(z.string()), dropped: z.array(z.string()) }),
});

export const deleteGenerator = call('DELETE /codegen/delete', {
  ...writing,
  summary: "Forget a table's settings. The table stays",
  request: justId,
  reply: nothing,
});

export const previewCode = call('GET /codegen/preview', {
  ...reading,
  summary: 'The files of the feature',
  request: justId,
  reply: z.object({ list: z.array(z.object({ path: z.string(), content: z.string() })) }),
});

export const downloadCode = call('POST /codegen/download', {
  ...reading,
  summary: 'The same files as a zip',
  request: justId,
  reply: nothing,
  format: 'file',
});
