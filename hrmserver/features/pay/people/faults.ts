import type { Text } from '@/lib/common/locale';
import { isZero } from '@/lib/common/money';
import { MOST_DEDUCTIONS, type Opening, type SalaryTerms } from '@/lib/contract/pay-people';
import type { Items } from '../rules/book';
import type { Claimed } from '../rules/tax-lines';
import type { Names } from './read';

// The rules that a form and an import share. Each gives the first fault that it finds.

export type Fault = [field: string, text: Text];

export const NO_ENTITY = { zh: '没有这个法人主体', en: 'There is no such legal entity' };

export function faultInSalary(terms: SalaryTerms, names: Names, items: Items): Fault | undefined {
  const { wage, probationWage, probationUntil, city, amounts, costShares } = terms;
  if (probationWage && !wage)
    return ['wage', { zh: '请同时填写转正后的工资', en: 'Give the wage after probation too' }];
  if (probationWage && !probationUntil)
    return [
      'probationUntil',
      { zh: '请填写试用期的最后一天', en: 'Give the last day of probation' },
    ];
  if (city && !names.cities.includes(city))
    return ['city', { zh: '这个城市还没有缴费方案', en: 'That city has no contribution profile' }];
  if (Object.keys(amounts).some((key) => items.get(key)?.source !== 'person'))
    return [
      'amounts',
      { zh: '不是按人设定的薪资项目', en: 'Names an item that is not set by person' },
    ];
  const deptIds = new Set(costShares.map(({ deptId }) => deptId));
  if (deptIds.size < costShares.length || [...deptIds].some((id) => !names.departments.has(id)))
    return [
      'costShares',
      { zh: '部门重复或不存在', en: 'A department is there twice, or is gone' },
    ];
  if (costShares.length > 0 && costShares.reduce((sum, { percent }) => sum + percent, 0) !== 100)
    return ['costShares', { zh: '比例之和应为 100%', en: 'The shares must add up to 100%' }];
  return undefined;
}

export function withoutNothing(amounts: SalaryTerms['amounts']): SalaryTerms['amounts'] {
  return Object.fromEntries(Object.entries(amounts).filter(([, one]) => one && !isZero(one)));
}

/** A certificate is deducted once. */
export const asClaimed = <Row extends Claimed>(row: Row): Row =>
  row.kind === 'certificate' ? { ...row, toMonth: row.fromMonth } : row;

export function faultInDeduction(one: Claimed, others: Claimed[]): Fault | undefined {
  const endOf = ({ toMonth }: Claimed): string => toMonth || '9999';
  if (endOf(one) < one.fromMonth)
    return ['toMonth', { zh: '不能早于起始月份', en: "Can't be before the first month" }];
  if (others.length >= MOST_DEDUCTIONS)
    return [
      'kind',
      { zh: `每人最多 ${MOST_DEDUCTIONS} 条`, en: `A person can have ${MOST_DEDUCTIONS} at most` },
    ];
  // 个人所得税专项附加扣除暂行办法, art. 20: not both in one tax year.
  const rival = { rent: 'loan', loan: 'rent' }[one.kind as string];
  const sharesYear = (other: Claimed): boolean =>
    other.fromMonth.slice(0, 4) <= endOf(one).slice(0, 4) &&
    one.fromMonth.slice(0, 4) <= endOf(other).slice(0, 4);
  if (others.some((other) => other.kind === rival && sharesYear(other)))
    return [
      'kind',
      {
        zh: '住房租金和住房贷款利息不能在同一年度扣除',
        en: "Rent and home loan interest can't be deducted in the same year",
      },
    ];
  return undefined;
}

export function faultInOpening({ firstMonth, lastMonth, ...rest }: Opening): Fault | undefined {
  const amounts = [rest.income, rest.contributions, rest.additional, rest.tax];
  if (lastMonth === 0 ? amounts.every(isZero) : firstMonth <= lastMonth) return undefined;
  return [
    'lastMonth',
    {
      zh: '请填写这些累计数的最后一个月，不早于起始月',
      en: 'Give the last month that these totals cover, not before the first',
    },
  ];
}
