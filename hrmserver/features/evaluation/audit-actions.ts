import type { AuditAction } from '@/hrmserver/platform/audit/audit';
import { editActions } from '@/hrmserver/platform/audit/edit-actions';

export const planActions = editActions(
  'evaluationPlan',
  { zh: '考核计划', en: 'an evaluation plan' },
  {
    state: { zh: '阶段', en: 'Stage' },
    summaryDue: { zh: '总结截止', en: 'Summaries due' },
    reviewDue: { zh: '评分截止', en: 'Scores due' },
  },
);

const action = (name: string, zh: string, en: string): AuditAction => ({
  name: `evaluation.${name}`,
  label: { zh, en },
});

/** Those who read the log may not see scores, so it holds none. */
export const sheetActions = {
  add: action('addPerson', '加入考核', 'Added someone to an evaluation'),
  exclude: action('exclude', '移出考核', 'Left someone out of an evaluation'),
  assign: action('assign', '更换评分人', 'Changed a reviewer'),
  calibrate: action('calibrate', '校准考核分数', 'Calibrated a score'),
  answer: action('answer', '答复考核申诉', 'Answered an appeal'),
  export: action('export', '导出考核结果', 'Exported evaluation results'),
};
