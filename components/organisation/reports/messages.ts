import { defineMessages, plural } from '@/lib/client/i18n';

export const reportMessages = defineMessages({
  zh: {
    title: '人员报表',
    from: '起始月份',
    to: '结束月份',
    department: '部门',
    everyDepartment: '全部部门',
    month: '月份',
    turnover: '离职率',
    turnoverMethod: '离职 ÷（期初 + 入职 + 调入）',
    headcountChart: '月末人数',
    flowChart: '入职与离职',
    byMonth: '按月份',
    byDepartment: '按部门（不含下级）',
    undated: (count: number) => `有 ${count} 人没有入职日期，未计入报表。`,
  },
  en: {
    title: 'Headcount',
    from: 'First month',
    to: 'Last month',
    department: 'Department',
    everyDepartment: 'All departments',
    month: 'Month',
    turnover: 'Turnover',
    turnoverMethod: 'Left ÷ (opening + joined + moved in)',
    headcountChart: 'People at month end',
    flowChart: 'Joiners and leavers',
    byMonth: 'By month',
    byDepartment: 'By department, without those below it',
    undated: (count) =>
      `Not counted, for want of a hire date: ${plural(count, 'person', 'people')}.`,
  },
});
