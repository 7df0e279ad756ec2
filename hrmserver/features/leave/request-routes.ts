import { and, count, desc, eq, sql } from 'drizzle-orm';
import { findKindId } from '@/hrmserver/features/approvals/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { nameIn } from '@/hrmserver/platform/names';
import {
  cancelLeave,
  getLeaveForm,
  listLeaves,
  quoteLeave,
  requestLeave,
} from '@/lib/contract/leave';
import { MANAGE_LEAVE } from '@/lib/contract/leave-balances';
import { askForLeave, quote } from './ask';
import { LEAVE } from './built-in';
import { cancel } from './cancel';
import { STANDING } from './outcome';
import { leaves, leaveSlots, leaveTypes } from './tables';

export const requestRoutes: Route[] = [
  handle(getLeaveForm, async ({ db, user, input }) => {
    const isIt = and(eq(leaves.id, input.fromId ?? 0), eq(leaves.userId, user.id));
    const [from] = await db.select().from(leaves).where(isIt);
    return { kindId: await findKindId(db, LEAVE), from };
  }),

  handle(quoteLeave, (caller) => quote(caller, caller.input)),
  handle(requestLeave, async (caller) => ({ id: await askForLeave(caller, caller.input) })),
  handle(cancelLeave, (caller) => cancel(caller, caller.input)),

  handle(listLeaves, async ({ db, clock, user, locale, input }) => {
    const where = and(
      input.view === 'all' ? peopleInScope(user, MANAGE_LEAVE) : eq(leaves.userId, user.id),
      input.state && eq(leaves.state, input.state),
      contains(input.keyword, users.searchText),
    );
    const isPerson = eq(users.id, leaves.userId);
    const halves = sql<number>`(select count(*)::int from ${leaveSlots} slot
      where slot.leave_id = ${leaves.id} and slot.is_counted)`;
    const rows = db
      .select({ leave: leaves, type: leaveTypes, userName: users.name, halves })
      .from(leaves)
      .innerJoin(users, isPerson)
      .innerJoin(leaveTypes, eq(leaveTypes.id, leaves.typeId))
      .where(where)
      .orderBy(desc(leaves.firstDay), desc(leaves.id));
    const total = db
      .select({ total: count() })
      .from(leaves)
      .innerJoin(users, isPerson)
      .where(where)
      .then((counted) => only(counted).total);
    return mapPage(await readPage(rows, total, input), ({ leave, type, ...row }) => ({
      ...leave,
      userName: row.userName,
      typeName: nameIn(locale, type.name, type.nameEn),
      days: row.halves / 2,
      mayCancel:
        STANDING.includes(leave.state) &&
        (leave.userId !== user.id || leave.lastDay > clock.today()),
    }));
  }),
];
