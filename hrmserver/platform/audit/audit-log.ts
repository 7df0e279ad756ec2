import { and, eq, not, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import {
  exportAuditEntries,
  listAuditActions,
  listAuditEntries,
  type auditEntry,
  type auditFilters,
} from '@/lib/contract/logs';
import { peopleInScope } from '../access/data-scope';
import { contains } from '../database/queries';
import { handle, type Route, type SignedIn } from '../http/route';
import type { AuditAction } from './audit';
import { exportLog } from './export-log';
import { matchesFilters, readLog, type Log, type LogRow } from './read-log';
import { isSignIn, SIGN_IN_ACTIONS } from './sign-in-log';
import { auditEntries } from './tables';

type Row = LogRow<typeof auditEntries>;
type Entry = z.output<typeof auditEntry>;

export const AUDIT_LOG: Text = { zh: '审计日志', en: 'Audit log' };

function knownActions({ modules }: SignedIn): AuditAction[] {
  return modules.flatMap((module) => module.auditActions ?? []);
}

function mentions(keyword: string | undefined): SQL | undefined {
  if (!keyword) return undefined;
  const isInValue = contains(keyword, sql`change ->> 'before'`, sql`change ->> 'after'`);
  return or(
    contains(keyword, auditEntries.target, auditEntries.userName),
    sql`exists (select from jsonb_array_elements(${auditEntries.changes}) change where ${isInValue})`,
  );
}

function entries(
  caller: SignedIn,
  permission: string,
  filters: z.output<typeof auditFilters>,
): Log<Row> {
  const where = and(
    filters.action ? eq(auditEntries.action, filters.action) : not(isSignIn),
    peopleInScope(caller.user, permission),
    matchesFilters(caller, auditEntries, filters, mentions(filters.keyword)),
  );
  return readLog(caller, auditEntries, where, filters.order);
}

/** Words an entry in the reader's language. */
function worder(caller: SignedIn): (row: Row) => Entry {
  const actions = new Map(knownActions(caller).map((action) => [action.name, action]));
  return (row) => {
    const action = actions.get(row.action);
    return {
      ...row,
      actionLabel: action?.label[caller.locale] ?? row.action,
      changes: row.changes.map((change) => ({
        ...change,
        field: action?.fields?.[change.field]?.[caller.locale] ?? change.field,
      })),
    };
  };
}

function describeChanges({ changes }: Entry): string {
  return changes.map(({ field, before, after }) => `${field}: ${before} → ${after}`).join('\n');
}

export const auditLogRoutes: Route[] = [
  handle(listAuditEntries, async (caller) => {
    const page = await entries(caller, 'system:audit:list', caller.input).page(caller.input);
    return { ...page, list: page.list.map(worder(caller)) };
  }),

  handle(listAuditActions, async (caller) => ({
    list: knownActions(caller)
      .filter(({ name }) => !SIGN_IN_ACTIONS.includes(name))
      .map(({ name, label }) => ({ value: name, label: label[caller.locale] })),
  })),

  handle(exportAuditEntries, (caller) => {
    const word = worder(caller);
    return exportLog(caller, entries(caller, 'system:audit:export', caller.input), {
      name: AUDIT_LOG,
      columns: [
        { title: { zh: '操作', en: 'Action' }, width: 24, value: (row) => word(row).actionLabel },
        { title: { zh: '对象', en: 'Target' }, width: 28, value: (row) => row.target },
        {
          title: { zh: '变更', en: 'Changes' },
          width: 60,
          value: (row) => describeChanges(word(row)),
        },
      ],
    });
  }),
];
