import { and, eq, inArray, isNotNull, isNull, sql } from 'drizzle-orm';
import type * as z from 'zod';
import {
  departmentsInScope,
  peopleInScope,
  reachesEveryone,
} from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { departmentAndBelow, findDepartments } from '@/hrmserver/platform/directory/departments';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import { groupBy } from '@/lib/common/group-by';
import { monthAfter } from '@/lib/common/months';
import {
  exportHeadcountReport,
  getHeadcountReport,
  HEADCOUNT_LABELS,
  MAX_REPORT_MONTHS,
  REPORT_PERMISSION,
} from '@/lib/contract/staff-reports';
import { pastEmployments, staffEvents, staffRecords } from '../tables';
import { countHeads, movementsOf, type Headcount, type Movement, type Spell } from './headcount';

type Query = z.output<typeof getHeadcountReport.request>;

interface Place {
  deptId: number | null;
  deptName: string;
  /** Those into it and out of it. */
  movements: Movement[];
}

function monthsOf({ clock }: SignedIn, query: Query): { from: string; to: string; each: string[] } {
  const thisMonth = clock.today().slice(0, 7);
  const to = query.to && query.to < thisMonth ? query.to : thisMonth;
  const { from = monthAfter(to, -11) } = query;
  if (from > to || from <= monthAfter(to, -MAX_REPORT_MONTHS)) {
    throw badValue('from', {
      zh: `起始月份不能晚于结束月份或本月，且最多统计 ${MAX_REPORT_MONTHS} 个月`,
      en: `The first month can't be after the last or this one, and a report spans ${MAX_REPORT_MONTHS} months at most`,
    });
  }
  const each = Array.from({ length: MAX_REPORT_MONTHS }, (_, steps) => monthAfter(from, steps));
  return { from, to, each: each.filter((month) => month <= to) };
}

async function findMovements(db: Db, today: string): Promise<Movement[]> {
  const spellsIn = (
    table: typeof staffRecords | typeof pastEmployments,
  ): PromiseLike<(Omit<Spell, 'moves'> & { userId: number })[]> =>
    db
      .select({
        userId: users.id,
        deptId: users.deptId,
        hireDate: sql<string>`${table.hireDate}::text`,
        leaveDate: table.leaveDate,
      })
      .from(table)
      .innerJoin(users, eq(users.id, table.userId))
      .where(isNotNull(table.hireDate));
  const { userId, date, leftDeptId, id } = staffEvents;
  const moves = await db
    .select({ userId, date, leftDeptId })
    .from(staffEvents)
    .where(isNotNull(leftDeptId))
    .orderBy(date, id);
  const movesOf = groupBy(moves, (move) => move.userId);
  return [...(await spellsIn(staffRecords)), ...(await spellsIn(pastEmployments))]
    .flatMap((spell) => movementsOf({ ...spell, moves: movesOf.get(spell.userId) ?? [] }))
    .filter((movement) => movement.date <= today);
}

/** The departments asked for that the reader's scope reaches, in the order of the tree. */
async function findPlaces(
  { db, user, locale }: SignedIn,
  { deptId }: Query,
  movements: Movement[],
): Promise<Place[]> {
  const isAsked = deptId ? inArray(departments.id, departmentAndBelow(deptId)) : undefined;
  const reached = await db
    .select({ id: departments.id })
    .from(departments)
    .where(and(isAsked, departmentsInScope(user, REPORT_PERMISSION)));
  const ids = new Set(reached.map(({ id }) => id));
  const places: Omit<Place, 'movements'>[] = (await findDepartments(db))
    .filter(({ id }) => ids.has(id))
    .map(({ id, name }) => ({ deptId: id, deptName: name }));
  if (!deptId && reachesEveryone(user, REPORT_PERMISSION)) {
    places.push({ deptId: null, deptName: { zh: '未分配部门', en: 'No department' }[locale] });
  }
  const into = groupBy(movements, ({ to }) => to);
  const outOf = groupBy(
    movements.filter(({ from, to }) => from !== to),
    ({ from }) => from,
  );
  return places.map((place) => ({
    ...place,
    movements: [...(into.get(place.deptId) ?? []), ...(outOf.get(place.deptId) ?? [])],
  }));
}

function figuresOf(
  { deptId, deptName, movements }: Place,
  months: { from: string; to: string },
): Headcount & Omit<Place, 'movements'> {
  return { deptId, deptName, ...countHeads(movements, months, (id) => id === deptId) };
}

const hasFigures = ({ opening, joined, movedIn }: Headcount): boolean =>
  opening + joined + movedIn > 0;

export const reportRoutes: Route[] = [
  handle(getHeadcountReport, async (caller) => {
    const { db, user, clock, input } = caller;
    const months = monthsOf(caller, input);
    const movements = await findMovements(db, clock.today());
    const places = await findPlaces(caller, input, movements);
    const ids = new Set(places.map(({ deptId }) => deptId));
    const inAll = (period: { from: string; to: string }): Headcount =>
      countHeads(movements, period, (id) => ids.has(id));
    const undated = await db
      .select({ count: sql<number>`count(*)::int` })
      .from(users)
      .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
      .where(
        and(
          eq(users.status, 'active'),
          isNull(staffRecords.hireDate),
          peopleInScope(user, REPORT_PERMISSION),
          input.deptId ? inArray(users.deptId, departmentAndBelow(input.deptId)) : undefined,
        ),
      );
    return {
      ...months,
      total: inAll(months),
      months: months.each.map((month) => ({ month, ...inAll({ from: month, to: month }) })),
      departments: places.map((place) => figuresOf(place, months)).filter(hasFigures),
      withoutHireDate: only(undated).count,
    };
  }),

  handle(exportHeadcountReport, async (caller) => {
    const { each } = monthsOf(caller, caller.input);
    const places = await findPlaces(
      caller,
      caller.input,
      await findMovements(caller.db, caller.clock.today()),
    );
    const list = each
      .flatMap((month) =>
        places.map((place) => ({ month, ...figuresOf(place, { from: month, to: month }) })),
      )
      .filter(hasFigures);
    type Row = (typeof list)[number];
    const figures = Object.entries(HEADCOUNT_LABELS).map(([name, title]) => ({
      title,
      width: 12,
      value: (row: Row) => String(row[name as keyof Headcount]),
    }));
    const page = { list, total: list.length, page: 1, pages: 1, limit: list.length };
    return spreadsheetResponse(caller, page, {
      name: { zh: '人员报表', en: 'Headcount' },
      columns: [
        { title: { zh: '月份', en: 'Month' }, width: 10, value: (row) => row.month },
        { title: { zh: '部门', en: 'Department' }, width: 24, value: (row) => row.deptName },
        ...figures,
      ],
    });
  }),
];
