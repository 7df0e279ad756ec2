import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import {
  dayOrTime,
  id,
  integer,
  line,
  pageCounts,
  paging,
  sortOrder,
  time,
  type Page,
} from './fields';

export const logFilters = z.object({
  userId: id.optional(),
  /** Part of the person's name, of the IP address, or of what the record is about. */
  keyword: line(100).optional(),
  startDate: dayOrTime.optional(),
  endDate: dayOrTime.optional(),
  /** By time. */
  order: sortOrder.default('desc'),
});

/** The `countAhead` of the logs' screens. */
export const LOG_COUNT_AHEAD = 2000;

const logPaging = {
  ...paging,
  /** Counting a long log is slow. With this, counting stops that many rows past the page. */
  countAhead: integer(1, 1_000_000).optional(),
};

export interface LogPage<Row> extends Page<Row> {
  /** Counting stopped before the end, so there are more than `total`. */
  isCountCut: boolean;
}

function logPageOf<Row extends z.ZodType>(
  row: Row,
): z.ZodType<LogPage<z.output<Row>>, LogPage<z.input<Row>>> {
  return z.object({ list: z.array(row), ...pageCounts, isCountCut: z.boolean() });
}

/** A busy company's access log outgrows the range of other ids. */
const recordId = z.union([z.number(), z.string()]);

/** What a record of every log has. */
export const logRecord = z.object({
  id: recordId,
  time,
  /** Empty when nobody was signed in. */
  userName: z.string(),
  loginName: z.string(),
  deptName: z.string(),
  address: z.string(),
});

export const auditEntry = logRecord.extend({
  action: z.string(),
  /** The action in the language of the request. */
  actionLabel: z.string(),
  /** What it was done to, by name. */
  target: z.string(),
  device: z.string(),
  /** `field` is worded in the language of the request. */
  changes: z.array(z.object({ field: z.string(), before: z.string(), after: z.string() })),
});

/** Sign-ins have a log of their own, and are listed here only when `action` names one. */
export const auditFilters = logFilters.extend({ action: line(100).optional() });

export const listAuditEntries = call('GET /sysAuditLog/page', {
  summary: "What the people in the reader's data scope have changed",
  access: permission('system:audit:list'),
  request: auditFilters.extend(logPaging),
  reply: logPageOf(auditEntry),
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

export const signInOutcome = z.enum(['signedIn', 'failed', 'signedOut']);
const signInRecord = logRecord.extend({ outcome: signInOutcome, device: z.string() });
export const signInFilters = logFilters.extend({ outcome: signInOutcome.optional() });

export const listSignIns = call('GET /sysLoginLog/page', {
  summary: "Sign-ins, failed ones and sign-outs of the people in the reader's data scope",
  access: permission('system:loginLog:list'),
  request: signInFilters.extend(logPaging),
  reply: logPageOf(signInRecord),
  bundledOnly: true,
});

export const exportSignIns = call('POST /sysLoginLog/export', {
  summary: 'The sign-in log as a spreadsheet',
  access: permission('system:loginLog:export'),
  request: signInFilters,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const visitRecord = logRecord.extend({
  sysName: z.string(),
  menuName: z.string(),
  note: z.string(),
  clickUrl: z.string(),
  sourceUrl: z.string(),
});

export const listVisits = call('GET /sysOperLog/page', {
  summary: "The screens that the people in the reader's data scope have opened",
  access: permission('system:operLog:list'),
  request: logFilters.extend(logPaging),
  reply: logPageOf(visitRecord),
  bundledOnly: true,
});

export const exportVisits = call('POST /sysOperLog/export', {
  summary: 'The access log as a spreadsheet',
  access: permission('system:operLog:export'),
  request: logFilters,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

/** Clicks on other systems are kept as long as the access log. */
const logName = z.enum(['signIn', 'access', 'audit']);
export type LogName = z.output<typeof logName>;

/** The least is the longest run of six months, for which the Cybersecurity Law has logs kept. */
export const RETENTION_DAYS = { least: 184, most: 3660 };

export const getLogRetention = call('GET /sysLog/retention', {
  summary: 'For how many days each log is kept',
  access: signedIn,
  reply: z.object({ signIn: z.number(), access: z.number(), audit: z.number() }),
  bundledOnly: true,
});

export const setLogRetention = call('PUT /sysLog/retention', {
  summary: 'Set for how many days one log is kept',
  access: permission('system:log:retention'),
  request: z.object({ log: logName, days: integer(RETENTION_DAYS.least, RETENTION_DAYS.most) }),
  reply: nothing,
  bundledOnly: true,
});
