import { setImmediate as yieldToCalls } from 'node:timers/promises';
import { and, inArray, lt, not, type SQL } from 'drizzle-orm';
import type { Text } from '@/lib/common/locale';
import { getLogRetention, setLogRetention, type LogName } from '@/lib/contract/logs';
import { reachesEveryone } from '../access/data-scope';
import { DAY } from '../clock';
import type { Db } from '../database/database';
import { readFact, writeFact } from '../database/installation';
import { oneAtATime } from '../database/one-at-a-time';
import { handle, type Route } from '../http/route';
import type { Job } from '../jobs';
import { forbidden } from '../refusal';
import type { Services } from '../services';
import { ACCESS_LOG } from './access-log';
import { audit, type AuditAction } from './audit';
import { AUDIT_LOG } from './audit-log';
import type { LogTable } from './read-log';
import { isSignIn, SIGN_IN_LOG } from './sign-in-log';
import { auditEntries, visits } from './tables';

const LOGS: Record<LogName, { name: Text; defaultDays: number }> = {
  signIn: { name: SIGN_IN_LOG, defaultDays: 366 },
  access: { name: ACCESS_LOG, defaultDays: 184 },
  audit: { name: AUDIT_LOG, defaultDays: 1830 },
};

/** Small enough that the embedded database's one connection is soon free again. */
const ROWS_PER_DELETE = 2000;

export const retentionChangedAction: AuditAction = {
  name: 'audit.retention',
  label: { zh: '修改日志保留期限', en: "Changed a log's retention" },
  fields: { days: { zh: '保留天数', en: 'Days kept' } },
};

const factOf = (log: LogName): string => `log-retention:${log}`;

async function daysKept(db: Db, log: LogName): Promise<number> {
  return Number((await readFact(db, factOf(log))) ?? LOGS[log].defaultDays);
}

/** Deletes, in batches, the rows of a table that are older than this log's retention. */
export async function clearExpired(
  { db, clock, stopping }: Services,
  log: LogName,
  table: LogTable,
  where?: SQL,
): Promise<void> {
  const isExpired = and(lt(table.at, clock.after(-(await daysKept(db, log)) * DAY)), where);
  const batch = db.select({ id: table.id }).from(table).where(isExpired).limit(ROWS_PER_DELETE);
  while (!stopping.aborted) {
    const gone = await db.delete(table).where(inArray(table.id, batch)).returning({ id: table.id });
    if (gone.length < ROWS_PER_DELETE) return;
    await yieldToCalls();
  }
}

export const clearOldLogs: Job = {
  name: 'clear-old-logs',
  title: { zh: '清理过期日志', en: 'Clear old logs' },
  cron: '20 2 * * *',
  async run(services) {
    await clearExpired(services, 'access', visits);
    await clearExpired(services, 'signIn', auditEntries, isSignIn);
    await clearExpired(services, 'audit', auditEntries, not(isSignIn));
  },
};

export const retentionRoutes: Route[] = [
  handle(getLogRetention, async ({ db }) => ({
    signIn: await daysKept(db, 'signIn'),
    access: await daysKept(db, 'access'),
    audit: await daysKept(db, 'audit'),
  })),

  handle(setLogRetention, (caller) => {
    if (!reachesEveryone(caller.user, 'system:log:retention')) {
      throw forbidden({
        zh: '保留期限对所有人生效，需要“全部”数据范围',
        en: "Retention applies to everyone's records, so it needs the data scope of everyone",
      });
    }
    const { log, days } = caller.input;
    return caller.db.transaction(async (tx) => {
      await oneAtATime(tx, factOf(log));
      const before = await daysKept(tx, log);
      if (before === days) return;
      await writeFact(tx, factOf(log), String(days));
      await audit(tx, caller, retentionChangedAction, {
        target: LOGS[log].name.zh,
        before: { days: String(before) },
        after: { days: String(days) },
      });
    });
  }),
];
