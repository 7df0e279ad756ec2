import * as z from 'zod';
import { submission } from './approvals';
import { call, nothing, permission } from './call';
import { day, id, line, month, pageOf, paging, version } from './fields';
import { importRequest } from './imports';
import { payImport } from './pay-people';
import {
  CHECK_KINDS,
  LINE_TYPES,
  LIST_RUNS,
  PAY_RUNS,
  PREPARE_RUNS,
  RUN_KINDS,
  RUN_STATES,
} from './pay-words';

/** A report names this many people for each kind of check, and counts the rest. */
export const MOST_NAMED = 100;

const text = z.string();

export const totals = z.object({
  gross: text,
  contributions: text,
  tax: text,
  otherDeductions: text,
  net: text,
  employer: text,
  cost: text,
});

const runTotals = totals.extend({ people: z.number() });

export const runForm = z.object({
  entityId: id,
  kind: z.enum(RUN_KINDS).default('regular'),
  /** The month that is paid for. */
  month,
  /** Tax goes by its month. */
  payDate: day,
});

export const runRow = runForm.extend({
  id,
  kind: z.enum(RUN_KINDS),
  entityName: text,
  state: z.enum(RUN_STATES),
  /** Absent while it is a draft. */
  totals: runTotals.optional(),
});

export const RUN_ACTIONS = [
  'edit',
  'calculate',
  'submit',
  'reopen',
  'pay',
  'publish',
  'bankSheet',
  'taxSheet',
  'register',
] as const;

const run = runRow.extend({
  version,
  requestId: id.nullable(),
  isReturned: z.boolean(),
  faults: z.number(),
  preparers: text,
  approverName: text,
  paidOn: text,
  /** What can be entered for a person: hours and days by their key, and amounts by their item's id. */
  fields: z.array(z.object({ key: text, label: text, itemKey: text })),
  actions: z.array(z.enum(RUN_ACTIONS)),
});

const lists = { access: permission(LIST_RUNS), bundledOnly: true } as const;
const prepares = { access: permission(PREPARE_RUNS), bundledOnly: true } as const;
const pays = { access: permission(PAY_RUNS), bundledOnly: true } as const;
const justId = z.object({ id });
const sheet = { request: justId, reply: nothing, format: 'file' } as const;

export const listRuns = call('GET /pay/run/page', {
  ...lists,
  summary: "The runs whose people are all in the caller's scope, latest first",
  request: z.object({ entityId: id.optional(), ...paging }),
  reply: pageOf(runRow),
});

export const getRun = call('GET /pay/run/get', {
  ...lists,
  summary: 'A run. The view is audited',
  request: justId,
  reply: run,
});

export const findRunOfRequest = call('GET /pay/run/ofRequest', {
  ...lists,
  summary: 'The run that an approval request is about',
  request: justId,
  reply: justId,
});

export const createRun = call('POST /pay/run/create', {
  ...prepares,
  summary: 'Begin a run. A legal entity has one at a time that is not locked',
  request: runForm,
  reply: justId,
});

export const setPayDate = call('PUT /pay/run/update', {
  ...prepares,
  summary: "Change a run's day of payment",
  request: z.object({ id, version, payDate: day }),
  reply: nothing,
});

export const deleteRun = call('POST /pay/run/delete/{id}', {
  ...prepares,
  summary: 'Delete a run that is neither in approval nor locked',
  request: justId,
  reply: nothing,
});

/** By the key of a field. '' takes a value out. */
const entered = z.record(line(20), line(20));

export const runReport = z.object({
  totals: runTotals,
  /** It is in approval, and records have changed so that some slip would now differ. */
  isOutdated: z.boolean(),
  /** The month before's, for a monthly run. */
  last: runTotals.optional(),
  lines: z.array(z.object({ name: text, type: z.enum(LINE_TYPES), amount: text, last: text })),
  departments: z.array(
    z.object({ name: text, people: z.number(), gross: text, employer: text, cost: text }),
  ),
  checks: z.array(
    z.object({
      kind: z.enum(CHECK_KINDS),
      count: z.number(),
      list: z.array(
        z.object({
          userId: id.optional(),
          name: text,
          detail: text,
          /** The entry that would put it right. */
          remedy: z.object({ values: entered, was: entered }).optional(),
        }),
      ),
    }),
  ),
});

export const getRunReport = call('GET /pay/run/report', {
  ...lists,
  summary:
    'What is missing or unusual, the totals beside last month, and cost by department. For a draft it is worked out afresh',
  request: justId,
  reply: runReport,
});

const runPerson = z.object({
  id,
  name: text,
  staffNo: text,
  deptName: text,
  values: entered,
  note: text,
  isLeftOut: z.boolean(),
  /** From the last calculation. */
  slip: totals.extend({ id, lastNet: text }).optional(),
});

export const listRunPeople = call('GET /pay/run/people', {
  ...lists,
  summary: "A run's people, with what was entered for them and their totals",
  request: z.object({ id, keyword: line(100).optional(), ...paging }),
  reply: pageOf(runPerson),
});

export const saveEntry = call('PUT /pay/run/entry', {
  ...prepares,
  summary: 'Enter hours, days or amounts for a person. What is not given stays as it is',
  request: z.object({
    id,
    userId: id,
    values: entered.default({}),
    /** What the caller saw there. If it has changed since, the save is refused. */
    was: entered.default({}),
    /** Their payslip shows it with the amounts. */
    note: line(200).optional(),
    isLeftOut: z.boolean().optional(),
  }),
  reply: nothing,
  clearsBlanks: true,
});

export const importEntries = call('POST /pay/run/import', {
  ...prepares,
  ...payImport,
  summary: 'Import overtime and one-off amounts into a run',
  request: importRequest.extend({ id }),
});

export const calculateRun = call('POST /pay/run/calculate', {
  ...prepares,
  summary: 'Work out every slip, or none. Follow or cancel it by `runKey`, as an import',
  request: z.object({ id, runKey: importRequest.shape.runKey }),
  reply: z.object({ totals: runTotals, faults: z.number() }),
});

export const submitRun = call('POST /pay/run/submit', {
  ...prepares,
  summary: 'Send a run for approval, if nothing that it rests on has changed. Approval locks it',
  request: submission.pick({ choices: true }).extend({ id }),
  reply: z.object({ requestId: id }),
});

export const reopenRun = call('POST /pay/run/reopen', {
  ...prepares,
  summary: 'Take a run back from approval',
  request: justId,
  reply: nothing,
});

export const markRunPaid = call('POST /pay/run/pay', {
  ...pays,
  summary: 'Record that the bank has paid a locked run',
  request: z.object({ id, paidOn: day }),
  reply: nothing,
});

export const publishRun = call('POST /pay/run/publish', {
  ...pays,
  summary: "Show a paid run's slips to their owners, and tell them",
  request: justId,
  reply: nothing,
});

export const exportRegister = call('POST /pay/run/register', {
  ...lists,
  ...sheet,
  summary: 'Every line of every slip, and cost by department, as a workbook',
});

export const exportBankSheet = call('POST /pay/run/bankSheet', {
  ...pays,
  ...sheet,
  summary: "A locked run's payments in the bank's layout, until it is recorded as paid",
});

export const exportTaxSheet = call('POST /pay/run/taxSheet', {
  ...pays,
  ...sheet,
  summary: "A locked run's figures for the withholding return",
});
