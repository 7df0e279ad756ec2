import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { scheme } from './evaluation-plans';
import { EVALUATION_LIMITS, PLAN_STATES, RATERS, SHEET_STATES } from './evaluation-words';
import { day, id, integer, line, pageOf, paging, requiredLine, version } from './fields';

const text = z.string();

/** With commas between them. */
const planIds = z
  .union([z.number(), text])
  .transform((value): (string | number)[] => String(value).split(','))
  .pipe(z.array(id).min(1).max(EVALUATION_LIMITS.plansAtOnce));

/** One for each criterion, out of 100. Null or '' is "does not apply". */
export const marks = z
  .array(z.preprocess((mark) => (mark === '' ? null : mark), integer(0, 100).nullable()))
  .max(EVALUATION_LIMITS.criteria);

export const SHEET_ACTIONS = [
  'write',
  'score',
  'return',
  'respond',
  'assign',
  'exclude',
  'calibrate',
  'answer',
] as const;

const shownReview = z.object({
  rater: z.enum(RATERS),
  /** Empty for peers, who are given as one. */
  reviewerName: text,
  marks: z.array(z.number().nullable()),
  score: z.number().nullable(),
  comments: z.array(text),
});

/** One person in one plan, with only what the reader may see of it by now. */
export const sheet = z.object({
  id,
  version,
  planId: id,
  planName: text,
  planState: z.enum(PLAN_STATES),
  firstDay: day,
  lastDay: day,
  summaryDue: day,
  reviewDue: day,
  scheme,
  hasSelfScore: z.boolean(),
  userId: id,
  userName: text,
  deptName: text,
  state: z.enum(SHEET_STATES),
  summary: text,
  outlook: text,
  returnNote: text,
  /** The reader's own, as a reviewer or of themselves. */
  own: z
    .object({ rater: z.enum(RATERS), marks: z.array(z.number().nullable()), comment: text })
    .optional(),
  reviews: z.array(shownReview),
  result: z.object({ score: z.number(), grade: text, isCalibrated: z.boolean() }).optional(),
  appeal: text,
  answer: text,
  /** For HR. */
  note: text,
  reviewers: z.array(z.object({ id, rater: z.enum(RATERS), name: text, isDone: z.boolean() })),
  actions: z.array(z.enum(SHEET_ACTIONS)),
});

export const getSheets = call('GET /evaluation/detail', {
  summary: "Someone's summary and scores in some plans; by default, the caller's",
  access: policy('The person, their reviewers, and HR in scope'),
  request: z.object({ planIds, userId: id.optional() }),
  reply: z.object({ list: z.array(sheet) }),
  bundledOnly: true,
});

export const listMyEvaluations = call('GET /evaluation/mine', {
  summary: 'The latest 100 plans that the caller is reviewed in, and those that they review in',
  access: signedIn,
  reply: z.object({
    own: z.array(
      sheet.pick({
        planId: true,
        planName: true,
        planState: true,
        summaryDue: true,
        state: true,
        result: true,
        actions: true,
      }),
    ),
    reviewing: z.array(
      sheet
        .pick({ planId: true, planName: true, planState: true, reviewDue: true })
        .extend({ total: z.number(), done: z.number(), ready: z.number() }),
    ),
  }),
  bundledOnly: true,
});

const toReview = sheet
  .pick({
    id: true,
    planId: true,
    planName: true,
    userId: true,
    userName: true,
    deptName: true,
    state: true,
  })
  .extend({ rater: z.enum(RATERS), ownScore: z.number().nullable(), mayScore: z.boolean() });

export const listToReview = call('GET /evaluation/toReview', {
  summary: 'Those whom the caller reviews in some plans, the unscored first',
  access: signedIn,
  request: z.object({ planIds, keyword: line(100).optional(), ...paging }),
  reply: pageOf(toReview),
  bundledOnly: true,
});

export const saveSummary = call('POST /evaluation/summary', {
  summary: "Save or hand in one's summary, for one plan or several",
  access: policy('The person'),
  request: z.object({
    summary: line(20_000).default(''),
    outlook: line(10_000).default(''),
    isDraft: z.boolean().default(false),
    sheets: z
      .array(z.object({ id, version, marks: marks.default([]) }))
      .min(1)
      .max(EVALUATION_LIMITS.plansAtOnce),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const saveReview = call('POST /evaluation/score', {
  summary: 'Score someone. It can be changed until calibration begins',
  access: policy('Reviews them'),
  request: z.object({ id, marks, comment: line(5000).default('') }),
  reply: nothing,
  bundledOnly: true,
});

export const returnSummary = call('POST /evaluation/return', {
  summary: 'Send a summary back to be revised',
  access: policy('Is the manager who reviews it'),
  request: z.object({ id, note: requiredLine(1000) }),
  reply: nothing,
  bundledOnly: true,
});

export const respond = call('POST /evaluation/respond', {
  summary: "Acknowledge one's result or, with a `note`, appeal against it",
  access: policy('The person'),
  request: z.object({ id, note: line(2000).default('') }),
  reply: nothing,
  bundledOnly: true,
});
