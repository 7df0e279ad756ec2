import * as z from 'zod';
import { decimalOf, readDecimal, scaled } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import { sumOf } from '@/lib/common/money';
import { REQUEST_STATUSES, submission } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import {
  dayOrTime,
  id,
  integer,
  line,
  optionalDay,
  pageOf,
  paging,
  requiredLine,
  rule,
  time,
  version,
} from './fields';
import { money, positiveMoney } from './money';

export const BUY = 'approve:purchase:order';
export const PURCHASE_CATEGORY = 'purchase_category';
export const NEW_PURCHASE_PATH = '/purchase/insert';
export const purchasePath = (purchaseId: number | string): string => `/purchaseAudit/${purchaseId}`;

export const PURCHASE_LIMITS = { lines: 100, quotes: 10, quantity: 999_999, receipts: 500 };

export const PURCHASE_SETTINGS = {
  quotesFrom: 'purchase.quotesFrom',
  quoteCount: 'purchase.quoteCount',
  tolerancePercent: 'purchase.tolerancePercent',
  splitDays: 'purchase.splitDays',
};

export const PURCHASE_STATES = [
  'pending',
  'approved',
  'ordered',
  'partial',
  'received',
  'closed',
  'rejected',
  'cancelled',
] as const;
export type PurchaseState = (typeof PURCHASE_STATES)[number];

/** A pending purchase shows as `returned` while it is with its applicant. */
const shownState = z.enum([...PURCHASE_STATES, 'returned']);
export type ShownState = z.output<typeof shownState>;

export const STATE_NAMES: Record<ShownState, Text> = {
  pending: { zh: '审批中', en: 'In approval' },
  returned: { zh: '已退回', en: 'Returned' },
  approved: { zh: '待下单', en: 'To order' },
  ordered: { zh: '已下单', en: 'Ordered' },
  partial: { zh: '部分到货', en: 'Partly received' },
  received: { zh: '已收齐', en: 'Received' },
  closed: { zh: '余量已关闭', en: 'Closed short' },
  rejected: { zh: '已拒绝', en: 'Rejected' },
  cancelled: { zh: '已取消', en: 'Cancelled' },
};

export interface Priced {
  quantity: number | string;
  unitPrice: string;
}

const quantity = integer(1, PURCHASE_LIMITS.quantity);

/** What cannot be read yet counts as nothing. */
export function amountOf(priced: Priced): string {
  const count = BigInt(quantity.safeParse(priced.quantity).data ?? 0);
  return decimalOf(count * (readDecimal(priced.unitPrice, 2) ?? 0n), 2);
}

export const totalOf = (all: Priced[]): string => sumOf(all.map(amountOf));

/** The most that may be spent without asking again. A part of a fen is dropped. */
export function ceilingOf(approved: string, tolerancePercent: number): string {
  const fen = scaled(approved) / 100n;
  return decimalOf(((fen * BigInt(100 + tolerancePercent)) / 100n) * 100n, 2);
}

export const purchaseForm = z.object({
  title: requiredLine(60),
  category: requiredLine(100),
  reason: requiredLine(2000),
  neededBy: optionalDay.default(''),
  lines: z
    .array(
      z.object({
        item: requiredLine(100),
        spec: line(200).default(''),
        quantity,
        unitPrice: money,
      }),
    )
    .min(1)
    .max(PURCHASE_LIMITS.lines),
  quotes: z
    .array(
      z.object({
        supplier: requiredLine(100),
        amount: positiveMoney,
        fileUrl: line(2000).refine(
          (url) => url !== '',
          rule({ zh: '请上传报价单', en: 'Attach the quote' }),
        ),
      }),
    )
    .max(PURCHASE_LIMITS.quotes)
    .default([]),
  soleReason: line(1000).default(''),
});

const lineRow = z.object({
  id,
  item: z.string(),
  spec: z.string(),
  quantity: z.number(),
  unitPrice: z.string(),
  received: z.number(),
});

const content = z.object({
  title: z.string(),
  category: z.string(),
  reason: z.string(),
  neededBy: z.string(),
  lines: z.array(lineRow),
  quotes: z.array(
    z.object({
      supplier: z.string(),
      amount: z.string(),
      files: z.array(z.object({ url: z.string(), name: z.string(), size: z.number() })),
    }),
  ),
  soleReason: z.string(),
});

export const getPurchaseForm = call('GET /purchase/form', {
  summary: "The rule on quotes, and with `fromId` what one of the caller's purchases asked for",
  access: signedIn,
  request: z.object({ fromId: id.optional() }),
  reply: z.object({
    kindId: id,
    quotesFrom: z.string(),
    quoteCount: z.number(),
    from: content.extend({ isReturned: z.boolean() }).optional(),
  }),
  bundledOnly: true,
});

