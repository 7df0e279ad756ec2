import * as z from 'zod';
import { call, nothing, permission } from './call';

const maySetUp = permission('system:config:edit');

export const setUpStep = z.enum(['company', 'people', 'mailbox', 'signOn', 'calendar']);

export const getSetUp = call('GET /sysSetup/steps', {
  summary: "Where a new company's set-up stands",
  access: maySetUp,
  bundledOnly: true,
  reply: z.object({ list: z.array(z.object({ step: setUpStep, isDone: z.boolean() })) }),
});

export const settleStep = call('POST /sysSetup/settle', {
  summary: 'Count a step as done: it has been checked, or is not wanted',
  access: maySetUp,
  bundledOnly: true,
  request: z.object({ step: setUpStep }),
  reply: nothing,
});
