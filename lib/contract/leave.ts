import * as z from 'zod';
import { submission, VALUE_LIMITS } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import { day, id, line, month, pageOf, paging } from './fields';

export const REPORT_LEAVE = 'leave:report:view';

export const HALVES = ['am', 'pm'] as const;
export type Half = (typeof HALVES)[number];
const half = z.enum(HALVES);

export const LEAVE_STATES = ['pending', 'approved', 'refused', 'shortened', 'cancelled'] as const;
export type LeaveState = (typeof LEAVE_STATES)[number];

/** Both ends count. */
const period = z.object({
  firstDay: day,
  firstHalf: half.default('am'),
  lastDay: day,
  lastHalf: half.default('pm'),
});
export type Period = z.output<typeof period>;
const storedPeriod = period.extend({ firstHalf: half, lastHalf: half });

export const leaveAsked = period.extend({
  typeId: id,
  /** For HR, to file for someone else. */
  userId: id.nullish(),
});

export const leaveForm = leaveAsked.extend({
  reason: line(1000).default(''),
  files: z
    .array(z.object({ url: line(2000) }))
    .max(VALUE_LIMITS.files)
    .default([]),
});

const FOR_WHOM = policy('for themselves, or one of HR whose scope has the person');

export const getLeaveForm = call('GET /leave/form', {
  summary: 'The kind of request that leave is; with `fromId`, what the caller asked then',
  access: signedIn,
  request: z.object({ fromId: id.optional() }),
  reply: z.object({ kindId: id, from: storedPeriod.extend({ typeId: id }).optional() }),
  bundledOnly: true,
});

export const quoteLeave = call('POST /leave/quote', {
  summary: 'What a period would cost, and what would stop it. `id` is that of a returned request',
  access: FOR_WHOM,
  request: leaveAsked.extend({ id: id.optional() }),
  reply: z.object({
    days: z.number(),
    /** What can be used on those dates, for a type with a balance. */
    available: z.number().optional(),
    fault: z.string().optional(),
    /** What its approvers would see, for `POST /approval/preview`. */
    values: z.record(z.string(), z.string()),
  }),
  bundledOnly: true,
});

export const requestLeave = call('POST /leave/submit', {
  summary: 'Ask for leave, which holds its days until it is decided',
  access: FOR_WHOM,
  request: submission.extend(leaveForm.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const listLeaves = call('GET /leave/page', {
  summary: "The caller's leave; with `view=all`, for HR, that of the people in their scope",
  access: signedIn,
  request: z.object({
    view: z.enum(['mine', 'all']).default('mine'),
    keyword: line(100).optional(),
    state: z.enum(LEAVE_STATES).optional(),
    ...paging,
  }),
  reply: pageOf(
    storedPeriod.extend({
      /** Its request's. */
      id,
      userName: z.string(),
      typeName: z.string(),
      /** As it stands, after cancelling and changes to the calendar. */
      days: z.number(),
      state: z.enum(LEAVE_STATES),
      mayCancel: z.boolean(),
    }),
  ),
  bundledOnly: true,
});

export const cancelLeave = call('POST /leave/cancel', {
  summary: 'Cancel approved leave, from a half day to its end',
  access: policy('their own from tomorrow on, or one of HR whose scope has them'),
  request: z.object({ id, fromDay: day, fromHalf: half.default('am') }),
  reply: nothing,
  bundledOnly: true,
});

export const getAwayCalendar = call('GET /leave/away', {
  summary: "Who of the caller's department and direct reports is away in a month, and never why",
  access: signedIn,
  request: z.object({ month }),
  reply: z.object({
    /** Absent for a year that the work calendar lacks. */
    workdays: z.array(z.string()).optional(),
    list: z.array(
      z.object({ date: z.string(), name: z.string(), part: z.enum([...HALVES, 'day']) }),
    ),
  }),
  bundledOnly: true,
});

const reportFilter = z.object({ month, keyword: line(100).optional() });

export const reportRow = z.object({
  id: z.string(),
  staffNo: z.string(),
  name: z.string(),
  deptName: z.string(),
  typeName: z.string(),
  pay: z.string(),
  days: z.number(),
});

export const getLeaveReport = call('GET /leave/report', {
  summary: "A month's approved leave by person and type",
  access: permission(REPORT_LEAVE),
  request: reportFilter.extend(paging),
  reply: pageOf(reportRow),
  bundledOnly: true,
});

export const exportLeaveReport = call('GET /leave/report/export', {
  summary: 'The same as an .xlsx',
  access: permission(REPORT_LEAVE),
  request: reportFilter,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});
