import * as z from 'zod';
import { call, nothing, permission, policy, signedIn } from './call';
import { day, id, integer, line, pageOf, paging, requiredLine, rule, time } from './fields';
import { importOutcome, importRequest } from './imports';
import { POOLS } from './leave-settings';

export const MANAGE_LEAVE = 'leave:balance:manage';
export const BALANCE_TEMPLATE = 'leaveBalances';
export const MOST_ADJUSTED_DAYS = 200;

export const GRANT_SOURCES = ['carry', 'statutory', 'extra', 'adjust', 'child'] as const;
export type GrantSource = (typeof GRANT_SOURCES)[number];

const ENTRY_KINDS = [
  'grant',
  'hold',
  'release',
  'use',
  'reverse',
  'correct',
  'move',
  'carryOut',
  'carryIn',
  'expire',
  'adjust',
] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

export const previewAnnualLeave = call('POST /leave/annual/preview', {
  summary: 'The annual leave that the law gives for a year',
  access: signedIn,
  request: z.object({
    year: integer(1900, 2199),
    careerStartDate: day,
    hireDate: day,
    lastDate: day.optional(),
  }),
  reply: z.object({ days: z.number() }),
  bundledOnly: true,
});

/** In days, over the grants that are valid today. `taken` includes what is held. */
const totals = z.object({ given: z.number(), taken: z.number(), left: z.number() });

export const getLeaveAccount = call('GET /leave/account', {
  summary:
    "Someone's balance of one type, with every grant and ledger line; the caller's by default",
  access: policy('their own, or one of HR whose scope has them'),
  request: z.object({ pool: z.enum(POOLS), userId: id.optional() }),
  reply: totals.extend({
    grants: z.array(
      z.object({
        source: z.enum(GRANT_SOURCES),
        childName: z.string(),
        validFrom: z.string(),
        validTo: z.string(),
        left: z.number(),
        lines: z.array(
          z.object({
            time,
            kind: z.enum(ENTRY_KINDS),
            days: z.number(),
            note: z.string(),
            requestId: id.optional(),
          }),
        ),
      }),
    ),
  }),
  bundledOnly: true,
});

export const listLeaveBalances = call('GET /leave/balance/page', {
  summary: "The balances of one type in the caller's scope; for childcare, of parents alone",
  access: permission(MANAGE_LEAVE),
  request: z.object({ pool: z.enum(POOLS), keyword: line(100).optional(), ...paging }),
  reply: pageOf(
    totals.extend({
      id,
      name: z.string(),
      deptName: z.string(),
      hireDate: z.string(),
      careerStartDate: z.string(),
      /** Those whose year is running. */
      children: z.array(z.string()),
    }),
  ),
  bundledOnly: true,
});

export const adjustLeaveBalance = call('POST /leave/balance/adjust', {
  summary: "Add days to someone else's balance, or take them off",
  access: permission(MANAGE_LEAVE),
  request: z.object({
    userId: id,
    pool: z.enum(POOLS),
    days: z
      .union([z.number(), z.string()])
      .transform(Number)
      .refine(
        (days) => days !== 0 && Number.isInteger(days * 2) && Math.abs(days) <= MOST_ADJUSTED_DAYS,
        rule({
          zh: `应为 0.5 的倍数，不为 0，且不超过 ${MOST_ADJUSTED_DAYS} 天`,
          en: `Must be in half days, not 0, and at most ${MOST_ADJUSTED_DAYS}`,
        }),
      ),
    reason: requiredLine(200),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const importedBalance = z.object({
  row: z.number(),
  loginName: z.string(),
  name: z.string(),
  before: z.number(),
  days: z.number(),
});

export const importLeaveBalances = call('POST /leave/balance/import', {
  summary: 'Set the annual leave that people have left today, from an .xlsx or a CSV: all or none',
  access: permission(MANAGE_LEAVE),
  upload: 'file',
  request: importRequest,
  reply: importOutcome.extend({ rows: z.array(importedBalance) }),
  bundledOnly: true,
});
