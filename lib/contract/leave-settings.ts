import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import { id, integer, line, onOff, requiredLine, rule, sortNumber, version } from './fields';

export const SET_UP_LEAVE = 'leave:type:edit';

/** The types that draw on a balance, by their keys. */
export const POOLS = ['annual', 'childcare'] as const;
export type Pool = (typeof POOLS)[number];

export const COUNTINGS = ['workdays', 'calendar'] as const;
export const PAY_RULES = ['full', 'sick', 'none'] as const;
export const PAY_NAMES = {
  full: { zh: '带薪', en: 'Paid' },
  sick: { zh: '病假工资', en: 'Sick pay' },
  none: { zh: '无薪', en: 'Unpaid' },
};

export const leaveTypeForm = z.object({
  name: requiredLine(30),
  nameEn: line(60).default(''),
  counts: z.enum(COUNTINGS),
  pay: z.enum(PAY_RULES),
  /** In one request; 0 for no limit. */
  mostDays: integer(0, 366).default(0),
  needsProof: z.boolean().default(false),
  sort: sortNumber,
  status: onOff.default('0'),
});

export const listLeaveTypes = call('GET /leave/type/list', {
  summary: 'The types of leave, those that are off included',
  access: signedIn,
  reply: z.object({
    list: z.array(
      leaveTypeForm.required().extend({
        id,
        version,
        mostDays: z.number(),
        sort: z.number(),
        pool: z.enum(POOLS).optional(),
      }),
    ),
  }),
  bundledOnly: true,
});

export const createLeaveType = call('POST /leave/type/create', {
  summary: 'Add a type of leave',
  access: permission(SET_UP_LEAVE),
  request: leaveTypeForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateLeaveType = call('PUT /leave/type/update', {
  summary: 'Change a type of leave, for requests made from now on',
  access: permission(SET_UP_LEAVE),
  request: leaveTypeForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

const dayOfYear = z
  .string()
  .refine(
    (text) => z.iso.date().safeParse(`2001-${text}`).success,
    rule({ zh: '应为月-日，如 03-31', en: 'Must be a month and day, such as 03-31' }),
  );

const leavePolicy = z.object({
  /** A year, beyond what the law gives. */
  extraDays: integer(0, 60),
  /** The most annual leave that passes into the next year, and its last day there. */
  carryDays: integer(0, 99),
  carryUntil: dayOfYear,
  childcareDays: integer(0, 60),
  /** It ends on the eve of this birthday. */
  childcareAge: integer(1, 14),
  /** Each child gives its own days. */
  isStacked: z.boolean(),
});
export type LeavePolicy = z.output<typeof leavePolicy>;

export const getLeavePolicy = call('GET /leave/policy', {
  summary: "The company's rules for annual and childcare leave",
  access: signedIn,
  reply: leavePolicy.extend({
    version,
    extraDays: z.number(),
    carryDays: z.number(),
    childcareDays: z.number(),
    childcareAge: z.number(),
  }),
  bundledOnly: true,
});

export const setLeavePolicy = call('PUT /leave/policy', {
  summary: 'Change those rules, for the periods that have not ended',
  access: permission(SET_UP_LEAVE),
  request: leavePolicy.extend({ version }),
  reply: nothing,
  bundledOnly: true,
});
