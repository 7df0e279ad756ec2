import type { Text } from '@/lib/common/locale';

export const RECRUIT = 'job:candidate:edit';
export const KEEP_DAYS_KEY = 'interviews.keepDays';

export const MY_INTERVIEWS_PATH = '/job/mine';
export const candidatePath = (id: number | string): string => `/job/interviewerInfo?id=${id}`;

/** How a mail names them. A bare number could be the id of a host's own record. */
export const candidateReference = (id: number | string): string => `candidate-${id}`;
export const roundReference = (id: number | string): string => `round-${id}`;

export const OPEN_STAGES = ['new', 'screening', 'interviewing', 'offered', 'accepted'] as const;
export const DROPPED_STAGES = ['rejected', 'withdrawn'] as const;
export const STAGES = [...OPEN_STAGES, 'hired', ...DROPPED_STAGES] as const;
export type Stage = (typeof STAGES)[number];

export const STAGE_NAMES: Record<Stage, Text> = {
  new: { zh: '新简历', en: 'New' },
  screening: { zh: '筛选中', en: 'Screening' },
  interviewing: { zh: '面试中', en: 'Interviewing' },
  offered: { zh: '待答复', en: 'Offered' },
  accepted: { zh: '已接受', en: 'Accepted' },
  hired: { zh: '已入职', en: 'Hired' },
  rejected: { zh: '未录用', en: 'Rejected' },
  withdrawn: { zh: '已放弃', en: 'Withdrawn' },
};

const EARLY = ['new', 'screening', 'interviewing'] as const;

export const isDropped = (stage: Stage): boolean => stage === 'rejected' || stage === 'withdrawn';

export const takesRounds = (stage: Stage): boolean => [...EARLY, 'offered'].includes(stage);

/** Where a recruiter can take a candidate from here. Only joining makes one hired. */
export function stagesAfter(stage: Stage): Stage[] {
  if (stage === 'hired') return [];
  if (stage === 'accepted') return [...DROPPED_STAGES];
  if (isDropped(stage)) return [...EARLY];
  const forward = stage === 'offered' ? 'accepted' : 'offered';
  return [...EARLY.filter((one) => one !== stage), forward, ...DROPPED_STAGES];
}

export const VERDICTS = ['strongYes', 'yes', 'no', 'strongNo'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_NAMES: Record<Verdict, Text> = {
  strongYes: { zh: '强烈推荐', en: 'Strong yes' },
  yes: { zh: '推荐', en: 'Yes' },
  no: { zh: '不推荐', en: 'No' },
  strongNo: { zh: '强烈反对', en: 'Strong no' },
};
