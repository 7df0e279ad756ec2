import * as z from 'zod';
import { call, nothing, permission } from './call';
import { id, rule } from './fields';

export const REPORT_PERMISSION = 'organization:report:list';
export const MAX_REPORT_MONTHS = 60;

const month = z
  .string()
  .refine(
    (text) => /^(19|2[01])\d\d-(0[1-9]|1[0-2])$/.test(text),
    rule({ zh: '应为 yyyy-MM 格式的月份', en: 'Must be a month, as yyyy-MM' }),
  );

const reportQuery = z.object({
  /** Both ends count. By default, the twelve months to this one. */
  from: month.optional(),
  to: month.optional(),
  /** The department and those below it. */
  deptId: id.optional(),
});

/** `closing` is `opening + joined - left + movedIn - movedOut`. A leaver is gone after their last day. */
export const headcount = z.object({
  opening: z.number(),
  joined: z.number(),
  left: z.number(),
  movedIn: z.number(),
  movedOut: z.number(),
  closing: z.number(),
});

export const HEADCOUNT_LABELS = {
  opening: { zh: '期初人数', en: 'Opening' },
  joined: { zh: '入职', en: 'Joined' },
  left: { zh: '离职', en: 'Left' },
  movedIn: { zh: '调入', en: 'Moved in' },
  movedOut: { zh: '调出', en: 'Moved out' },
  closing: { zh: '期末人数', en: 'Closing' },
};

export const getHeadcountReport = call('GET /staff/report', {
  summary: "Headcount, joiners and leavers within the reader's data scope, up to today",
  access: permission(REPORT_PERMISSION),
  bundledOnly: true,
  request: reportQuery,
  reply: z.object({
    from: z.string(),
    to: z.string(),
    total: headcount,
    months: z.array(headcount.extend({ month: z.string() })),
    /** Each department's own people, without those of the departments below it. */
    departments: z.array(headcount.extend({ deptId: id.nullable(), deptName: z.string() })),
    /** Active people who are in no figure, since they have no hire date. */
    withoutHireDate: z.number(),
  }),
});

export const exportHeadcountReport = call('POST /staff/report/export', {
  summary: 'The same figures as a workbook, a row for each month and department',
  access: permission(REPORT_PERMISSION),
  bundledOnly: true,
  request: reportQuery,
  reply: nothing,
  format: 'file',
});
