import type { AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Change } from '@/hrmserver/platform/audit/tables';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { isJobField } from './history';

const fields = { ...STAFF_LABELS, roles: { zh: '角色', en: 'Roles' } };

function action(name: string, zh: string, en: string): AuditAction {
  return { name: `staff.${name}`, label: { zh, en }, fields };
}

export const staffActions = {
  add: action('add', '新增员工', 'Added a member of staff'),
  change: action('change', '修改员工档案', 'Changed a staff record'),
  idNumber: action('revealId', '查看完整证件号', 'Revealed an ID number'),
  bankAccount: action('revealBank', '查看完整银行账号', 'Revealed a bank account number'),
  leave: action('leave', '办理离职', 'Recorded a leaving'),
  cancelLeave: action('cancelLeave', '撤销离职', 'Withdrew a leaving'),
  left: action('left', '离职生效', "Ended a leaver's access"),
  rehire: action('rehire', '重新入职', 'Rehired a leaver'),
};

export function targetOf({ name, loginName }: { name: string; loginName: string }): string {
  return `${name} (${loginName})`;
}

/** The log's readers may not see private details, so it says only that one changed. */
export function audited(changes: Change[]): Record<'before' | 'after', Record<string, string>> {
  const side = (pick: (change: Change) => string, hidden: string): Record<string, string> =>
    Object.fromEntries(
      changes.map((one) => [one.field, isJobField(one.field) ? pick(one) : hidden]),
    );
  return { before: side(({ before }) => before, ''), after: side(({ after }) => after, '***') };
}
