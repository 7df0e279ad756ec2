import * as z from 'zod';
import { call, nothing, permission } from './call';
import { day, id, line, month, pageOf, paging, rule, time } from './fields';
import { jobTerms, namedTerms } from './job-terms';

export const MANAGE_INTERNS = 'organization:trainee:manage';

export const INTERNS_PATH = '/organization/trainee/editDays';

const manages = permission(MANAGE_INTERNS);

export const internRow = z.object({
  id,
  name: z.string(),
  staffNo: z.string(),
  deptName: z.string(),
  hireDate: z.string(),
  /** The internship's last day, where a leaving or a conversion has set one. */
  lastDay: z.string(),
  /** The working days of the month that the internship covers. */
  workdays: z.number(),
  /** None until they are confirmed. */
  paidDays: z.number().nullable(),
  reason: z.string(),
  itCheck: z.enum(['none', 'open', 'done']),
  convertsOn: z.string(),
  actions: z.array(z.enum(['editDays', 'convert', 'cancelConversion'])),
});

const internFilters = z.object({ month, keyword: line(100).optional() });

export const listInterns = call('GET /trainee/page', {
  summary: 'Those in scope who are interns in a month, with their paid days',
  access: manages,
  request: internFilters.extend(paging),
  reply: pageOf(internRow),
  bundledOnly: true,
});

export const exportInterns = call('POST /trainee/export', {
  summary: 'The same, as a workbook',
  access: manages,
  request: internFilters,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const getIntern = call('GET /trainee/detail/{id}', {
  summary: "An intern's job, and each change to their paid days, newest first",
  access: manages,
  request: z.object({ id }),
  reply: z.object({
    job: namedTerms.pick({ workplace: true, managerName: true }).extend({
      entityId: id.nullable(),
      deptId: id.nullable(),
      postId: id.nullable(),
      rankId: id.nullable(),
      managerId: id.nullable(),
    }),
    changes: z.array(
      z.object({ month, days: z.number(), reason: z.string(), by: z.string(), date: time }),
    ),
  }),
  bundledOnly: true,
});

export const setPaidDays = call('PUT /trainee/editDays', {
  summary:
    "Confirm a month's paid days. Other than the calendar's, or a second time, takes a reason",
  access: manages,
  request: z.object({
    id,
    month,
    days: z
      .union([z.number(), line(10).min(1)])
      .transform(Number)
      .refine(
        (days) => days >= 0 && days <= 31 && Number.isInteger(days * 2),
        rule({
          zh: '应为 0 至 31 之间的整天或半天',
          en: 'Must be whole or half days, from 0 to 31',
        }),
      ),
    reason: line(200).default(''),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const convertIntern = call('POST /trainee/convert', {
  summary: "Make an intern a member of staff from the terms' first day, and draft their contract",
  access: manages,
  request: z.object({ id, terms: jobTerms }),
  reply: z.object({ contractId: id, date: day }),
  bundledOnly: true,
});

export const cancelConversion = call('POST /trainee/cancelConversion', {
  summary: 'Call off a conversion whose day has not come',
  access: manages,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
