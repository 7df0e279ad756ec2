import { and, count, desc, eq } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import {
  getOwnOptOut,
  LIST_OPT_OUTS,
  pageOptOuts,
  setOwnOptOut,
} from '@/lib/contract/greeting-plan';
import { greetingOptOuts as optOuts } from './tables';

const isItsPerson = eq(users.id, optOuts.userId);

export const optOutRoutes: Route[] = [
  handle(getOwnOptOut, async ({ db, user }) => ({
    isOptedOut: (await db.$count(optOuts, eq(optOuts.userId, user.id))) > 0,
  })),

  handle(setOwnOptOut, async ({ db, clock, user, input }) => {
    if (input.isOptedOut) {
      await db
        .insert(optOuts)
        .values({ userId: user.id, createdAt: clock.now() })
        .onConflictDoNothing();
    } else {
      await db.delete(optOuts).where(eq(optOuts.userId, user.id));
    }
  }),

  handle(pageOptOuts, async ({ db, clock, user, input }) => {
    const where = and(peopleInScope(user, LIST_OPT_OUTS), isCalled(input.keyword));
    const rows = db
      .select({ id: users.id, name: users.name, deptName: departments.name, at: optOuts.createdAt })
      .from(optOuts)
      .innerJoin(users, isItsPerson)
      .leftJoin(departments, eq(departments.id, users.deptId))
      .where(where)
      .orderBy(desc(optOuts.createdAt), users.id);
    const total = db
      .select({ total: count() })
      .from(optOuts)
      .innerJoin(users, isItsPerson)
      .where(where)
      .then((counted) => only(counted).total);
    return mapPage(await readPage(rows, total, input), (row) => ({
      ...row,
      deptName: row.deptName ?? '',
      createTime: clock.format(row.at),
    }));
  }),
];
