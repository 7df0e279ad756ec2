import { and, desc, eq, gte, inArray, isNull, lte, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { findWorkdays } from '@/hrmserver/features/calendar/public';
import { countOpenItTasks } from '@/hrmserver/features/checklists/public';
import { findInternshipEnds } from '@/hrmserver/features/contracts/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { countDays, dayAfter } from '@/lib/common/days';
import { endsOfMonth } from '@/lib/common/months';
import { MANAGE_INTERNS, type internRow } from '@/lib/contract/interns';
import { conversions, paidDays } from '../tables';

export interface Intern extends z.output<typeof internRow> {
  /** Of the month, rest days included. */
  calendarDays: number;
}

const earliest = (...days: (string | null)[]): string => days.filter(Boolean).sort()[0] ?? '';

/** Those of a rehire's earlier spell don't count. */
const isOwnConversion = and(
  eq(conversions.userId, users.id),
  or(isNull(staffRecords.hireDate), gte(conversions.date, staffRecords.hireDate)),
);

/** By person, for those whose days of that month have been confirmed. */
export async function findPaidDays(
  db: Db,
  ids: number[],
  month: string,
): Promise<Map<number, typeof paidDays.$inferSelect>> {
  const newest = await db
    .selectDistinctOn([paidDays.userId])
    .from(paidDays)
    .where(and(inArray(paidDays.userId, ids), eq(paidDays.month, month)))
    .orderBy(paidDays.userId, desc(paidDays.id));
  return new Map(newest.map((row) => [row.userId, row]));
}

/** Those in the reader's scope who are interns on some day of the month. */
function isInternIn({ user }: SignedIn, month: string): SQL | undefined {
  const [first, last] = endsOfMonth(month);
  return and(
    peopleInScope(user, MANAGE_INTERNS),
    sql`coalesce(${conversions.date} > ${first}, ${staffRecords.employmentType} = 'intern')`,
    or(isNull(staffRecords.hireDate), lte(staffRecords.hireDate, last)),
    or(isNull(staffRecords.leaveDate), gte(staffRecords.leaveDate, first)),
  );
}

export async function findInternIds(
  caller: SignedIn,
  month: string,
  where: SQL | undefined,
): Promise<number[]> {
  const rows = await caller.db
    .select({ id: users.id })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .leftJoin(conversions, isOwnConversion)
    .where(and(isInternIn(caller, month), where))
    .orderBy(users.id);
  return rows.map(({ id }) => id);
}

export async function findInterns(
  db: Db,
  caller: SignedIn,
  month: string,
  where: SQL | undefined,
): Promise<Intern[]> {
  const { user, clock } = caller;
  const [first, last] = endsOfMonth(month);
  const rows = await db
    .select({
      id: users.id,
      name: users.name,
      staffNo: users.staffNo,
      deptName: departments.name,
      hireDate: staffRecords.hireDate,
      leaveDate: staffRecords.leaveDate,
      convertsOn: conversions.date,
      isConverted: conversions.isApplied,
    })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(conversions, isOwnConversion)
    .where(and(isInternIn(caller, month), where))
    .orderBy(users.id);
  if (rows.length === 0) return [];

  const ids = rows.map(({ id }) => id);
  const workdays = await findWorkdays(db, first, last);
  const openTasks = await countOpenItTasks(db, ids);
  const agreedEnds = await findInternshipEnds(db, ids);
  const confirmed = await findPaidDays(db, ids, month);

  return rows.map(({ hireDate, leaveDate, convertsOn, isConverted, ...row }) => {
    const agreed = agreedEnds.get(row.id);
    const stays = earliest(leaveDate, convertsOn && dayAfter(convertsOn, -1));
    const lastDay = earliest(stays, agreed && agreed >= (hireDate ?? '') ? agreed : null);
    const from = hireDate && hireDate > first ? hireDate : first;
    const open = openTasks.get(row.id);
    const permitted = {
      editDays: from <= clock.today(),
      convert: !leaveDate && !convertsOn,
      cancelConversion: isConverted === false,
    };
    const actions = Object.keys(permitted) as (keyof typeof permitted)[];
    return {
      ...row,
      deptName: row.deptName ?? '',
      hireDate: hireDate ?? '',
      lastDay,
      convertsOn: convertsOn ?? '',
      workdays: workdays.filter((day) => day >= from && day <= earliest(lastDay, last)).length,
      // Days worked after an agreement has run out are still owed, so they can be given with a reason.
      calendarDays: countDays(from, earliest(stays, last)),
      paidDays: confirmed.get(row.id)?.days ?? null,
      reason: confirmed.get(row.id)?.reason ?? '',
      itCheck: open === undefined ? 'none' : open > 0 ? 'open' : 'done',
      actions: row.id === user.id ? [] : actions.filter((action) => permitted[action]),
    };
  });
}
