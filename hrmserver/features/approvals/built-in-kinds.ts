import type { BuiltInKind } from './kinds';

const reason = {
  key: 'reason',
  type: 'paragraph',
  label: '事由',
  labelEn: 'Reason',
  isRequired: true,
} as const;
const files = { key: 'files', type: 'file', label: '附件', labelEn: 'Attachments' } as const;
const manager = { key: 'manager', type: 'approver', by: 'manager' };

/** Forms that need no code. HR can change or delete them. */
export const PLAIN_KINDS: BuiltInKind[] = [
  {
    key: 'trip',
    name: { zh: '出差申请', en: 'Business trip' },
    sort: 50,
    form: [
      { key: 'place', type: 'text', label: '目的地', labelEn: 'Destination', isRequired: true },
      { key: 'first', type: 'date', label: '出发日期', labelEn: 'First day', isRequired: true },
      { key: 'days', type: 'number', label: '天数', labelEn: 'Days', isRequired: true },
      {
        key: 'costs',
        type: 'table',
        label: '费用预算',
        labelEn: 'Expected costs',
        isRequired: true,
        columns: [
          { key: 'item', type: 'text', label: '项目', labelEn: 'Item', isRequired: true },
          { key: 'amount', type: 'money', label: '金额', labelEn: 'Amount', isRequired: true },
        ],
      },
      reason,
      files,
    ],
    flow: (role) => [
      manager,
      {
        key: 'size',
        type: 'branch',
        branches: [
          {
            key: 'large',
            conditions: [{ fact: 'costs.amount', operator: 'gt', value: '5000' }],
            steps: [
              { key: 'finance', type: 'approver', by: 'role', ids: role('finance') },
              { key: 'ceo', type: 'approver', by: 'ceo' },
            ],
          },
          { key: 'usual', steps: [] },
        ],
      },
      { key: 'hr', type: 'cc', by: 'role', ids: role('hr') },
    ],
  },
  {
    key: 'overtime',
    name: { zh: '加班申请', en: 'Overtime' },
    sort: 60,
    form: [
      { key: 'day', type: 'date', label: '加班日期', labelEn: 'Day', isRequired: true },
      { key: 'hours', type: 'number', label: '小时数', labelEn: 'Hours', isRequired: true },
      reason,
    ],
    flow: (role) => [manager, { key: 'hr', type: 'cc', by: 'role', ids: role('hr') }],
  },
  {
    key: 'general',
    name: { zh: '通用申请', en: 'General request' },
    sort: 90,
    form: [
      { key: 'subject', type: 'text', label: '申请事项', labelEn: 'Subject', isRequired: true },
      reason,
      files,
    ],
    flow: () => [
      { key: 'chosen', type: 'approver', by: 'choice', mode: 'sequence' },
      { key: 'told', type: 'cc', by: 'choice' },
    ],
  },
];
