import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import { dayOrTime, id, line, pageOf, paging, sortOrder, time } from './fields';

export const recordVisit = call('POST /sysOperLog', {
  summary: 'Record a visit to a screen',
  access: signedIn,
  request: z.object({
    /** For an existing server. The bundled one records the session's own user. */
    loginName: line(64).optional(),
    menuId: z.union([z.number(), line(64)]).optional(),
    menuName: line(200).default(''),
    sysName: line(100).default(''),
    note: line(500).default(''),
    clickUrl: line(8000).default(''),
    sourceUrl: line(8000).default(''),
  }),
  reply: nothing,
});

export const auditEntry = z.object({
  id,
  time,
  /** Empty when nobody was signed in. */
  userName: z.string(),
  action: z.string(),
  /** The action in the language of the request. */
  actionLabel: z.string(),
  /** What it was done to, by name. */
  target: z.string(),
  address: z.string(),
  /** `field` is worded in the language of the request. */
  changes: z.array(z.object({ field: z.string(), before: z.string(), after: z.string() })),
});

export const auditFilters = z.object({
  userId: id.optional(),
  action: line(100).optional(),
  /** Part of the target's name. */
  keyword: line(100).optional(),
  startDate: dayOrTime.optional(),
  endDate: dayOrTime.optional(),
  /** By time. */
  order: sortOrder.default('desc'),
});

export const listAuditEntries = call('GET /sysAuditLog/page', {
  summary: 'The audit log',
  access: permission('system:audit:list'),
  request: auditFilters.extend(paging),
  reply: pageOf(auditEntry),
  bundledOnly: true,
});

export const listAuditActions = call('GET /sysAuditLog/actions', {
  summary: 'The kinds of audit entry, for a filter',
  access: permission('system:audit:list'),
  reply: z.object({ list: z.array(z.object({ value: z.string(), label: z.string() })) }),
  bundledOnly: true,
});

export const exportAuditEntries = call('POST /sysAuditLog/export', {
  summary: 'The audit log as a spreadsheet',
  access: permission('system:audit:export'),
  request: auditFilters,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});
