/** Paying approved claims and advances. Nobody makes these calls for their own. */
import * as z from 'zod';
import { call, nothing, permission } from './call';
import { PAYMENT_STATES } from './claims';
import { day, id, pageOf, paging, requiredLine, time } from './fields';
import { positiveMoney } from './money';

export const PAY_CLAIMS = 'finance:claim:pay';
export const MOST_IN_A_BATCH = 1000;

const BATCH_STATES = ['open', 'done', 'cancelled'] as const;
export type BatchState = (typeof BATCH_STATES)[number];

const access = permission(PAY_CLAIMS);
const reason = requiredLine(200);

const batchRow = z.object({
  id,
  number: z.string(),
  entityName: z.string(),
  state: z.enum(BATCH_STATES),
  count: z.number(),
  failed: z.number(),
  /** Without the payments that failed. */
  total: z.string(),
  makerName: z.string(),
  createDate: time,
  paidOn: z.string(),
});

export const createBatches = call('POST /claimBatch/create', {
  summary: 'Put these into payment batches, one for each legal entity',
  access,
  request: z.object({ ids: z.array(id).min(1).max(MOST_IN_A_BATCH) }),
  reply: z.object({ ids: z.array(id) }),
  bundledOnly: true,
});

export const listBatches = call('GET /claimBatch/page', {
  summary: 'A page of payment batches, the open ones first',
  access,
  request: z.object(paging),
  reply: pageOf(batchRow),
  live: true,
  bundledOnly: true,
});

export const getBatch = call('GET /claimBatch/get', {
  summary: 'A batch and its payments, with masked accounts',
  access,
  request: z.object({ id }),
  reply: batchRow.extend({
    payments: z.array(
      z.object({
        claimId: id,
        number: z.string(),
        payeeName: z.string(),
        account: z.string(),
        amount: z.string(),
        state: z.enum(PAYMENT_STATES),
        reason: z.string(),
      }),
    ),
  }),
  live: true,
  bundledOnly: true,
});

export const getBankSheet = call('POST /claimBatch/bankSheet', {
  summary: "An open batch's payments as a sheet for the bank, with whole account numbers",
  access,
  request: z.object({ id }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const confirmBatch = call('POST /claimBatch/confirm', {
  summary: 'Record that the bank has made every payment of a batch that is not marked as failed',
  access,
  request: z.object({ id, paidOn: day }),
  reply: nothing,
  bundledOnly: true,
});

export const cancelBatch = call('POST /claimBatch/cancel', {
  summary: 'Give up a batch that never went to the bank, so that its claims await payment again',
  access,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const failPayment = call('POST /claimBatch/fail', {
  summary: 'Record that one payment failed or came back, which reopens that claim alone',
  access,
  request: z.object({ id, claimId: id, reason }),
  reply: nothing,
  bundledOnly: true,
});

export const renewPayee = call('POST /claim/renewPayee', {
  summary:
    'Pay a claim to the account now in the staff record, not the one that it was approved with',
  access,
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const voidClaim = call('POST /claim/void', {
  summary: 'Void an approved claim for which no money has gone out. Its invoices are free again',
  access,
  request: z.object({ id, reason }),
  reply: nothing,
  bundledOnly: true,
});

export const repayAdvance = call('POST /claim/repay', {
  summary: 'Record that part of an advance was paid back. The same `requestKey` counts once',
  access,
  request: z.object({ id, amount: positiveMoney, note: reason, requestKey: requiredLine(64) }),
  reply: nothing,
  bundledOnly: true,
});
