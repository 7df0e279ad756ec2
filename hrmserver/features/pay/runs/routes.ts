import { handle } from '@/hrmserver/platform/http/route';
import {
  calculateRun,
  createRun,
  deleteRun,
  markRunPaid,
  publishRun,
  reopenRun,
  setPayDate,
  submitRun,
} from '@/lib/contract/pay-runs';
import { reopen, sendForApproval } from './approval';
import { begin, changePayDate, remove } from './begin';
import { calculate } from './calculate';
import { entryRoutes } from './entries';
import { markPaid, publish } from './finish';
import { readingRoutes } from './read';
import { sheetRoutes } from './sheets';

export const runRoutes = [
  ...readingRoutes,
  ...entryRoutes,
  ...sheetRoutes,
  handle(createRun, (caller) => begin(caller, caller.input)),
  handle(setPayDate, (caller) => changePayDate(caller, caller.input)),
  handle(deleteRun, (caller) => remove(caller, caller.input.id)),
  handle(calculateRun, async (caller) => {
    const totals = await calculate(caller, caller.input.id, caller.input.runKey);
    return { totals, faults: totals.faults };
  }),
  handle(submitRun, async (caller) => ({ requestId: await sendForApproval(caller, caller.input) })),
  handle(reopenRun, (caller) => reopen(caller, caller.input.id)),
  handle(markRunPaid, (caller) => markPaid(caller, caller.input.id, caller.input.paidOn)),
  handle(publishRun, (caller) => publish(caller, caller.input.id)),
];
