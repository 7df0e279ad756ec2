import * as z from 'zod';
import { ROUNDINGS } from '@/lib/common/contributions';
import { call, nothing, permission } from './call';
import {
  day,
  id,
  integer,
  line,
  optionalDay,
  pageCounts,
  pageOf,
  paging,
  requiredLine,
  rule,
  sortNumber,
  version,
} from './fields';
import { signedMoney } from './money';
import { percent } from './pay-rates';
import { EDIT_SALARIES, EDIT_SCHEMES, LINE_TYPES, LIST_SALARIES, LIST_SCHEMES } from './pay-words';

export const MOST_ITEMS = 100;
export const MOST_SCHEME_LINES = 40;
const LONGEST_FORMULA = 500;
const MOST_ASSIGNED = 1000;

/** A scheme's formula, an amount in the person's salary, or one that is entered in a run. */
export const SOURCES = ['formula', 'person', 'entry'] as const;
export type Source = (typeof SOURCES)[number];

/** A part month goes by its real workdays or by 21.75. With `daily`, the wage is for a day. */
export const BASES = ['workdays', 'fixed', 'daily'] as const;
export type Basis = (typeof BASES)[number];

const text = z.string();

const itemName = line(40).refine(
  (name) =>
    name === '' || (/\p{L}/u.test(name) && !/[[\]【】\p{Cc}]/u.test(name.normalize('NFKC'))),
  rule({ zh: '应含有文字，且不能有方括号', en: 'Must have a letter, and no square brackets' }),
);

export const itemForm = z.object({
  name: itemName.min(1),
  nameEn: itemName.default(''),
  type: z.enum(LINE_TYPES),
  source: z.enum(SOURCES),
  /** An earning that counts as income, or a deduction that is taken before tax. */
  isTaxable: z.boolean(),
  /** It goes by the days that are paid. An entered amount never does. */
  isProrated: z.boolean().default(false),
  /** It counts in the average wage on which untaken leave is paid. */
  isAveraged: z.boolean().default(true),
  rounding: z.enum(ROUNDINGS).default('fen'),
  sort: sortNumber,
});

export const payItem = itemForm.extend({
  id,
  version,
  rounding: z.enum(ROUNDINGS),
  /** Of those that come with the product; else ''. */
  key: text,
  /** In the caller's language. */
  label: text,
});

/** In a reply, a formula names things in the caller's language. Either is understood. */
const schemeLines = z
  .array(z.object({ itemId: id, formula: requiredLine(LONGEST_FORMULA) }))
  .min(1)
  .max(MOST_SCHEME_LINES);

export const schemeForm = z.object({
  name: requiredLine(40),
  basis: z.enum(BASES),
  /** Of a day's pay, for a day of sick leave. */
  sickPercent: percent,
  /** A month's contributions are due for those employed on this day of it. */
  coverDay: integer(1, 28),
  lines: schemeLines,
});

export const scheme = schemeForm.extend({ id, version });

const lists = { access: permission(LIST_SCHEMES), bundledOnly: true } as const;
const edits = { access: permission(EDIT_SCHEMES), bundledOnly: true } as const;
const justId = z.object({ id });

export const listPayItems = call('GET /pay/item/page', {
  ...lists,
  summary: 'The pay items, in the order of a payslip',
  request: z.object(paging),
  reply: pageOf(payItem),
});

export const createPayItem = call('POST /pay/item/create', {
  ...edits,
  summary: 'Add a pay item',
  request: itemForm,
  reply: justId,
});

export const updatePayItem = call('PUT /pay/item/update', {
  ...edits,
  summary: 'Change a pay item, but not its type or source. Locked runs keep it as it was',
  request: itemForm.extend({ id, version }),
  reply: nothing,
});

export const deletePayItem = call('POST /pay/item/delete/{id}', {
  ...edits,
  summary: 'Delete a pay item that nothing uses',
  request: justId,
  reply: nothing,
});

export const listSchemes = call('GET /pay/scheme/page', {
  ...lists,
  summary: 'The pay schemes, and how many people each has today',
  request: z.object(paging),
  reply: pageOf(scheme.extend({ people: z.number() })),
});

export const createScheme = call('POST /pay/scheme/create', {
  ...edits,
  summary: 'Add a pay scheme',
  request: schemeForm,
  reply: justId,
});

export const updateScheme = call('PUT /pay/scheme/update', {
  ...edits,
  summary: 'Change a pay scheme. Locked runs keep it as it was',
  request: scheme,
  reply: nothing,
});

export const deleteScheme = call('POST /pay/scheme/delete/{id}', {
  ...edits,
  summary: 'Delete a pay scheme that nobody has had',
  request: justId,
  reply: nothing,
});

export const previewScheme = call('POST /pay/scheme/preview', {
  ...lists,
  summary: 'Check formulas, and work them out for a made-up person in a month of 22 workdays',
  request: schemeForm.pick({ basis: true, sickPercent: true }).extend({
    lines: z.array(z.object({ itemId: id, formula: line(LONGEST_FORMULA) })).max(MOST_SCHEME_LINES),
    /** By a variable's key or an item's id. What is left out is 0. */
    sample: z.record(line(20), signedMoney).default({}),
  }),
  reply: z.object({
    /** For each line, its amount or what is wrong with it. Neither, if another line is at fault. */
    list: z.array(z.object({ amount: text.optional(), fault: text.optional() })),
    /** The keys of `sample` that matter to these formulas. */
    asks: z.array(z.object({ key: text, label: text })),
  }),
});

const schemeId = id;

const schemeUser = z.object({
  id,
  userId: id,
  name: text,
  staffNo: text,
  deptName: text,
  fromDate: day,
  /** The day before their next scheme begins, or their last day. */
  lastDay: optionalDay,
});

export const listSchemeUsers = call('GET /pay/scheme-user/scheme/{schemeId}', {
  summary: 'Those in scope who have a scheme or will have it; with `view=past`, those who had it',
  access: permission(LIST_SALARIES),
  request: z.object({
    schemeId,
    keyword: line(100).optional(),
    view: z.enum(['past']).optional(),
    ...paging,
  }),
  reply: z.object({ ...pageCounts, list: z.array(schemeUser), schemeName: text }),
  bundledOnly: true,
});

export const assignScheme = call('POST /pay/scheme-user/scheme/{schemeId}', {
  summary: 'Put people on a scheme from a day: those named, and the present staff of departments',
  access: permission(EDIT_SALARIES),
  request: z.object({
    schemeId,
    userIds: z.array(id).max(MOST_ASSIGNED).default([]),
    /** With those below them. */
    deptIds: z.array(id).max(100).default([]),
    fromDate: day,
  }),
  reply: z.object({ count: z.number() }),
  bundledOnly: true,
});

export const unassignScheme = call('POST /pay/scheme-user/delete/{id}', {
  summary: 'Take back an assignment. Their scheme before it holds again',
  access: permission(EDIT_SALARIES),
  request: justId,
  reply: nothing,
  bundledOnly: true,
});
