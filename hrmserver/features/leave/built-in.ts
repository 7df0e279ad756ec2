import { installKind, type BuiltInKind } from '@/hrmserver/features/approvals/public';
import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { leaveTypes, policies, type LeaveType } from './tables';

/** The key of its kind of request. */
export const LEAVE = 'leave';

const PAID = { counts: 'workdays', pay: 'full' } as const;
const FAMILY = { counts: 'calendar', pay: 'full', needsProof: true } as const;

/** The lengths are Beijing's. Maternity leave has no limit, as a birth's circumstances lengthen it. */
const TYPES: Omit<typeof leaveTypes.$inferInsert, 'sort'>[] = [
  { ...PAID, key: 'annual', name: '年假', nameEn: 'Annual leave', pool: 'annual' },
  { ...PAID, key: 'personal', name: '事假', nameEn: 'Personal leave', pay: 'none' },
  { ...PAID, key: 'sick', name: '病假', nameEn: 'Sick leave', pay: 'sick' },
  { ...PAID, key: 'childcare', name: '育儿假', nameEn: 'Childcare leave', pool: 'childcare' },
  { ...FAMILY, key: 'marriage', name: '婚假', nameEn: 'Marriage leave', mostDays: 10 },
  { ...FAMILY, key: 'maternity', name: '产假', nameEn: 'Maternity leave' },
  { ...FAMILY, key: 'paternity', name: '陪产假', nameEn: 'Paternity leave', mostDays: 15 },
  { ...PAID, key: 'bereavement', name: '丧假', nameEn: 'Bereavement leave', mostDays: 3 },
];
const OTHER = { zh: '其他假', en: 'Other leave' };

const textOf = ({ name, nameEn }: { name: string; nameEn?: string }): Text => ({
  zh: name,
  en: nameEn || name,
});

/** `type` is what a flow can branch on, so it stays the same when HR renames one. */
export function namesOf(type: LeaveType): { type: Text; typeName?: Text } {
  const builtIn = TYPES.find(({ key }) => key === type.key);
  if (builtIn?.name === type.name) return { type: textOf(type) };
  return { type: builtIn ? textOf(builtIn) : OTHER, typeName: textOf(type) };
}

const kind: BuiltInKind = {
  key: LEAVE,
  name: { zh: '请假', en: 'Leave' },
  sort: 10,
  applyPath: '/leave/apply',
  // Lists and notices show the first four values, so the reason comes after them.
  form: [
    {
      key: 'type',
      type: 'choice',
      label: '假别',
      labelEn: 'Type',
      options: [...TYPES.map(({ name }) => name), OTHER.zh],
      optionsEn: [...TYPES.map(textOf), OTHER],
    },
    { key: 'typeName', type: 'text', label: '假别名称', labelEn: 'Name of the type' },
    { key: 'first', type: 'text', label: '开始', labelEn: 'From' },
    { key: 'last', type: 'text', label: '结束', labelEn: 'To' },
    { key: 'days', type: 'number', label: '天数', labelEn: 'Days' },
    { key: 'reason', type: 'paragraph', label: '事由', labelEn: 'Reason' },
    { key: 'filedBy', type: 'person', label: '代办人', labelEn: 'Filed by' },
    { key: 'files', type: 'file', label: '证明', labelEn: 'Proof' },
  ],
  flow: (role) => [
    { key: 'manager', type: 'approver', by: 'manager' },
    {
      key: 'length',
      type: 'branch',
      branches: [
        {
          key: 'long',
          conditions: [{ fact: 'days', operator: 'gt', value: '3' }],
          steps: [{ key: 'hr', type: 'approver', by: 'role', ids: role('hr') }],
        },
        { key: 'short', steps: [] },
      ],
    },
  ],
};

export async function installLeave(services: Services): Promise<void> {
  await installOnce(services.db, 'leave', async (tx) => {
    await tx.insert(leaveTypes).values(TYPES.map((type, at) => ({ ...type, sort: (at + 1) * 10 })));
    await tx.insert(policies).values({
      extraDays: 0,
      carryDays: 15,
      carryUntil: '03-31',
      childcareDays: 5,
      childcareAge: 3,
      isStacked: true,
    });
  });
  await installKind(services, kind);
}
