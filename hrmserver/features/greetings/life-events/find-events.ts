import { and, count, desc, eq, getTableColumns, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { isCalled } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import {
  LIST_LIFE_EVENTS,
  type lifeEvent,
  type pageLifeEvents,
} from '@/lib/contract/greeting-plan';
import { isOnStaff } from '../../organisation/public';
import { findWilling } from '../find-days';
import { findLiveGreetings } from '../find-greetings';
import { isForEvent } from '../rules/occasions';
import { lifeEvents, type LifeEvent } from '../tables';

type State = z.output<typeof lifeEvent>['state'];

const isItsPerson = eq(users.id, lifeEvents.userId);

async function findStates(
  { db, clock }: SignedIn,
  events: LifeEvent[],
): Promise<(event: LifeEvent) => State> {
  const willing = await findWilling(
    db,
    inArray(
      users.id,
      events.map(({ userId }) => userId),
    ),
  );
  const greetings = await findLiveGreetings(db);
  const today = clock.today();
  return ({ userId, kind, greetDate, isGreeted }) => {
    if (isGreeted) return 'greeted';
    const person = willing.find((one) => one.id === userId);
    const at = greetDate === today ? clock.now() : clock.startOf(greetDate);
    if (!person || !isOnStaff(person, greetDate, at)) return 'leftOut';
    if (greetDate < today) return 'missed';
    return greetings.some((greeting) => isForEvent(greeting, kind)) ? 'waiting' : 'noGreeting';
  };
}

export async function findEvents(
  caller: SignedIn,
  query: z.output<typeof pageLifeEvents.request>,
): Promise<z.output<typeof pageLifeEvents.reply>> {
  const { db, user } = caller;
  const where = and(
    peopleInScope(user, LIST_LIFE_EVENTS),
    isCalled(query.keyword),
    query.kind && eq(lifeEvents.kind, query.kind),
  );
  const rows = db
    .select({ ...getTableColumns(lifeEvents), userName: users.name, deptName: departments.name })
    .from(lifeEvents)
    .innerJoin(users, isItsPerson)
    .leftJoin(departments, eq(departments.id, users.deptId))
    .where(where)
    .orderBy(desc(lifeEvents.greetDate), desc(lifeEvents.id));
  const total = db
    .select({ total: count() })
    .from(lifeEvents)
    .innerJoin(users, isItsPerson)
    .where(where)
    .then((counted) => only(counted).total);
  const page = await readPage(rows, total, query);
  const stateOf = await findStates(caller, page.list);
  return mapPage(page, (row) => ({ ...row, deptName: row.deptName ?? '', state: stateOf(row) }));
}
