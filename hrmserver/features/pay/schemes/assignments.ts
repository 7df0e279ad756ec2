import { and, count, desc, eq, inArray, lte, not, or, sql, type SQL } from 'drizzle-orm';
import { leftBefore, staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { amongIds, insertMany } from '@/hrmserver/platform/database/bulk';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { departmentAndBelow } from '@/hrmserver/platform/directory/departments';
import { isFoundBy } from '@/hrmserver/platform/directory/people';
import { isOfPresentStaff, isPresentStaff } from '@/hrmserver/platform/directory/present-staff';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { groupBy } from '@/lib/common/group-by';
import { assignScheme, listSchemeUsers, unassignScheme } from '@/lib/contract/pay-schemes';
import { EDIT_SALARIES, LIST_SALARIES } from '@/lib/contract/pay-words';
import { auditView, payActions } from '../audit-actions';
import { changeFileOf, lockFiles } from '../people/policy';
import { assignments, RECORD, SCHEME, schemes } from '../tables';

const nextBegins = sql`(select min(later.from_date) from ${assignments} later
  where later.user_id = ${assignments.userId} and later.from_date > ${assignments.fromDate})`;

/** A later assignment has taken this one's place by that day. */
const isReplacedBy = (day: string): SQL => sql`exists (select from ${assignments} later
  where later.user_id = ${assignments.userId} and later.from_date > ${assignments.fromDate}
    and later.from_date <= ${day})`;

/** How many of the present staff are on each scheme today. */
export async function countPeople(
  db: Db,
  services: Pick<Services, 'clock'>,
): Promise<Map<number, number>> {
  const { userId, schemeId, fromDate } = assignments;
  const held = db
    .selectDistinctOn([userId], { userId, schemeId })
    .from(assignments)
    .where(lte(fromDate, services.clock.today()))
    .orderBy(desc(userId), desc(fromDate))
    .as('held');
  const counts = await db
    .select({ schemeId: held.schemeId, people: count() })
    .from(held)
    .where(isOfPresentStaff(services, held.userId))
    .groupBy(held.schemeId);
  return new Map(counts.map((row) => [row.schemeId, row.people]));
}

/** Each takes the place of one that begins on the same day. Call it under `lockFiles`. */
export async function storeAssignments(
  tx: Tx,
  rows: (typeof assignments.$inferInsert)[],
): Promise<void> {
  for (const [fromDate, some] of groupBy(rows, (row) => row.fromDate)) {
    const isOfThese = amongIds(
      assignments.userId,
      some.map(({ userId }) => userId),
    );
    await tx.delete(assignments).where(and(eq(assignments.fromDate, fromDate), isOfThese));
  }
  await insertMany(tx, assignments, rows);
}

export const assignmentRoutes = [
  handle(listSchemeUsers, async (caller) => {
    const { db, input, user, clock } = caller;
    const { name: schemeName } = await requireRow(db, schemes, SCHEME, input.schemeId);
    await auditView(caller, payActions.viewSalaries, schemeName);
    const lastDay = sql<string | null>`least(${nextBegins} - 1, ${staffRecords.leaveDate})::text`;
    const endings = [isReplacedBy(clock.today()), leftBefore(assignments.userId, clock.today())];
    // As a union, each ending is one join. Under an `or`, each would be asked row by row.
    const ended = endings.map((ending) => sql`select id from ${assignments} where ${ending}`);
    const inView =
      input.view === 'past'
        ? sql`${assignments.id} in (${sql.join(ended, sql` union all `)})`
        : and(...endings.map(not));
    const where = and(
      eq(assignments.schemeId, input.schemeId),
      peopleInScope(user, LIST_SALARIES),
      isFoundBy(input.keyword),
      inView,
    );
    const { id, userId, fromDate } = assignments;
    const person = { name: users.name, staffNo: users.staffNo, deptName: departments.name };
    const rows = db
      .select({ id, userId, fromDate, lastDay, ...person })
      .from(assignments)
      .innerJoin(users, eq(users.id, userId))
      .leftJoin(staffRecords, eq(staffRecords.userId, userId))
      .leftJoin(departments, eq(departments.id, users.deptId))
      .where(where)
      .orderBy(userId, fromDate);
    const total = db
      .select({ total: count() })
      .from(assignments)
      // PostgreSQL leaves out a left join that no condition uses.
      .leftJoin(users, eq(users.id, userId))
      .where(where)
      .then((found) => only(found).total);
    const page = mapPage(await readPage(rows, total, input), (row) => ({
      ...row,
      deptName: row.deptName ?? '',
      lastDay: row.lastDay ?? '',
    }));
    return { ...page, schemeName };
  }),

  handle(assignScheme, (caller) =>
    caller.db.transaction(async (tx) => {
      const { schemeId, userIds, deptIds, fromDate } = caller.input;
      await lockFiles(tx);
      const { name } = await lockRow(tx, schemes, SCHEME, { id: schemeId });
      const isInOne = deptIds.map((deptId) =>
        and(inArray(users.deptId, departmentAndBelow(deptId)), isPresentStaff(caller)),
      );
      const isChosen = or(amongIds(users.id, userIds), ...isInOne);
      const people = await tx
        .select({ userId: users.id, name: users.name })
        .from(users)
        .where(and(isChosen, peopleInScope(caller.user, EDIT_SALARIES)));
      const reached = new Set(people.map(({ userId }) => userId));
      if (!userIds.every((id) => reached.has(id)))
        throw badValue('userIds', {
          zh: '有人不存在，或不在您的数据范围内',
          en: 'Someone chosen does not exist, or is outside your data scope',
        });
      if (people.length === 0)
        throw badValue('userIds', {
          zh: '请选择员工，或有在职员工的部门',
          en: 'Choose people, or a department that has some',
        });
      await storeAssignments(
        tx,
        people.map(({ userId }) => ({ userId, schemeId, fromDate })),
      );
      const who =
        people.length > 10 ? `× ${people.length}` : people.map((one) => one.name).join(' ');
      await audit(tx, caller, payActions.assign, { target: `${name} ${fromDate} ${who}` });
      return { count: people.length };
    }),
  ),

  handle(unassignScheme, async (caller) => {
    const { id, userId } = await requireRow(caller.db, assignments, RECORD, caller.input.id);
    await changeFileOf(caller, userId, (tx) =>
      tx.delete(assignments).where(eq(assignments.id, id)),
    );
  }),
];
