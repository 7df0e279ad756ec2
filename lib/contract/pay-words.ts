import type { Text } from '@/lib/common/locale';

export const LIST_SCHEMES = 'pay:scheme:list';
export const EDIT_SCHEMES = 'pay:scheme:edit';
export const LIST_SALARIES = 'pay:salary:list';
export const EDIT_SALARIES = 'pay:salary:edit';
export const LIST_RUNS = 'pay:run:list';
export const PREPARE_RUNS = 'pay:run:prepare';
export const APPROVE_RUNS = 'pay:run:approve';
export const PAY_RUNS = 'pay:run:pay';

export const RUNS_PATH = '/pay/runs';
export const SLIPS_PATH = '/pay/slips';
export const runPath = (id: number | string): string => `/pay/run/${id}`;
export const payFilePath = (userId: number | string): string => `/pay/person/${userId}`;
export const schemeUsersPath = (id: number | string): string => `/pay/scheme-user/scheme/${id}`;

/** An `employer` line is a cost that is not paid to the person, and a `figure` counts in no total. */
export const LINE_TYPES = ['earning', 'deduction', 'employer', 'figure'] as const;
export type LineType = (typeof LINE_TYPES)[number];

export const LINE_TYPE_NAMES: Record<LineType, Text> = {
  earning: { zh: '应发', en: 'Earnings' },
  deduction: { zh: '扣除', en: 'Deductions' },
  employer: { zh: '公司承担', en: 'Paid by the company' },
  figure: { zh: '仅供参考', en: 'For reference' },
};

/** What a run takes for a person beside amounts. Formulas turn these into money. */
export const INPUTS = [
  'overtimeWorkday',
  'overtimeRestDay',
  'overtimeHoliday',
  'leaveDays',
] as const;

/** What a formula can name, beside pay items. */
export const VARIABLE_NAMES = {
  wage: { zh: '约定工资', en: 'Wage' },
  dayWage: { zh: '日工资', en: 'Daily wage' },
  hourWage: { zh: '小时工资', en: 'Hourly wage' },
  averageWage: { zh: '月平均工资', en: 'Average wage' },
  workdays: { zh: '当月工作日', en: 'Workdays in the month' },
  paidDays: { zh: '计薪天数', en: 'Paid days' },
  unpaidDays: { zh: '无薪假天数', en: 'Unpaid days' },
  sickDays: { zh: '病假天数', en: 'Sick days' },
  serviceYears: { zh: '司龄', en: 'Years of service' },
  overtimeWorkday: { zh: '工作日加班小时', en: 'Workday overtime (h)' },
  overtimeRestDay: { zh: '休息日加班小时', en: 'Rest-day overtime (h)' },
  overtimeHoliday: { zh: '节假日加班小时', en: 'Holiday overtime (h)' },
  leaveDays: { zh: '折现年假天数', en: 'Leave days paid out' },
} satisfies Record<string, Text>;
export type Variable = keyof typeof VARIABLE_NAMES;

export const DEDUCTION_KINDS = [
  'education',
  'infant',
  'parents',
  'loan',
  'rent',
  'study',
  'certificate',
  'pension',
] as const;
export type DeductionKind = (typeof DEDUCTION_KINDS)[number];

/** `usual` is for a month. `most` is absent where it goes by the number of children. */
export const DEDUCTIONS: Record<DeductionKind, { name: Text; usual: string; most?: string }> = {
  education: { name: { zh: '子女教育', en: "Children's education" }, usual: '2000' },
  infant: { name: { zh: '3岁以下婴幼儿照护', en: 'Children under 3' }, usual: '2000' },
  parents: { name: { zh: '赡养老人', en: 'Supporting parents' }, usual: '3000', most: '3000' },
  loan: { name: { zh: '住房贷款利息', en: 'Home loan interest' }, usual: '1000', most: '1000' },
  rent: { name: { zh: '住房租金', en: 'Rent' }, usual: '1500', most: '1500' },
  study: { name: { zh: '学历继续教育', en: 'Degree study' }, usual: '400', most: '400' },
  certificate: { name: { zh: '职业资格继续教育', en: 'Certificate' }, usual: '3600', most: '3600' },
  pension: { name: { zh: '个人养老金', en: 'Private pension' }, usual: '1000', most: '12000' },
};

export const RUN_STATES = [
  'draft',
  'calculated',
  'approving',
  'locked',
  'paid',
  'published',
] as const;
export type RunState = (typeof RUN_STATES)[number];

/** An `extra` run pays only the amounts that are entered in it, such as a correction or a bonus. */
export const RUN_KINDS = ['regular', 'extra'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const RUN_KIND_NAMES: Record<RunKind, Text> = {
  regular: { zh: '月度工资', en: 'Monthly pay' },
  extra: { zh: '补发与奖金', en: 'Extra payment' },
};

/** These keep a run from being sent for approval. */
const FAULT_KINDS = [
  'noScheme',
  'noWage',
  'wrongBasis',
  'noCity',
  'noProfile',
  'noAccount',
  'formula',
  'notEmployed',
  'negativeNet',
  'bonusApart',
  'openingOverlaps',
] as const;

/** These are for the preparer and the approver to look at. */
const WARNING_KINDS = [
  'ownPay',
  'accountChanged',
  'skippedMonth',
  'backPay',
  'wageFalls',
  'largeChange',
  'pendingLeave',
  'internDays',
  'contractDiffers',
  'lowProbation',
  'longOvertime',
  'highDeduction',
  'noOpening',
  'noCover',
  'noBase',
  'noIdNumber',
  'noEntity',
  'otherEntity',
  'disabled',
  'unconfirmedRates',
  'leftOut',
  'joiner',
  'leaver',
  'raise',
] as const;

export const CHECK_KINDS = [...FAULT_KINDS, ...WARNING_KINDS] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export const isFault = (kind: CheckKind): boolean => FAULT_KINDS.some((one) => one === kind);

export const TOTALS = [
  'gross',
  'contributions',
  'tax',
  'otherDeductions',
  'net',
  'employer',
  'cost',
] as const;
export type Totals = Record<(typeof TOTALS)[number], string>;

export const TOTAL_NAMES: Record<keyof Totals, Text> = {
  gross: { zh: '应发合计', en: 'Gross pay' },
  contributions: { zh: '个人社保公积金', en: 'Own contributions' },
  tax: { zh: '个税合计', en: 'Tax' },
  otherDeductions: { zh: '其他扣除', en: 'Other deductions' },
  net: { zh: '实发工资', en: 'Net pay' },
  employer: { zh: '公司承担合计', en: "Company's share" },
  cost: { zh: '人工成本', en: 'Total cost' },
};
