import { and, eq, gt } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { editActions } from '@/hrmserver/platform/audit/edit-actions';
import { auditEntries } from '@/hrmserver/platform/audit/tables';
import { MINUTE } from '@/hrmserver/platform/clock';
import type { SignedIn } from '@/hrmserver/platform/http/route';

// Administrators read the log, so it says who did what to whom, and never an amount, a formula or a reason.

const action = (name: string, zh: string, en: string): AuditAction => ({
  name: `pay.${name}`,
  label: { zh, en },
});

export const itemActions = editActions('payItem', { zh: '薪资项目', en: 'a pay item' }, {});
export const schemeActions = editActions('payScheme', { zh: '薪资方案', en: 'a pay scheme' }, {});

export const payActions = {
  viewSalaries: action('viewSalaries', '查看薪资列表', 'Viewed the list of salaries'),
  viewFile: action('viewFile', '查看薪资档案', "Viewed a person's pay file"),
  changeFile: action('changeFile', '修改薪资档案', "Changed a person's pay file"),
  assign: action('assign', '分配薪资方案', 'Assigned a pay scheme'),
  import: action('import', '导入薪酬数据', 'Imported pay data'),
  viewRuns: action('viewRuns', '查看工资批次列表', 'Viewed the list of runs'),
  viewRun: action('viewRun', '查看工资批次', 'Viewed a run'),
  create: action('create', '新建工资批次', 'Began a run'),
  change: action('change', '修改工资批次', 'Changed a run'),
  remove: action('delete', '删除工资批次', 'Deleted a run'),
  calculate: action('calculate', '计算工资', 'Calculated a run'),
  submit: action('submit', '提交工资审批', 'Sent a run for approval'),
  reopen: action('reopen', '撤回工资审批', 'Took a run back from approval'),
  lock: action('lock', '批准并锁定工资', 'Approved and locked a run'),
  pay: action('pay', '登记工资已发放', 'Recorded a run as paid'),
  publish: action('publish', '发布工资条', 'Published payslips'),
  register: action('register', '导出工资表', "Exported a run's register"),
  bankSheet: action('bankSheet', '导出银行代发表', "Exported a run's bank sheet"),
  taxSheet: action('taxSheet', '导出个税申报表', "Exported a run's tax sheet"),
  viewSlips: action('viewSlips', '查看本人工资条列表', 'Viewed their own payslips'),
  viewSlip: action('viewSlip', '查看工资条', 'Viewed a payslip'),
  slipPdf: action('slipPdf', '下载工资条', 'Downloaded a payslip'),
};

const SAME_LOOK = 10 * MINUTE;

/** A screen asks again and again while someone works in it, so that is one entry in ten minutes. */
export async function auditView(
  caller: SignedIn,
  view: AuditAction,
  target: string,
): Promise<void> {
  const { db, user, clock, address } = caller;
  const isLogged = and(
    eq(auditEntries.userId, user.id),
    gt(auditEntries.at, clock.after(-SAME_LOOK)),
    eq(auditEntries.action, view.name),
    eq(auditEntries.target, target),
    eq(auditEntries.address, address),
  );
  if ((await db.$count(auditEntries, isLogged)) === 0) await audit(db, caller, view, { target });
}
