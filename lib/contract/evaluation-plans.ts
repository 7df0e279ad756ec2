import * as z from 'zod';
import { call, nothing, permission } from './call';
import {
  EDIT_RULES,
  EVALUATION_LIMITS,
  LIST_RULES,
  MANAGE_EVALUATION,
  PLAN_STATES,
  RATERS,
  SHEET_STATES,
} from './evaluation-words';
import {
  day,
  id,
  integer,
  line,
  pageOf,
  paging,
  person,
  requiredLine,
  rule,
  version,
} from './fields';

const text = z.string();
const percent = integer(0, 100);

const TOTAL = rule({ zh: '权重合计应为 100', en: 'The weights must add up to 100' });
const totals100 = (weights: number[]): boolean =>
  weights.reduce((sum, one) => sum + one, 0) === 100;

export const ruleForm = z.object({
  name: requiredLine(50),
  criteria: z
    .array(
      z.object({ name: requiredLine(40), hint: line(200).default(''), weight: integer(1, 100) }),
    )
    .min(1)
    .max(EVALUATION_LIMITS.criteria)
    .refine((all) => totals100(all.map(({ weight }) => weight)), TOTAL),
  /** `from` is a band's lowest score, and `share` the percent of people expected in it. */
  bands: z
    .array(z.object({ grade: requiredLine(10), from: percent, share: percent.default(0) }))
    .min(2)
    .max(EVALUATION_LIMITS.bands)
    .refine(
      (all) =>
        all.every(({ from }, at) => (all[at + 1] ? from > (all[at + 1]?.from ?? 0) : from === 0)),
      rule({
        zh: '最低分应从高到低排列，最后一档为 0',
        en: 'The lowest scores must fall from band to band, down to 0',
      }),
    )
    .refine(
      (all) => new Set(all.map(({ grade }) => grade)).size === all.length,
      rule({ zh: '等级名称不能重复', en: 'Two bands have the same name' }),
    )
    .refine(
      (all) => all.every(({ share }) => share === 0) || totals100(all.map(({ share }) => share)),
      rule({
        zh: '参考比例合计应为 100，或全部为 0',
        en: 'The expected shares must add up to 100, or all be 0',
      }),
    ),
});

export const scheme = z.object({
  name: text,
  criteria: z.array(z.object({ name: text, hint: text, weight: z.number() })),
  bands: z.array(z.object({ grade: text, from: z.number(), share: z.number() })),
});
export type Scheme = z.output<typeof scheme>;

export const evaluationRule = scheme.extend({ id, version });

const editsRules = { access: permission(EDIT_RULES), bundledOnly: true } as const;

export const listRules = call('GET /evaluationRule/page', {
  summary: 'The rules that plans can be scored by',
  access: permission(LIST_RULES),
  request: z.object(paging),
  reply: pageOf(evaluationRule),
  bundledOnly: true,
});

export const createRule = call('POST /evaluationRule/create', {
  ...editsRules,
  summary: 'Add a rule',
  request: ruleForm,
  reply: z.object({ id }),
});

export const updateRule = call('PUT /evaluationRule/update', {
  ...editsRules,
  summary: 'Change a rule. Plans that have been launched keep it as it was',
  request: ruleForm.extend({ id, version }),
  reply: nothing,
});

export const deleteRule = call('POST /evaluationRule/delete/{id}', {
  ...editsRules,
  summary: 'Delete a rule that no draft plan uses',
  request: z.object({ id }),
  reply: nothing,
});

export const planForm = z.object({
  name: requiredLine(60),
  ruleId: id,
  /** The time that is reviewed. */
  firstDay: day,
  lastDay: day,
  summaryDue: day,
  reviewDue: day,
  /** With those under them. With neither these nor `userIds`, everyone. */
  deptIds: z.array(id).max(200).default([]),
  userIds: z.array(id).max(500).default([]),
  exceptIds: z.array(id).max(500).default([]),
  /** Those on probation, and interns. */
  includesNewcomers: z.boolean().default(false),
  weights: z
    .object({ self: percent, manager: integer(1, 100), senior: percent, peer: percent })
    .refine((all) => totals100(Object.values(all)), TOTAL),
});

export const planRow = z.object({
  id,
  version,
  name: text,
  state: z.enum(PLAN_STATES),
  ruleName: text,
  firstDay: day,
  lastDay: day,
  summaryDue: day,
  reviewDue: day,
  /** How many take part, have handed in their summary, have a score, and have answered it. */
  total: z.number(),
  written: z.number(),
  scored: z.number(),
  settled: z.number(),
});

const manages = { access: permission(MANAGE_EVALUATION), bundledOnly: true } as const;

export const listPlans = call('GET /evaluationPlan/page', {
  ...manages,
  summary: "Plans, latest first: one's own, or all for someone whose data scope is everyone",
  request: z.object({ keyword: line(100).optional(), ...paging }),
  reply: pageOf(planRow),
});

