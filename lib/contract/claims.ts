/** Claims for expenses, and advances against them. Each has the id of its approval request. */
import * as z from 'zod';
import { submission, VALUE_LIMITS } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import { UNITS } from './claim-settings';
import { day, dayOrTime, id, integer, line, pageOf, paging, requiredLine, time } from './fields';
import { money, positiveMoney } from './money';

export const REVIEW_CLAIMS = 'finance:claim:review';
export const CLAIM_FORM_PATH = '/reimbursement/apply';
export const ADVANCE_FORM_PATH = '/reimbursement/advance';
export const claimPathOf = (claimId: number | string): string => `/reimbursement/claim/${claimId}`;

export const MOST_LINES = VALUE_LIMITS.rows;

const CLAIM_TYPES = ['claim', 'advance'] as const;
export type ClaimType = (typeof CLAIM_TYPES)[number];

/** What follows approval. */
export const PAY_STATES = ['unpaid', 'paying', 'paid', 'failed', 'void'] as const;
export type PayState = (typeof PAY_STATES)[number];

export const CLAIM_STATES = [
  'running',
  'returned',
  ...PAY_STATES,
  'rejected',
  'withdrawn',
  'cancelled',
] as const;
export type ClaimState = (typeof CLAIM_STATES)[number];

export const PAYMENT_STATES = ['sent', 'paid', 'failed', 'cancelled'] as const;
export type PaymentState = (typeof PAYMENT_STATES)[number];

const lineForm = z.object({
  categoryId: id,
  day,
  description: line(200).default(''),
  city: line(20).default(''),
  /** Of its category's unit. */
  quantity: integer(1, 999).default(1),
  amount: positiveMoney,
  invoiceNo: line(40).default(''),
  invoiceCode: line(40).default(''),
  files: z
    .array(z.object({ url: line(2000) }))
    .max(VALUE_LIMITS.files)
    .default([]),
});

export const claimForm = z.object({
  title: requiredLine(100),
  /** The buyer on its invoices. By default the claimant's employer. */
  entityId: id.nullish(),
  purchaseId: id.nullish(),
  /** Those that it is to be set against. */
  advanceIds: z.array(id).max(50).default([]),
  note: line(2000).default(''),
  lines: z.array(lineForm).min(1).max(MOST_LINES),
});

export const advanceForm = z.object({
  title: requiredLine(100),
  entityId: id.nullish(),
  amount: positiveMoney,
  /** By when it is to be claimed for or repaid. */
  dueDate: day,
  note: line(2000).default(''),
});

const claimRow = z.object({
  id,
  number: z.string(),
  type: z.enum(CLAIM_TYPES),
  title: z.string(),
  userId: id,
  userName: z.string(),
  deptName: z.string(),
  entityName: z.string(),
  state: z.enum(CLAIM_STATES),
  createDate: time,
  /** As claimed. */
  amount: z.string(),
  /** After cuts. */
  approved: z.string(),
  /** What advances have covered. */
  offset: z.string(),
  payable: z.string(),
  isOverLimit: z.boolean(),
  paidOn: z.string(),
  /** Why its payment failed, or why it is void. */
  remark: z.string(),
  /** It has been approved, and its payee has no bank account. */
  lacksAccount: z.boolean(),
  dueDate: z.string(),
  /** Of an advance that has been paid: what is neither claimed for nor repaid. */
  outstanding: z.string(),
});

const claimLine = z.object({
  id,
  categoryId: id,
  categoryName: z.string(),
  unit: z.enum(UNITS),
  day: z.string(),
  description: z.string(),
  city: z.string(),
  quantity: z.number(),
  amount: z.string(),
  /** The most that its category allowed, or '' for no limit. */
  allowed: z.string(),
  approved: z.string(),
  cutReason: z.string(),
  invoiceNo: z.string(),
  invoiceCode: z.string(),
  files: z.array(z.object({ url: z.string(), name: z.string(), size: z.number() })),
});

const named = z.object({ id, number: z.string(), title: z.string(), amount: z.string() });