export const requestPurchase = call('POST /purchase/apply', {
  summary: 'Ask for a purchase, or resubmit a returned one. The server adds up its lines',
  access: signedIn,
  request: submission.extend(purchaseForm.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const purchaseFilters = z.object({
  /** `all` is for buyers: whatever has been approved for the people in their scope. */
  view: z.enum(['mine', 'all']).default('mine'),
  keyword: line(100).optional(),
  state: z.enum(PURCHASE_STATES).optional(),
  category: line(100).optional(),
  startDate: dayOrTime.optional(),
  endDate: dayOrTime.optional(),
});

export const purchaseRow = z.object({
  /** Its request's. */
  id,
  number: z.string(),
  title: z.string(),
  category: z.string(),
  userName: z.string(),
  deptName: z.string(),
  state: shownState,
  total: z.string(),
  /** These two are empty until it is ordered. */
  supplier: z.string(),
  cost: z.string(),
  claimNumber: z.string(),
  createDate: time,
});

export const listPurchases = call('GET /purchase/page', {
  summary: "The caller's purchases; for buyers, the approved ones in their scope",
  access: signedIn,
  request: purchaseFilters.extend(paging),
  reply: pageOf(purchaseRow),
  bundledOnly: true,
});

export const exportPurchases = call('GET /purchase/export', {
  summary: 'The same list as a workbook',
  access: signedIn,
  request: purchaseFilters,
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const PURCHASE_ACTIONS = ['order', 'receive', 'claim', 'amend', 'close', 'cancel'] as const;
export type PurchaseAction = (typeof PURCHASE_ACTIONS)[number];

export const purchaseDetail = purchaseRow.extend({
  ...content.shape,
  version,
  /** What was last approved, and the most that an order may cost without approval again. */
  approved: z.object({ amount: z.string(), ceiling: z.string() }).optional(),
  /** Without `orderDate` it has not been placed: its cost had to be approved first. */
  order: z
    .object({
      buyerName: z.string(),
      supplier: z.string(),
      cost: z.string(),
      note: z.string(),
      orderDate: time.optional(),
    })
    .optional(),
  receipts: z.array(
    z.object({
      id,
      userName: z.string(),
      counts: z.array(z.object({ lineId: id, quantity: z.number() })),
      note: z.string(),
      createDate: time,
    }),
  ),
  endNote: z.string(),
  claim: z
    .object({ id, status: z.enum(REQUEST_STATUSES), isOwn: z.boolean(), mayOpen: z.boolean() })
    .optional(),
  /** The applicant's other purchases that it looked split from. */
  similar: z.array(
    purchaseRow.pick({ id: true, number: true, total: true, state: true, createDate: true }),
  ),
  actions: z.array(z.enum(PURCHASE_ACTIONS)),
});

export const getPurchase = call('GET /purchase/get', {
  summary: 'A purchase with its quotes, order, receipts and claim',
  access: policy('whoever can open its request, and once it is approved the buyers in scope'),
  request: z.object({ id }),
  reply: purchaseDetail,
  bundledOnly: true,
});

export const orderPurchase = call('POST /purchase/order', {
  summary:
    "Record or correct the order of someone else's purchase. A cost beyond the tolerance sends it for approval again instead",
  access: permission(BUY),
  request: z.object({
    id,
    version,
    supplier: requiredLine(100),
    cost: positiveMoney,
    note: line(500).default(''),
  }),
  reply: z.object({ needsApproval: z.boolean() }),
  bundledOnly: true,
});

const applicantOrBuyer = policy('its applicant, or a buyer in scope');

export const receivePurchase = call('POST /purchase/receive', {
  summary: 'Record what has arrived. Sending the same key again records nothing more',
  access: applicantOrBuyer,
  request: z.object({
    id,
    requestKey: requiredLine(64),
    counts: z
      .array(z.object({ lineId: id, quantity: integer(0, PURCHASE_LIMITS.quantity) }))
      .min(1)
      .max(PURCHASE_LIMITS.lines),
    note: line(500).default(''),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const closePurchase = call('POST /purchase/close', {
  summary: 'Give up what has not arrived. `cost` lowers the actual cost to what is now owed',
  access: applicantOrBuyer,
  request: z.object({ id, note: requiredLine(500), cost: positiveMoney.optional() }),
  reply: nothing,
  bundledOnly: true,
});

export const cancelPurchase = call('POST /purchase/cancel', {
  summary: 'Cancel an approved purchase of which nothing has arrived, and that no claim pays',
  access: policy('a buyer in scope, or until it is ordered its applicant'),
  request: z.object({ id, note: requiredLine(500) }),
  reply: nothing,
  bundledOnly: true,
});
