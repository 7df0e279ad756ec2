import { and, eq, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import {
  exportAuditEntries,
  listAuditActions,
  listAuditEntries,
  recordVisit,
  type auditEntry,
  type auditFilters,
} from '@/lib/contract/logs';
import type { Page } from '@/lib/contract/fields';
import {
  contains,
  mapPage,
  ordered,
  readPage,
  within,
  type PageRequest,
} from '../database/queries';
import { handle, type SignedIn } from '../http/route';
import { MAX_EXPORT_ROWS, spreadsheetResponse } from '../http/spreadsheet';
import type { Module } from '../module';
import { audit, type AuditAction } from './audit';
import { auditEntries, visits } from './tables';

type Filters = z.output<typeof auditFilters>;
type Entry = z.output<typeof auditEntry>;

const exportedAction: AuditAction = {
  name: 'audit.export',
  label: { zh: '导出审计日志', en: 'Exported the audit log' },
};

function knownActions({ modules }: SignedIn): AuditAction[] {
  return modules.flatMap((module) => module.auditActions ?? []);
}

function matching({ clock }: SignedIn, filters: Filters): SQL | undefined {
  return and(
    filters.userId ? eq(auditEntries.userId, filters.userId) : undefined,
    filters.action ? eq(auditEntries.action, filters.action) : undefined,
    contains(filters.keyword, auditEntries.target),
    within(auditEntries.at, filters, clock),
  );
}

async function findEntries(caller: SignedIn, query: Filters & PageRequest): Promise<Page<Entry>> {
  const { db, clock, locale } = caller;
  const where = matching(caller, query);
  const rows = db
    .select()
    .from(auditEntries)
    .where(where)
    .orderBy(...ordered(query.order, auditEntries.at, auditEntries.id));
  const actions = new Map(knownActions(caller).map((action) => [action.name, action]));
  return mapPage(await readPage(rows, db.$count(auditEntries, where), query), (row) => {
    const action = actions.get(row.action);
    return {
      ...row,
      time: clock.format(row.at),
      actionLabel: action?.label[locale] ?? row.action,
      changes: row.changes.map((change) => ({
        ...change,
        field: action?.fields?.[change.field]?.[locale] ?? change.field,
      })),
    };
  });
}

function describeChanges(entry: Entry): string {
  return entry.changes
    .map(({ field, before, after }) => `${field}: ${before} → ${after}`)
    .join('\n');
}

export const auditModule: Module = {
  auditActions: [exportedAction],
  menus: [
    {
      key: 'system.audit',
      parent: 'system',
      title: { zh: '审计日志', en: 'Audit log' },
      path: 'audit',
      component: 'system/audit',
      icon: 'log',
      sort: 90,
      permission: 'system:audit:list',
      buttons: [{ permission: 'system:audit:export', title: { zh: '导出', en: 'Export' } }],
    },
  ],
  routes: [
    handle(recordVisit, async ({ db, clock, user, address, input }) => {
      await db.insert(visits).values({
        ...input,
        at: clock.now(),
        userId: user.id,
        sessionId: user.sessionId,
        address,
        menuId: String(input.menuId ?? ''),
      });
    }),

    handle(listAuditEntries, (caller) => findEntries(caller, caller.input)),

    handle(listAuditActions, async (caller) => ({
      list: knownActions(caller).map(({ name, label }) => ({
        value: name,
        label: label[caller.locale],
      })),
    })),

    handle(exportAuditEntries, async (caller) => {
      const page = await findEntries(caller, { ...caller.input, page: 1, limit: MAX_EXPORT_ROWS });
      const response = await spreadsheetResponse(caller, page, {
        name: { zh: '审计日志', en: 'Audit log' },
        columns: [
          { title: { zh: '时间', en: 'Time' }, width: 20, value: (entry) => entry.time },
          { title: { zh: '操作人', en: 'Person' }, width: 14, value: (entry) => entry.userName },
          { title: { zh: '操作', en: 'Action' }, width: 24, value: (entry) => entry.actionLabel },
          { title: { zh: '对象', en: 'Target' }, width: 28, value: (entry) => entry.target },
          { title: { zh: '变更', en: 'Changes' }, width: 60, value: describeChanges },
          { title: { zh: '来源地址', en: 'Address' }, width: 18, value: (entry) => entry.address },
        ],
      });
      await audit(caller.db, caller, exportedAction, { target: '' });
      return response;
    }),
  ],
};
