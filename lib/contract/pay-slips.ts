import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { day, id, month, pageOf, paging } from './fields';
import { totals } from './pay-runs';
import { LINE_TYPES, RUN_KINDS } from './pay-words';

const text = z.string();

const slipRow = totals.extend({ id, kind: z.enum(RUN_KINDS), month, payDate: day });

export const payslip = slipRow.extend({
  name: text,
  staffNo: text,
  deptName: text,
  entityName: text,
  /** Masked. */
  account: text,
  /** Its run is not locked, so it may yet change. */
  isDraft: z.boolean(),
  lines: z.array(
    z.object({
      name: text,
      type: z.enum(LINE_TYPES),
      amount: text,
      /** Its inputs and arithmetic, as they were when it was worked out. */
      steps: z.array(z.object({ label: text, value: text })),
    }),
  ),
});

export const listMySlips = call('GET /pay/slip/mine', {
  summary: "The caller's own published payslips, latest first",
  access: signedIn,
  request: z.object(paging),
  reply: pageOf(slipRow),
  bundledOnly: true,
});

const reads = {
  access: policy('Its owner once it is published, or a holder of pay:run:list who reaches them'),
  request: z.object({ id }),
  bundledOnly: true,
} as const;

export const getSlip = call('GET /pay/slip/get', {
  ...reads,
  summary: 'A payslip, with the arithmetic of each line. The view is audited',
  reply: payslip,
});

export const downloadSlip = call('GET /pay/slip/pdf', {
  ...reads,
  summary: 'The same as a PDF',
  reply: nothing,
  format: 'file',
});