export const claimDetail = claimRow.extend({
  note: z.string(),
  entityId: id.nullish(),
  entityCode: z.string(),
  lines: z.array(claimLine),
  purchase: named.optional(),
  /** The claimant's outstanding advances, until it is approved. `amount` is what is left of each. */
  advances: z.array(named.extend({ isChosen: z.boolean() })),
  /** For a claim, the advances that covered it; for an advance, its claims and repayments. */
  settlements: z.array(
    z.object({ number: z.string(), amount: z.string(), note: z.string(), createDate: time }),
  ),
  /** Masked, and only for the claimant and finance. */
  payee: z.object({ name: z.string(), bankName: z.string(), account: z.string() }).optional(),
  payments: z.array(
    z.object({
      batchId: id,
      batchNumber: z.string(),
      state: z.enum(PAYMENT_STATES),
      amount: z.string(),
      reason: z.string(),
    }),
  ),
  /** Those who approved it, in order, for its cover sheet. */
  approvals: z.array(z.object({ name: z.string(), date: z.string() })),
  actions: z.array(z.enum(['cut', 'renewPayee', 'void', 'fail', 'repay'])),
});

/** A category as it applies to one person. */
export const ownCategory = z.object({
  id,
  name: z.string(),
  nameEn: z.string(),
  unit: z.enum(UNITS),
  limit: z.string(),
  cities: z.array(z.object({ city: z.string(), limit: z.string() })),
  isStrict: z.boolean(),
  needsInvoice: z.boolean(),
});

export const getClaimForm = call('GET /claim/form', {
  summary: "What a claim's or an advance's form offers, and one of the caller's own to start from",
  access: signedIn,
  request: z.object({ type: z.enum(CLAIM_TYPES).default('claim'), fromId: id.optional() }),
  reply: z.object({
    kindId: id,
    categories: z.array(ownCategory),
    entities: z.array(z.object({ id, name: z.string(), code: z.string() })),
    entityId: id.nullish(),
    advances: z.array(named),
    purchases: z.array(named),
    hasAccount: z.boolean(),
    from: claimDetail.optional(),
  }),
  bundledOnly: true,
});

export const submitClaim = call('POST /claim/submit', {
  summary: 'Claim expenses, or resubmit a returned claim',
  access: signedIn,
  request: submission.extend(claimForm.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const submitAdvance = call('POST /claim/advance', {
  summary: 'Ask for an advance, or resubmit a returned request for one',
  access: signedIn,
  request: submission.extend(advanceForm.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});

const CLAIM_VIEWS = ['mine', 'review', 'pay', 'advances', 'all'] as const;

const claimFilter = z.object({
  view: z.enum(CLAIM_VIEWS).default('mine'),
  /** In the purpose or the claimant's name; or a whole request or invoice number. */
  keyword: line(100).optional(),
  state: z.enum(CLAIM_STATES).optional(),
  entityId: id.optional(),
  categoryId: id.optional(),
  startDate: dayOrTime.optional(),
  endDate: dayOrTime.optional(),
  /** Which date the period is of. */
  dateOf: z.enum(['submitted', 'paid']).default('submitted'),
});
export type ClaimFilter = z.output<typeof claimFilter>;

export const listClaims = call('GET /claim/page', {
  summary: "A page of the caller's claims and advances. The other views are for finance",
  access: signedIn,
  request: claimFilter.extend(paging),
  reply: pageOf(claimRow),
  live: true,
  bundledOnly: true,
});

export const getClaimDesk = call('GET /claim/desk', {
  summary: 'How much waits for finance, and the legal entities to filter by',
  access: permission(REVIEW_CLAIMS),
  reply: z.object({
    review: z.number(),
    pay: z.number(),
    payTotal: z.string(),
    batches: z.number(),
    entities: z.array(z.object({ id, name: z.string() })),
  }),
  live: true,
  bundledOnly: true,
});

export const exportClaims = call('POST /claim/export', {
  summary: 'The claims that the filters match as a spreadsheet, with a row for each line',
  access: permission(REVIEW_CLAIMS),
  request: claimFilter.extend({ view: z.enum(CLAIM_VIEWS).default('all') }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const getClaim = call('GET /claim/get', {
  summary: 'A claim or an advance, with its invoices and its payment',
  access: policy('those involved in its request, and finance within its data scope'),
  request: z.object({ id }),
  reply: claimDetail,
  live: true,
  bundledOnly: true,
});

export const reviewForm = z.object({
  comment: line(2000).default(''),
  /** A line that is left out keeps the amount that it has. */
  lines: z
    .array(z.object({ id, approved: money, cutReason: line(200).default('') }))
    .max(MOST_LINES)
    .default([]),
});

export const reviewClaim = call('POST /claim/review', {
  summary: 'Approve a claim for these amounts. Repeating it changes nothing',
  access: permission(REVIEW_CLAIMS),
  request: reviewForm.extend({ taskId: id }),
  reply: nothing,
  bundledOnly: true,
});
