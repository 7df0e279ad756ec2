import * as z from 'zod';
import { decimalOf, readDecimal } from '@/lib/common/decimals';
import { PERIOD } from '@/lib/common/periods';
import { call, nothing, policy, signedIn } from './call';
import { id, integer, line, pageOf, paging, requiredLine, rule, time, version } from './fields';

export const MANAGE_OKRS = 'organization:okr:manage';
export const OKR_PATH = '/organization/okr';
export const BATCH_PATH = '/batchEditKrSpeed';
export const OKR_LIMITS = { keyResults: 10, objectives: 20, depth: 10, checkIns: 500 };

const text = z.string();

const period = text.refine(
  (value) => PERIOD.test(value),
  rule({
    zh: '应为年份或季度，如 2026 或 2026-Q3',
    en: 'Must be a year or a quarter, as 2026 or 2026-Q3',
  }),
);

/** A decimal of up to four places. */
const figure = z
  .union([z.number(), text.trim().min(1).max(40)])
  .refine(
    (value) => readDecimal(String(value)) !== undefined,
    rule({ zh: '应为数字，最多四位小数', en: 'Must be a number with four decimal places at most' }),
  )
  .transform((value) => decimalOf(readDecimal(String(value)) ?? 0n));

const weight = integer(1, 100).default(1);

export const objectiveForm = z.object({
  title: requiredLine(200),
  period,
  /** By default the caller. It doesn't change afterwards. */
  ownerId: id.nullish(),
  /** The objective that it supports. */
  parentId: id.nullish(),
  weight,
  keyResults: z
    .array(
      z.object({
        id: id.optional(),
        title: requiredLine(200),
        unit: line(10).default(''),
        start: figure,
        target: figure,
        weight,
      }),
    )
    .max(OKR_LIMITS.keyResults),
});

/** Progress is a percentage, to one place. */
export const keyResult = z.object({
  id,
  version,
  title: text,
  unit: text,
  start: text,
  target: text,
  current: text,
  weight: z.number(),
  progress: z.number(),
  checkedAt: time.nullable(),
});

export const objective = z.object({
  id,
  version,
  title: text,
  period: text,
  ownerId: id,
  ownerName: text,
  deptName: text,
  parentId: id.nullable(),
  parentTitle: text,
  weight: z.number(),
  progress: z.number(),
  isArchived: z.boolean(),
  supporters: z.number(),
  keyResults: z.array(keyResult),
  mayEdit: z.boolean(),
});

export const listObjectives = call('GET /okr/page', {
  summary:
    'Objectives, which all staff can read. A quarter takes in its year, and a year its quarters',
  access: signedIn,
  request: z.object({
    period: period.optional(),
    /** `team` is those who report to the caller, and `top` those that support no other. */
    view: z.enum(['mine', 'team', 'top', 'all', 'archived']).default('mine'),
    /** Either takes the place of `view`. */
    parentId: id.optional(),
    ownerId: id.optional(),
    keyword: line(100).optional(),
    ...paging,
  }),
  reply: pageOf(objective),
  bundledOnly: true,
});

const edits = {
  access: policy('Its owner, their manager, and HR in scope'),
  bundledOnly: true,
} as const;

export const createObjective = call('POST /okr/create', {
  ...edits,
  summary: 'Add an objective with its key results',
  request: objectiveForm,
  reply: z.object({ id }),
});

export const updateObjective = call('PUT /okr/update', {
  ...edits,
  summary: 'Change an objective. A key result that is left out is archived, with its history',
  request: objectiveForm.extend({ id, version }),
  reply: nothing,
});

export const archiveObjective = call('POST /okr/archive', {
  ...edits,
  summary: 'Take an objective out of every figure, or put it back',
  request: z.object({ id, isArchived: z.boolean() }),
  reply: nothing,
});

export const checkInMany = call('POST /okr/checkIn', {
  ...edits,
  summary: 'Record where some key results stand, all or none',
  request: z.object({
    list: z
      .array(z.object({ id, version, current: figure, note: line(500).default('') }))
      .min(1)
      .max(OKR_LIMITS.checkIns),
  }),
  reply: nothing,
});

export const listCheckIns = call('GET /okr/history', {
  summary: "A key result's latest 100 check-ins, newest first",
  access: signedIn,
  request: z.object({ id }),
  reply: z.object({
    list: z.array(
      z.object({ id, before: text, value: text, note: text, userName: text, createDate: time }),
    ),
  }),
  bundledOnly: true,
});
