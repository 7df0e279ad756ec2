import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { submission } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import { day, id, integer, line, pageOf, paging, requiredLine, version } from './fields';

export const ASSESS_PROBATION = 'organization:probation:assess';
export const PROBATION_PATH = '/organization/probationEvaluation';
export const probationPath = (reviewId: number | string): string => `${PROBATION_PATH}/${reviewId}`;

export const OUTCOMES = ['confirm', 'early', 'fail'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_NAMES: Record<Outcome, Text> = {
  confirm: { zh: '按期转正', en: 'Confirm' },
  early: { zh: '提前转正', en: 'Confirm early' },
  fail: { zh: '不予转正', en: 'Do not confirm' },
};

/** `waiting` is someone on probation whose review has not opened. */
const PROBATION_STATES = [
  'waiting',
  'open',
  'pending',
  'scheduled',
  'confirmed',
  'failed',
  'cancelled',
] as const;
export type ProbationState = (typeof PROBATION_STATES)[number];

export const PROBATION_STATE_NAMES: Record<ProbationState, Text> = {
  waiting: { zh: '未开始', en: 'Not begun' },
  open: { zh: '待评估', en: 'To be assessed' },
  pending: { zh: '审批中', en: 'In approval' },
  scheduled: { zh: '待生效', en: 'Approved' },
  confirmed: { zh: '已转正', en: 'Confirmed' },
  failed: { zh: '不予转正', en: 'Not confirmed' },
  cancelled: { zh: '已取消', en: 'Cancelled' },
};

const text = z.string();

export const probationRow = z.object({
  /** Of the person. */
  id,
  reviewId: id.nullable(),
  userName: text,
  deptName: text,
  hireDate: day.nullable(),
  /** The last day of probation, unless no contract gives one. */
  endDate: day.nullable(),
  effectiveDate: day.nullable(),
  state: z.enum(PROBATION_STATES),
});

export const listProbations = call('GET /probation/page', {
  summary: 'Those in scope who are on probation, or whose review has ended',
  access: permission(ASSESS_PROBATION),
  request: z.object({
    view: z.enum(['current', 'ended']).default('current'),
    keyword: line(100).optional(),
    ...paging,
  }),
  reply: pageOf(probationRow.extend({ isEndAgreed: z.boolean() })),
  bundledOnly: true,
});

export const openProbation = call('POST /probation/open', {
  summary: 'Open a review before its time. `endDate` gives or corrects an end that no contract has',
  access: permission(ASSESS_PROBATION),
  request: z.object({ userId: id, endDate: day.optional() }),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const getProbation = call('GET /probation/get', {
  summary:
    'One review, by its id or that of its request. The person sees only an approved confirmation',
  access: policy(
    'The person, their manager, its approvers, and holders of the permission in scope',
  ),
  request: z.object({ id: id.optional(), requestId: id.optional() }),
  reply: probationRow.extend({
    reviewId: id,
    version,
    summary: text,
    assessment: z
      .object({ outcome: z.enum(OUTCOMES), score: z.number(), comment: text, assessorName: text })
      .optional(),
    kindId: id,
    requestId: id.optional(),
    /** The request that came back to the reader. */
    returnedId: id.optional(),
    mayWrite: z.boolean(),
    mayAssess: z.boolean(),
  }),
  bundledOnly: true,
});

export const listMyProbations = call('GET /probation/mine', {
  summary: "Open reviews of the caller's own probation and of those who report to them",
  access: signedIn,
  reply: z.object({
    list: z.array(z.object({ id, userName: text, endDate: day, isOwn: z.boolean() })),
  }),
  bundledOnly: true,
});

export const saveProbationSummary = call('PUT /probation/summary', {
  summary: "Write one's own account of the probation",
  access: policy('The person'),
  request: z.object({ id, summary: requiredLine(10_000) }),
  reply: nothing,
  bundledOnly: true,
});

export const assessment = z.object({
  reviewId: id,
  outcome: z.enum(OUTCOMES),
  /** For `early`. */
  effectiveDate: day.optional(),
  score: integer(0, 100),
  comment: requiredLine(2000),
});

export const assessProbation = call('POST /probation/assess', {
  summary: 'Put an assessment up for approval. Gives the id of its request',
  access: policy('Their manager, and holders of the permission in scope'),
  request: assessment.extend(submission.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});