export const listPlanRules = call('GET /evaluationPlan/rules', {
  ...manages,
  summary: 'The names of the rules',
  reply: z.object({ list: z.array(z.object({ id, name: text })) }),
});

export const getPlan = call('GET /evaluationPlan/get', {
  ...manages,
  summary: "A plan with its progress. The figures leave out the reader's own score",
  request: z.object({ id }),
  reply: planRow.extend({
    ruleId: id.nullable(),
    deptIds: z.array(id),
    users: z.array(person),
    except: z.array(person),
    includesNewcomers: z.boolean(),
    weights: z.record(z.enum(RATERS), z.number()),
    /** Reviews that nobody has been given. */
    unassigned: z.number(),
    appeals: z.number(),
    /** For each band: how many the reviewers put in it, how many are now, and how many were expected. */
    spread: z.array(
      z.object({
        grade: text,
        from: z.number(),
        scored: z.number(),
        final: z.number(),
        expected: z.number(),
      }),
    ),
  }),
});

export const createPlan = call('POST /evaluationPlan/create', {
  ...manages,
  summary: 'Draft a plan',
  request: planForm,
  reply: z.object({ id }),
});

export const updatePlan = call('PUT /evaluationPlan/update', {
  ...manages,
  summary: 'Change a draft',
  request: planForm.extend({ id, version }),
  reply: nothing,
});

export const extendPlan = call('PUT /evaluationPlan/dates', {
  ...manages,
  summary: 'Move the due dates of a plan that has been launched',
  request: planForm.pick({ summaryDue: true, reviewDue: true }).extend({ id, version }),
  reply: nothing,
});

export const deletePlan = call('POST /evaluationPlan/delete/{id}', {
  ...manages,
  summary: 'Delete a draft',
  request: z.object({ id }),
  reply: nothing,
});

export const movePlan = call('POST /evaluationPlan/move', {
  ...manages,
  summary: 'Take a plan to its next stage, or one back before it is published. `open` launches it',
  request: z.object({ id, version, state: z.enum(PLAN_STATES) }),
  reply: nothing,
});

export const remindPlan = call('POST /evaluationPlan/remind', {
  ...manages,
  summary: 'Remind those who have something to do, once a day at most',
  request: z.object({ id }),
  reply: z.object({ count: z.number() }),
});

/** A score is out of 100, to one place. */
const participant = z.object({
  id,
  version,
  userId: id,
  userName: text,
  staffNo: text,
  deptName: text,
  state: z.enum(SHEET_STATES),
  reviewsDone: z.number(),
  reviews: z.number(),
  isUnassigned: z.boolean(),
  score: z.number().nullable(),
  finalScore: z.number().nullable(),
  grade: text,
  note: text,
  /** The reader's own, which they neither see early nor change. */
  isOwn: z.boolean(),
});

const participantQuery = z.object({
  planId: id,
  keyword: line(100).optional(),
  state: z.enum([...SHEET_STATES, 'unassigned', 'unscored']).optional(),
  grade: line(10).optional(),
});

export const listParticipants = call('GET /evaluationPlan/participants', {
  ...manages,
  summary: "A plan's people, best score first",
  request: participantQuery.extend(paging),
  reply: pageOf(participant),
});

export const exportParticipants = call('POST /evaluationPlan/export', {
  ...manages,
  summary: 'The same as a workbook',
  request: participantQuery,
  reply: nothing,
  format: 'file',
});

export const addParticipant = call('POST /evaluationPlan/addPerson', {
  ...manages,
  summary: 'Bring someone into a plan that is under way, or back into it',
  request: z.object({ planId: id, userId: id }),
  reply: nothing,
});

export const excludeParticipant = call('POST /evaluationPlan/exclude', {
  ...manages,
  summary: 'Leave someone out of a plan that is not yet published',
  request: z.object({ id, note: requiredLine(500) }),
  reply: nothing,
});

export const assignReview = call('POST /evaluationPlan/assign', {
  ...manages,
  summary: 'Give a review that has not been made to someone else',
  request: z.object({ reviewId: id, reviewerId: id }),
  reply: nothing,
});

export const score = z
  .union([z.number(), z.string().trim().min(1)])
  .refine(
    (value) => /^(100(\.0)?|\d{1,2}(\.\d)?)$/.test(String(value)),
    rule({
      zh: '应为 0 至 100，最多一位小数',
      en: 'Must be from 0 to 100, with one decimal place at most',
    }),
  )
  .transform(Number);

export const calibrate = call('POST /evaluationPlan/calibrate', {
  ...manages,
  summary: "Set someone's final score. Without one, the reviewers' stands again",
  request: z.object({ id, version, score: score.optional(), note: requiredLine(500) }),
  reply: nothing,
});

export const answerAppeal = call('POST /evaluationPlan/answer', {
  ...manages,
  summary: 'Answer an appeal, with a new score if it changes',
  request: z.object({ id, version, score: score.optional(), note: requiredLine(2000) }),
  reply: nothing,
});
