import { and, desc, eq } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import { exportVisits, listVisits } from '@/lib/contract/logs';
import { recordVisit } from '@/lib/contract/visits';
import { peopleInScope } from '../access/data-scope';
import { contains } from '../database/queries';
import { hooksOf } from '../hooks';
import { handle, type Route, type SignedIn } from '../http/route';
import { exportLog, type LogColumn } from './export-log';
import { matchesFilters, readLog, type Log, type LogFilters, type LogRow } from './read-log';
import { visits } from './tables';

export const ACCESS_LOG: Text = { zh: '访问日志', en: 'Access log' };

export const VISIT_COLUMNS: LogColumn<Record<'menuName' | 'clickUrl' | 'sourceUrl', string>>[] = [
  { title: { zh: '菜单', en: 'Menu entry' }, width: 22, value: (row) => row.menuName },
  { title: { zh: '访问地址', en: 'Page' }, width: 50, value: (row) => row.clickUrl },
  { title: { zh: '来源页面', en: 'Came from' }, width: 50, value: (row) => row.sourceUrl },
];

function visitsOf(
  caller: SignedIn,
  permission: string,
  filters: LogFilters,
): Log<LogRow<typeof visits>> {
  const isAbout = contains(filters.keyword, visits.menuName, visits.clickUrl);
  const where = and(
    peopleInScope(caller.user, permission),
    matchesFilters(caller, visits, filters, isAbout),
  );
  return readLog(caller, visits, where, filters.order);
}

/** Stands in for a source that is not logged, where a blank would show that there had been one. */
async function lastLoggedUrl(db: SignedIn['db'], user: SignedIn['user']): Promise<string> {
  const [last] = await db
    .select({ url: visits.clickUrl })
    .from(visits)
    .where(and(eq(visits.userId, user.id), eq(visits.sessionId, user.sessionId)))
    .orderBy(desc(visits.at), desc(visits.id))
    .limit(1);
  return last?.url ?? '';
}

export const accessLogRoutes: Route[] = [
  handle(recordVisit, async ({ db, clock, user, address, modules, input }) => {
    const isUnlogged = (url: string): boolean =>
      hooksOf(modules, 'unloggedPath').some((path) => url.includes(path));
    if (isUnlogged(input.clickUrl)) return;
    await db.insert(visits).values({
      ...input,
      sourceUrl: isUnlogged(input.sourceUrl) ? await lastLoggedUrl(db, user) : input.sourceUrl,
      at: clock.now(),
      userId: user.id,
      sessionId: user.sessionId,
      address,
      menuId: String(input.menuId ?? ''),
    });
  }),

  handle(listVisits, (caller) =>
    visitsOf(caller, 'system:operLog:list', caller.input).page(caller.input),
  ),

  handle(exportVisits, (caller) =>
    exportLog<LogRow<typeof visits>>(
      caller,
      visitsOf(caller, 'system:operLog:export', caller.input),
      { name: ACCESS_LOG, columns: VISIT_COLUMNS },
    ),
  ),
];
