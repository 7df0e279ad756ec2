import { and, desc, eq, inArray, not } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only, pageFrom } from '@/hrmserver/platform/database/queries';
import { isFoundBy } from '@/hrmserver/platform/directory/people';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, notFound, refused } from '@/hrmserver/platform/refusal';
import {
  cancelConversion,
  convertIntern,
  exportInterns,
  getIntern,
  listInterns,
  MANAGE_INTERNS,
  setPaidDays,
} from '@/lib/contract/interns';
import { entryActions } from '../audit-actions';
import { conversions, paidDays } from '../tables';
import { convert } from './convert';
import { internSheet } from './export';
import { findInternIds, findInterns } from './find';

const INTERN = { zh: '实习生', en: 'intern' };
const managers = alias(users, 'managers');

/** Resolves to their name. */
async function requireReached(db: Db, { user }: SignedIn, id: number): Promise<string> {
  const [person] = await db
    .select({ name: users.name })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .where(and(eq(users.id, id), peopleInScope(user, MANAGE_INTERNS)));
  if (!person) throw notFound(INTERN);
  if (id === user.id)
    throw refused({ zh: '不能为本人办理', en: "This can't be done for yourself" });
  return person.name;
}

export const internRoutes: Route[] = [
  handle(listInterns, async (caller) => {
    const { month, keyword, page, limit } = caller.input;
    const ids = await findInternIds(caller, month, isFoundBy(keyword));
    const isOnPage = inArray(users.id, ids.slice((page - 1) * limit, page * limit));
    return pageFrom(
      await findInterns(caller.db, caller, month, isOnPage),
      ids.length,
      caller.input,
    );
  }),

  handle(exportInterns, async (caller) => {
    const { month, keyword } = caller.input;
    return internSheet(
      caller,
      month,
      await findInterns(caller.db, caller, month, isFoundBy(keyword)),
    );
  }),

  handle(getIntern, async (caller) => {
    const { db, clock, input } = caller;
    await requireReached(db, caller, input.id);
    const { entityId, postId, rankId, workplace } = staffRecords;
    const job = only(
      await db
        .select({
          entityId,
          postId,
          rankId,
          workplace,
          deptId: users.deptId,
          managerId: users.managerId,
          managerName: managers.name,
        })
        .from(users)
        .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
        .leftJoin(managers, eq(managers.id, users.managerId))
        .where(eq(users.id, input.id)),
    );
    const changes = await db
      .select()
      .from(paidDays)
      .where(eq(paidDays.userId, input.id))
      .orderBy(desc(paidDays.id));
    return {
      job: { ...job, managerName: job.managerName ?? '' },
      changes: changes.map((change) => ({ ...change, date: clock.format(change.at) })),
    };
  }),

  handle(setPaidDays, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id: userId, month, days, reason } = caller.input;
      await requireReached(tx, caller, userId);
      await oneAtATime(tx, `paid-days:${userId}`);
      const [intern] = await findInterns(tx, caller, month, eq(users.id, userId));
      if (!intern?.actions.includes('editDays')) {
        throw badValue('month', {
          zh: '该月不在实习期内，或尚未开始',
          en: 'That month is outside the internship, or has not begun',
        });
      }
      if (days > intern.calendarDays) {
        throw badValue('days', {
          zh: `该月的实习期只有 ${intern.calendarDays} 天`,
          en: `The internship covers only ${intern.calendarDays} days of that month`,
        });
      }
      if (days === intern.paidDays) return;
      for (const isPaid of hooksOf(caller.modules, 'isMonthPaid')) {
        if (await isPaid(tx, userId, month))
          throw badValue('month', {
            zh: '该月工资已锁定；请薪酬同事在以后的批次中更正',
            en: "That month's pay is locked; ask payroll to correct it in a later run",
          });
      }
      if (!reason && (intern.paidDays !== null || days !== intern.workdays))
        throw badValue('reason', { zh: '请说明调整的原因', en: 'Say why the days are changed' });
      const by = caller.user.name;
      await tx.insert(paidDays).values({ userId, month, days, reason, by, at: caller.clock.now() });
      await audit(tx, caller, entryActions.paidDays, {
        target: `${intern.name} ${month}`,
        before: { days: String(intern.paidDays ?? '') },
        after: { days: String(days), reason },
      });
    }),
  ),

  handle(convertIntern, (caller) =>
    caller.db.transaction(async (tx) => {
      await requireReached(tx, caller, caller.input.id);
      return convert(tx, caller, caller.input.id, caller.input.terms);
    }),
  ),

  handle(cancelConversion, (caller) =>
    caller.db.transaction(async (tx) => {
      const target = await requireReached(tx, caller, caller.input.id);
      const [cancelled] = await tx
        .delete(conversions)
        .where(and(eq(conversions.userId, caller.input.id), not(conversions.isApplied)))
        .returning();
      if (!cancelled)
        throw refused({ zh: '没有待生效的转为员工', en: 'They have no conversion ahead' });
      await audit(tx, caller, entryActions.cancelConversion, {
        target,
        before: { startDate: cancelled.date },
      });
    }),
  ),
];
