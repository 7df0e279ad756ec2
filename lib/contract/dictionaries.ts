import * as z from 'zod';
import { anyone, call } from './call';
import { id, line, onOff, pageOf, paging, requiredLine } from './fields';

export const dictEntry = z.object({
  dictCode: id,
  /** The same as `dictCode`. */
  id: id.optional(),
  dictSort: z.number(),
  dictType: z.string(),
  dictValue: z.string(),
  /** In the language of the request. */
  dictLabel: z.string(),
  cssClass: z.string(),
  /** `default`, `primary`, `success`, `info`, `warning`, `danger` or empty. */
  listClass: z.string(),
  /** "0" is on and "1" is off. */
  status: z.string(),
});

export const getDictionary = call('GET /sysDictData/type/{type}', {
  summary: 'The entries of one type that are on; without a session, public types only',
  access: anyone,
  request: z.object({ type: requiredLine(100) }),
  reply: z.array(dictEntry),
});

export const listDictEntries = call('GET /sysDictData/list', {
  summary: 'Entries of every type; without a session, public types only',
  access: anyone,
  request: z.object({
    ...paging,
    dictType: line(100).optional(),
    dictLabel: line(100).optional(),
    status: onOff.optional(),
  }),
  reply: pageOf(dictEntry),
});
