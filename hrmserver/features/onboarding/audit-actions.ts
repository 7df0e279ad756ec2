import type { AuditAction } from '@/hrmserver/platform/audit/audit';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';

const fields = {
  email: STAFF_LABELS.email,
  startDate: STAFF_LABELS.hireDate,
  reason: { zh: '原因', en: 'Reason' },
  days: { zh: '计薪天数', en: 'Paid days' },
};

const action = (name: string, zh: string, en: string): AuditAction => ({
  name,
  label: { zh, en },
  fields,
});

export const entryActions = {
  invite: action('entry.invite', '邀请入职登记', 'Invited a new hire'),
  change: action('entry.change', '修改入职条件', "Changed a new hire's terms"),
  resend: action('entry.resend', '重发入职链接', 'Sent a new hire a new link'),
  return: action('entry.return', '退回入职登记', "Returned a new hire's form"),
  approve: action('entry.approve', '通过入职登记', "Approved a new hire's form"),
  join: action('entry.join', '办理入职', 'Had a new hire join'),
  end: action('entry.end', '终止入职', 'Called off a joining'),
  reveal: action('entry.reveal', '查看入职登记的完整号码', "Revealed a new hire's numbers"),
  paidDays: action('intern.paidDays', '确认实习计薪天数', "Set an intern's paid days"),
  convert: action('intern.convert', '实习生转为员工', 'Converted an intern'),
  cancelConversion: action(
    'intern.cancelConversion',
    '取消实习生转为员工',
    'Called off a conversion',
  ),
};
