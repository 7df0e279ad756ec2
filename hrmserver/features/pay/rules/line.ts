import type { Locale, Text } from '@/lib/common/locale';
import { DEDUCTIONS, VARIABLE_NAMES, type LineType } from '@/lib/contract/pay-words';

/** Locked slips hold these keys, so none may be dropped or given another meaning. */
const STEP_NAMES = {
  ...VARIABLE_NAMES,
  ...Object.fromEntries(
    Object.entries(DEDUCTIONS).map(([kind, { name }]) => [
      kind,
      { zh: `累计${name.zh}`, en: `${name.en} so far` },
    ]),
  ),
  formula: { zh: '公式', en: 'Formula' },
  period: { zh: '期间', en: 'Period' },
  probationWage: { zh: '试用期工资', en: 'Wage in probation' },
  fixedAmount: { zh: '薪资档案中的金额', en: 'Amount in the salary' },
  entered: { zh: '录入金额', en: 'Amount entered' },
  note: { zh: '说明', en: 'Note' },
  daysEmployed: { zh: '在职工作日', en: 'Workdays employed' },
  holidays: { zh: '法定节假日', en: 'Statutory holidays' },
  confirmedDays: { zh: '已确认的出勤天数', en: 'Days confirmed' },
  prorated: { zh: '按天折算', en: 'By the days paid' },
  sum: { zh: '合计', en: 'Together' },
  fen: { zh: '四舍五入到分', en: 'To the nearest fen' },
  jiaoUp: { zh: '见分进角', en: 'Up to the jiao' },
  yuan: { zh: '四舍五入到元', en: 'To the nearest yuan' },
  city: { zh: '缴费城市', en: 'City' },
  declared: { zh: '申报基数', en: 'Declared base' },
  limits: { zh: '基数下限与上限', en: 'Floor and cap' },
  arithmetic: { zh: '计算', en: 'Arithmetic' },
  taxMonth: { zh: '税款所属月', en: 'Month of payment' },
  income: { zh: '本期计税收入', en: 'Taxable income in this slip' },
  yearIncome: { zh: '本年累计收入', en: "The year's income so far" },
  allowance: { zh: '累计减除费用', en: 'Allowance so far' },
  yearContributions: { zh: '累计社保公积金', en: 'Contributions so far' },
  openingAdditional: { zh: '期初专项附加扣除', en: 'Opening additional deductions' },
  yearOther: { zh: '累计其他税前扣除', en: 'Other deductions before tax so far' },
  taxable: { zh: '累计应纳税所得额', en: 'Taxable so far' },
  due: { zh: '累计应纳税额', en: 'Tax due so far' },
  withheld: { zh: '此前已预扣', en: 'Withheld before' },
  noRefund: { zh: '多扣部分在年度汇算时退还', en: 'Refunded at the annual settlement' },
  twelfth: { zh: '除以 12 确定税率', en: 'A twelfth, which picks the rate' },
};

/** A label that is text is a key of the names above. */
export type Step = [label: string | Text, value: string | Text];

export interface Line {
  /** An item's id, a contribution with its side, `tax` or `bonusTax`. */
  key: string;
  name: Text;
  type: LineType;
  amount: string;
  steps: Step[];
}

export const inLocale = (value: string | Text, locale: Locale): string =>
  typeof value === 'string' ? value : value[locale];

export function wordStep([label, value]: Step, locale: Locale): Record<'label' | 'value', string> {
  const names: Record<string, Text> = STEP_NAMES;
  const name = typeof label === 'string' ? (names[label] ?? label) : label;
  return { label: inLocale(name, locale), value: inLocale(value, locale) };
}
