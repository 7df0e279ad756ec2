import type { BuiltInKind } from '@/hrmserver/features/approvals/public';
import {
  JOB_FIELDS,
  LEAVING_PATH,
  TRANSFER_PATH,
  TRANSFER_TYPES,
  TYPE_NAMES,
} from '@/lib/contract/job-changes';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';

const flow: BuiltInKind['flow'] = (role) => [
  { key: 'manager', type: 'approver', by: 'manager' },
  { key: 'hr', type: 'approver', by: 'role', ids: role('hr') },
];

const PERSON = { key: 'person', type: 'text', label: '员工', labelEn: 'Person' } as const;
const REASON = { key: 'reason', type: 'paragraph', label: '说明', labelEn: 'Details' } as const;

/** Both outlive their applicant, who may have asked for someone else. */
export const transferKind: BuiltInKind = {
  key: 'transfer',
  name: { zh: '调动与晋升', en: 'Transfer or promotion' },
  sort: 80,
  applyPath: TRANSFER_PATH,
  outlivesApplicant: true,
  form: [
    PERSON,
    {
      key: 'type',
      type: 'choice',
      label: '类型',
      labelEn: 'Type',
      options: TRANSFER_TYPES.map((type) => TYPE_NAMES[type].zh),
      optionsEn: TRANSFER_TYPES.map((type) => TYPE_NAMES[type]),
    },
    { key: 'day', type: 'date', label: '生效日期', labelEn: 'Takes effect' },
    ...JOB_FIELDS.map((key) => ({
      key,
      type: 'text' as const,
      label: STAFF_LABELS[key].zh,
      labelEn: STAFF_LABELS[key].en,
    })),
    REASON,
  ],
  flow,
};

export const leavingKind: BuiltInKind = {
  key: 'leaving',
  name: { zh: '离职申请', en: 'Leaving' },
  sort: 85,
  applyPath: LEAVING_PATH,
  outlivesApplicant: true,
  form: [
    PERSON,
    { key: 'leaveDate', type: 'date', label: '最后工作日', labelEn: 'Last working day' },
    { key: 'leaveReason', type: 'text', label: '离职原因', labelEn: 'Reason for leaving' },
    { key: 'warning', type: 'paragraph', label: '提醒', labelEn: 'Warning' },
    { key: 'successor', type: 'text', label: '接手人', labelEn: 'Successor' },
    REASON,
  ],
  flow,
};
