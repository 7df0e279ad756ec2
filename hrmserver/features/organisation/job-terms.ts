import { and, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { badValue } from '@/hrmserver/platform/refusal';
import { longestProbation } from '@/lib/common/contract-term';
import type { Text } from '@/lib/common/locale';
import { exceeds, sumOf } from '@/lib/common/money';
import { hasPermission } from '@/lib/common/permissions';
import { TERM_LABELS, WAGES, type JobTerms, type namedTerms } from '@/lib/contract/job-terms';
import type { StaffValues } from './staff/values';
import { legalEntities, posts, ranks } from './tables';

const NAMED = { entityId: legalEntities, deptId: departments, postId: posts, rankId: ranks };

const times = (count: number, amount: string): string => sumOf(Array<string>(count).fill(amount));

/** Faults are blamed on the fields under `terms`. */
export async function checkTerms(db: Db, terms: JobTerms): Promise<void> {
  const fault = (field: keyof JobTerms, text: Text): Error => badValue(`terms.${field}`, text);
  const gone = (field: keyof JobTerms): Error =>
    fault(field, {
      zh: `所选${TERM_LABELS[field].zh}不存在或已停用`,
      en: `${TERM_LABELS[field].en}: that choice does not exist or is disabled`,
    });
  for (const field of Object.keys(NAMED) as (keyof typeof NAMED)[]) {
    const [id, table] = [terms[field], NAMED[field]];
    if (id && (await db.$count(table, eq(table.id, id))) === 0) throw gone(field);
  }
  const isManager = and(eq(users.id, terms.managerId ?? 0), eq(users.status, 'active'));
  if (terms.managerId && (await db.$count(users, isManager)) === 0) throw gone('managerId');

  const { startDate, endDate, wage, probationWage } = terms;
  const isIntern = terms.employmentType === 'intern';
  if (endDate ? endDate < startDate : isIntern) {
    throw fault('endDate', {
      zh: '请填写不早于入职日期的结束日期',
      en: 'Give an end that is not before the hire date',
    });
  }
  const longest = isIntern ? 0 : longestProbation(startDate, endDate);
  if (terms.probationMonths > longest) {
    throw fault('probationMonths', {
      zh: longest ? `这份合同的试用期最长 ${longest} 个月` : '这份合同不能约定试用期',
      en: longest
        ? `This contract allows ${longest} month${longest > 1 ? 's' : ''} of probation at most`
        : 'This contract allows no probation',
    });
  }
  if (wage && probationWage && exceeds(times(4, wage), times(5, probationWage))) {
    throw fault('probationWage', {
      zh: '试用期工资不得低于合同工资的 80%',
      en: "The wage in probation can't be under 80% of the contract's",
    });
  }
}

/** What someone who may not see wages saves leaves them as they were. */
export function termsFrom(user: User, given: JobTerms, before?: JobTerms): JobTerms {
  const { wage = '', probationWage = '' } = (hasPermission(user, [WAGES]) ? given : before) ?? {};
  return { ...given, wage, probationWage: given.probationMonths > 0 ? probationWage : '' };
}

export async function nameTerms(
  db: Db,
  terms: JobTerms,
  withWages: boolean,
): Promise<z.output<typeof namedTerms>> {
  const nameIn = async (
    table: (typeof NAMED)[keyof typeof NAMED] | typeof users,
    id: number | null,
  ): Promise<string> => {
    const rows = await db
      .select({ name: table.name })
      .from(table)
      .where(inArray(table.id, id ? [id] : []));
    return rows[0]?.name ?? '';
  };
  return {
    ...terms,
    ...(!withWages && { wage: '', probationWage: '' }),
    entityName: await nameIn(legalEntities, terms.entityId),
    deptName: await nameIn(departments, terms.deptId),
    postName: await nameIn(posts, terms.postId),
    rankName: await nameIn(ranks, terms.rankId),
    managerName: await nameIn(users, terms.managerId),
  };
}

/** What the terms say of a staff record. */
export function jobOf(terms: JobTerms): Partial<StaffValues> {
  const { entityId, deptId, postId, rankId, managerId, workplace } = terms;
  const employmentType = terms.probationMonths > 0 ? 'probation' : terms.employmentType;
  return { entityId, deptId, postId, rankId, managerId, workplace, employmentType };
}
