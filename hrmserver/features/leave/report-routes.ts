import { and, between, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { findMissingYear, findWorkdays } from '@/hrmserver/features/calendar/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { contains, mapPage, readPage } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { MAX_EXPORT_ROWS, spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { users } from '@/hrmserver/platform/identity/tables';
import { nameIn } from '@/hrmserver/platform/names';
import { endsOfMonth } from '@/lib/common/months';
import type { Page } from '@/lib/contract/fields';
import {
  exportLeaveReport,
  getAwayCalendar,
  getLeaveReport,
  REPORT_LEAVE,
  type Half,
  type reportRow,
} from '@/lib/contract/leave';
import { PAY_NAMES } from '@/lib/contract/leave-settings';
import { STANDING } from './outcome';
import { leaves, leaveSlots, leaveTypes } from './tables';

const isTakenIn = (month: string): SQL | undefined =>
  and(
    between(leaveSlots.day, ...endsOfMonth(month)),
    eq(leaveSlots.isCounted, true),
    inArray(leaves.state, STANDING),
  );

async function readReport(
  { db, user, locale }: SignedIn,
  input: z.output<typeof getLeaveReport.request>,
): Promise<Page<z.output<typeof reportRow>>> {
  const taken = db
    .select({
      userId: leaves.userId,
      typeId: leaves.typeId,
      pay: leaves.pay,
      halves: sql<number>`count(*)::int`.as('halves'),
    })
    .from(leaveSlots)
    .innerJoin(leaves, eq(leaves.id, leaveSlots.leaveId))
    .innerJoin(users, eq(users.id, leaves.userId))
    .where(
      and(
        isTakenIn(input.month),
        peopleInScope(user, REPORT_LEAVE),
        contains(input.keyword, users.searchText),
      ),
    )
    .groupBy(leaves.userId, leaves.typeId, leaves.pay)
    .as('taken');
  const { id, name, staffNo } = users;
  const rows = db
    .select({
      person: { id, name, staffNo },
      deptName: departments.name,
      type: leaveTypes,
      pay: taken.pay,
      halves: taken.halves,
    })
    .from(taken)
    .innerJoin(users, eq(users.id, taken.userId))
    .innerJoin(leaveTypes, eq(leaveTypes.id, taken.typeId))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .orderBy(staffNo, id, leaveTypes.sort, leaveTypes.id, taken.pay);
  return mapPage(
    await readPage(rows, db.$count(taken), input),
    ({ person, type, pay, ...row }) => ({
      ...person,
      id: `${person.id}-${type.id}-${pay}`,
      deptName: row.deptName ?? '',
      typeName: nameIn(locale, type.name, type.nameEn),
      pay: PAY_NAMES[pay][locale],
      days: row.halves / 2,
    }),
  );
}

export const reportRoutes: Route[] = [
  handle(getAwayCalendar, async ({ db, user, input: { month } }) => {
    const isOfTeam = or(
      eq(users.id, user.id),
      eq(users.managerId, user.id),
      user.deptId === null ? undefined : eq(users.deptId, user.deptId),
    );
    const part = sql<
      Half | 'day'
    >`case count(*) when 2 then 'day' else min(${leaveSlots.half}) end`;
    const list = await db
      .select({ date: leaveSlots.day, name: users.name, part })
      .from(leaveSlots)
      .innerJoin(leaves, eq(leaves.id, leaveSlots.leaveId))
      .innerJoin(users, eq(users.id, leaves.userId))
      .where(and(isTakenIn(month), isOfTeam))
      .groupBy(leaveSlots.day, users.id)
      .orderBy(leaveSlots.day, users.id);
    const year = Number(month.slice(0, 4));
    if (await findMissingYear(db, year, year)) return { list };
    const workdays = await findWorkdays(db, ...endsOfMonth(month));
    // Leave that runs over a weekend would give its type away.
    return { workdays, list: list.filter(({ date }) => workdays.includes(date)) };
  }),

  handle(getLeaveReport, (caller) => readReport(caller, caller.input)),

  handle(exportLeaveReport, async (caller) => {
    const { month } = caller.input;
    const rows = await readReport(caller, { ...caller.input, page: 1, limit: MAX_EXPORT_ROWS });
    return spreadsheetResponse(caller, rows, {
      name: { zh: `请假月报 ${month}`, en: `Leave in ${month}` },
      columns: [
        { title: { zh: '工号', en: 'Staff number' }, width: 14, value: (row) => row.staffNo },
        { title: { zh: '姓名', en: 'Name' }, width: 16, value: (row) => row.name },
        { title: { zh: '部门', en: 'Department' }, width: 20, value: (row) => row.deptName },
        { title: { zh: '假别', en: 'Type' }, width: 20, value: (row) => row.typeName },
        { title: { zh: '计薪', en: 'Pay' }, width: 12, value: (row) => row.pay },
        { title: { zh: '天数', en: 'Days' }, width: 8, value: (row) => String(row.days) },
      ],
    });
  }),
];
