import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { day, id, integer, line, optionalDay } from './fields';
import { positiveMoney } from './money';
import { STAFF_LABELS } from './staff-fields';

/** To see and set the wages in offers and contracts. As a pay permission, no administrator has it. */
export const WAGES = 'pay:wage:agree';

export const EMPLOYMENT_TYPES = ['regular', 'intern'] as const;

const wage = z.union([positiveMoney, z.literal('')]).default('');

/** What an offer agrees. The staff record and the contract are made from it. */
export const jobTerms = z.object({
  employmentType: z.enum(EMPLOYMENT_TYPES).default('regular'),
  entityId: id,
  deptId: id,
  postId: id,
  rankId: id.nullable().default(null),
  managerId: id.nullable().default(null),
  workplace: line(50).default(''),
  startDate: day,
  /** The contract's last day; '' for an open-ended one. */
  endDate: optionalDay.default(''),
  probationMonths: integer(0, 6).default(0),
  /** Yuan a month, or a day for an intern. Both are '' to a reader without `WAGES`. */
  wage,
  probationWage: wage,
});

export type JobTerms = z.output<typeof jobTerms>;

/** With the names that a page shows for the ids. */
export const namedTerms = jobTerms.extend({
  entityName: z.string(),
  deptName: z.string(),
  postName: z.string(),
  rankName: z.string(),
  managerName: z.string(),
});

export const TERM_LABELS = {
  employmentType: STAFF_LABELS.employmentType,
  entityId: STAFF_LABELS.entityId,
  deptId: STAFF_LABELS.deptId,
  postId: STAFF_LABELS.postId,
  rankId: STAFF_LABELS.rankId,
  managerId: STAFF_LABELS.managerId,
  workplace: STAFF_LABELS.workplace,
  startDate: STAFF_LABELS.hireDate,
  endDate: { zh: '合同结束日期', en: 'Contract ends' },
  probationMonths: { zh: '试用期（月）', en: 'Probation (months)' },
  wage: { zh: '月薪（元）', en: 'Monthly wage (yuan)' },
  probationWage: { zh: '试用期月薪（元）', en: 'Wage in probation (yuan)' },
} satisfies Record<keyof JobTerms, Text>;

export const DAILY_WAGE_LABEL: Text = { zh: '日薪（元）', en: 'Daily wage (yuan)' };

export const EMPLOYMENT_NAMES: Record<JobTerms['employmentType'], Text> = {
  regular: { zh: '正式', en: 'Regular' },
  intern: { zh: '实习', en: 'Intern' },
};
