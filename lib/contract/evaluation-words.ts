import type { Text } from '@/lib/common/locale';

export const MANAGE_EVALUATION = 'organization:evaluation:manage';
export const LIST_RULES = 'organization:evaluationRule:list';
export const EDIT_RULES = 'organization:evaluationRule:edit';

export const EVALUATION_LIMITS = {
  criteria: 20,
  bands: 10,
  participants: 20_000,
  plansAtOnce: 10,
  peers: 5,
  /** With fewer, a peer could be told from their scores, so those are neither shown nor counted. */
  leastPeers: 3,
};

export const RATERS = ['self', 'manager', 'senior', 'peer'] as const;
export type Rater = (typeof RATERS)[number];

export const RATER_NAMES: Record<Rater, Text> = {
  self: { zh: '自评', en: 'Self' },
  manager: { zh: '直属上级', en: 'Manager' },
  senior: { zh: '隔级上级', en: "Manager's manager" },
  peer: { zh: '同事', en: 'Peers' },
};

export const PLAN_STATES = [
  'draft',
  'open',
  'reviewing',
  'calibrating',
  'published',
  'closed',
] as const;
export type PlanState = (typeof PLAN_STATES)[number];

export const PLAN_STATE_NAMES: Record<PlanState, Text> = {
  draft: { zh: '草稿', en: 'Draft' },
  open: { zh: '填写总结', en: 'Writing' },
  reviewing: { zh: '评分', en: 'Scoring' },
  calibrating: { zh: '校准', en: 'Calibrating' },
  published: { zh: '已公布', en: 'Published' },
  closed: { zh: '已归档', en: 'Closed' },
};

export const takesScores = (state: PlanState): boolean => state === 'open' || state === 'reviewing';
export const isPublished = (state: PlanState): boolean =>
  state === 'published' || state === 'closed';

export const SHEET_STATES = [
  'due',
  'returned',
  'submitted',
  'scored',
  'acknowledged',
  'appealed',
  'answered',
  'excluded',
] as const;
export type SheetState = (typeof SHEET_STATES)[number];

export const SHEET_STATE_NAMES: Record<SheetState, Text> = {
  due: { zh: '待写总结', en: 'Summary due' },
  returned: { zh: '已退回', en: 'Returned' },
  submitted: { zh: '待评分', en: 'To be scored' },
  scored: { zh: '已评分', en: 'Scored' },
  acknowledged: { zh: '已确认', en: 'Acknowledged' },
  appealed: { zh: '申诉中', en: 'Appealed' },
  answered: { zh: '申诉已答复', en: 'Appeal answered' },
  excluded: { zh: '不参加', en: 'Left out' },
};

type Id = number | string;

export const PLANS_PATH = '/organization/evaluationPlan';
export const MY_EVALUATION_PATH = '/organization/myEvaluation';
export const planPath = (id: Id): string => `${PLANS_PATH}/${id}`;
export const toReviewPath = (planId: Id): string => `/organization/summary/${planId}`;

export const writePath = (planIds: Id[], isRevision = false): string =>
  `/organization/summaryCommit${isRevision ? 'Update' : ''}/${planIds.join()}`;

/** Without a person, the reader's own. */
export const sheetPath = (planId: Id, userId?: Id): string =>
  `/organization/summaryDetail/${planId}${userId ? `?userId=${userId}` : ''}`;
