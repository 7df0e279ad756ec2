import type { TemplateColumn } from '@/hrmserver/platform/imports/template';
import type { Text } from '@/lib/common/locale';
import { DEDUCTIONS } from '@/lib/contract/pay-words';
import { textOf, type Item } from '../rules/book';

function column(
  key: string,
  zh: string,
  en: string,
  more: Partial<TemplateColumn> = {},
): TemplateColumn {
  return { key, title: { zh, en }, width: 16, ...more };
}

const note = (zh: string, en: string): { note: Text } => ({ note: { zh, en } });
const required = true;

/** Its key can't be taken for a heading that someone typed. */
export const keyOfItem = ({ id }: Pick<Item, 'id'>): string => `payitem${id}`;

export const itemColumn = (item: Item): TemplateColumn => ({
  key: keyOfItem(item),
  title: textOf(item),
  width: 16,
});

export const WHO = [
  column('staffNo', '工号', 'Staff number', {
    aliases: ['员工编号', 'Staff no'],
    ...note('工号和登录名至少填写一项', 'Give this or the login name'),
  }),
  column('loginName', '登录名', 'Login name'),
  column('name', '姓名', 'Name', note('填写后会核对', 'If given, it is checked')),
];

const entity = column('entityId', '发薪主体', 'Paid by', {
  aliases: ['法人主体', 'Legal entity'],
  width: 30,
  ...note('不填则沿用现有的', 'If empty, their present one'),
});

export const NOTE = column('note', '说明', 'Note', {
  aliases: ['备注'],
  width: 30,
  ...note('显示在本人的工资条上', 'Their payslip shows it'),
});

export const SALARY_COLUMNS = [
  ...WHO,
  column('fromDate', '生效日期', 'From', {
    required,
    ...note('其他空白单元格沿用此前的值', 'Any other empty cell keeps what held before that day'),
  }),
  column('scheme', '薪资方案', 'Scheme'),
  column('wage', '约定工资', 'Wage', {
    aliases: ['月薪', '日薪'],
    ...note('从未填写则按已签合同', 'If it is never given, their signed contracts decide'),
  }),
  column('probationWage', '试用期工资', 'Wage in probation'),
  column('probationUntil', '试用期至', 'Probation until'),
  entity,
  column('city', '缴费城市', 'City', note('不缴纳则填“无”', 'Write “none” for no contributions')),
  column('insuranceBase', '社保基数', 'Insurance base'),
  column('fundBase', '公积金基数', 'Fund base'),
  column('hasFund', '缴纳公积金', 'Has a fund', note('是或否', 'Yes or no')),
  column('reason', '原因', 'Reason'),
];

/** No item may take one of these as its name. */
export const SALARY_HEADINGS = [...SALARY_COLUMNS, NOTE].flatMap(({ key, title, aliases = [] }) => [
  ...[key, title.zh, title.en],
  ...aliases,
]);

const kinds = (locale: keyof Text): string[] =>
  Object.values(DEDUCTIONS).map(({ name }) => name[locale]);

export const DEDUCTION_COLUMNS = [
  ...WHO,
  column('kind', '扣除项目', 'Deduction', {
    required,
    width: 22,
    ...note(kinds('zh').join('、'), kinds('en').join(', ')),
  }),
  column('amount', '每月金额', 'Monthly amount', { required, aliases: ['金额', 'Amount'] }),
  column('fromMonth', '起始月份', 'From month', {
    required,
    ...note('按发放月份，如 2026-01', 'By month of payment, such as 2026-01'),
  }),
  column('toMonth', '截止月份', 'To month'),
];

export const OPENING_COLUMNS = [
  ...WHO,
  column('year', '年度', 'Year', { required }),
  column('firstMonth', '起始月', 'First month', {
    ...note(
      '本单位当年首次发放的月份，1 至 12；不填为 1',
      'The first month of payment here that year; 1 if empty',
    ),
  }),
  column('lastMonth', '截止月', 'Last month', {
    required,
    ...note(
      '这些累计数包含的最后一个发放月份',
      'The last month of payment that these totals cover',
    ),
  }),
  column('income', '累计收入', 'Income', { required, aliases: ['累计收入额'] }),
  column('contributions', '累计专项扣除', 'Contributions', {
    aliases: ['累计社保公积金'],
    ...note('个人缴纳的社保和公积金', 'Their own insurance and housing fund'),
  }),
  column('additional', '累计专项附加扣除', 'Additional deductions', {
    ...note('含其他扣除', 'With any other deductions'),
  }),
  column('tax', '累计已预扣税额', 'Tax withheld', {
    required,
    aliases: ['已缴税额', '累计已预缴税额'],
  }),
  column('bonus', '已单独计税年终奖', 'Bonus taxed apart'),
  entity,
];
