import { and, count, countDistinct, desc, eq, max, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import {
  matchesFilters,
  readLog,
  type Log,
  type LogFilters,
  type LogRow,
} from '@/hrmserver/platform/audit/read-log';
import {
  contains,
  mapPage,
  readPage,
  type PageRequest,
} from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Page } from '@/lib/contract/fields';
import { CLICKS_PERMISSION, type clickCount, type clickGrouping } from '@/lib/contract/menu-clicks';
import { menuClicks } from './tables';

export type Click = LogRow<typeof menuClicks>;
export type ClickCount = z.output<typeof clickCount>;
export type Grouping = z.output<typeof clickGrouping>;

function matching(caller: SignedIn, filters: LogFilters): SQL | undefined {
  const { user } = caller;
  const isAbout = contains(filters.keyword, menuClicks.sysName, menuClicks.menuName);
  return and(
    or(eq(menuClicks.userId, user.id), peopleInScope(user, CLICKS_PERMISSION)),
    matchesFilters(caller, menuClicks, filters, isAbout),
  );
}

export function findClicks(caller: SignedIn, filters: LogFilters, where?: SQL): Log<Click> {
  return readLog(caller, menuClicks, and(matching(caller, filters), where), filters.order);
}

export async function findCounts(
  caller: SignedIn,
  query: LogFilters & PageRequest & { groupBy: Grouping },
): Promise<Page<ClickCount>> {
  const { db, clock } = caller;
  const { groupBy } = query;
  const when = (isGrouped: boolean, value: SQL): SQL<string> =>
    isGrouped ? sql<string>`${value}` : sql<string>`''::text`;
  const day = sql`to_char(${menuClicks.at} at time zone ${clock.timeZone}, 'YYYY-MM-DD')`;
  const clicks = db
    .select({
      sysName: when(['menu', 'system'].includes(groupBy), sql`${menuClicks.sysName}`).as('system'),
      menuName: when(groupBy === 'menu', sql`${menuClicks.menuName}`).as('entry'),
      userName: when(groupBy === 'user', sql`${users.name}`).as('person'),
      // Two people may share a name.
      login: when(groupBy === 'user', sql`${users.loginName}`).as('login'),
      day: when(groupBy === 'day', day).as('click_day'),
      userId: menuClicks.userId,
      at: menuClicks.at,
    })
    .from(menuClicks)
    .innerJoin(users, eq(users.id, menuClicks.userId))
    .where(matching(caller, query))
    .as('clicks');

  const keys = [clicks.sysName, clicks.menuName, clicks.userName, clicks.login, clicks.day];
  const groups = db
    .select({ day: clicks.day })
    .from(clicks)
    .groupBy(() => keys);
  const rows = db
    .select({
      sysName: clicks.sysName,
      menuName: clicks.menuName,
      userName: clicks.userName,
      day: clicks.day,
      count: count(),
      userCount: countDistinct(clicks.userId),
      lastAt: max(clicks.at),
    })
    .from(clicks)
    .groupBy(() => keys)
    .orderBy(() => [desc(clicks.day), desc(count()), ...keys]);
  const page = await readPage(rows, db.$count(groups.as('counted')), query);
  return mapPage(page, (row) => ({ ...row, lastTime: clock.format(row.lastAt) ?? '' }));
}
