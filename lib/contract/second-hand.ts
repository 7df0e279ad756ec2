import * as z from 'zod';
import { submission } from './approvals';
import { call, nothing, permission, policy, signedIn } from './call';
import { id, integer, line, pageOf, paging, requiredLine, version } from './fields';
import { money } from './money';

export const MANAGE_GOODS = 'approve:goods:manage';
export const TAKE_PAYMENT = 'approve:goods:pay';
export const GOODS_PATH = '/approve/secondHandProcessing/components/secondItemMange';
export const ORDERS_PATH = '/approve/secondHandProcessing/orders';
export const MOST_PHOTOS = 6;

export const ORDER_STATES = [
  'pending',
  'unpaid',
  'paid',
  'handed',
  'refused',
  'lapsed',
  'cancelled',
] as const;
export type OrderState = (typeof ORDER_STATES)[number];

export const itemForm = z.object({
  name: requiredLine(60),
  assetNo: line(60).default(''),
  condition: line(1000).default(''),
  price: money,
  quantity: integer(1, 9999),
  perPerson: integer(1, 99).default(1),
  /** It holds data, which must be wiped before it is handed over. */
  needsWipe: z.boolean().default(false),
  isListed: z.boolean().default(true),
  photos: z
    .array(z.object({ url: line(2000) }))
    .max(MOST_PHOTOS)
    .default([]),
});

export const item = z.object({
  id,
  version,
  name: z.string(),
  assetNo: z.string(),
  condition: z.string(),
  price: z.string(),
  quantity: z.number(),
  perPerson: z.number(),
  /** Neither reserved nor sold. */
  left: z.number(),
  needsWipe: z.boolean(),
  isListed: z.boolean(),
  photos: z.array(z.object({ url: z.string(), name: z.string() })),
});

export const listItems = call('GET /secondItem/page', {
  summary: 'Used goods on offer, those in stock first; for their keeper, the unlisted too',
  access: signedIn,
  request: z.object(paging),
  reply: pageOf(item),
  bundledOnly: true,
});

export const createItem = call('POST /secondItem/create', {
  summary: 'Offer used goods',
  access: permission(MANAGE_GOODS),
  request: itemForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateItem = call('PUT /secondItem/update', {
  summary: 'Change an offer. What is reserved keeps its price',
  access: permission(MANAGE_GOODS),
  request: itemForm.extend({ id, version }),
  reply: nothing,
  bundledOnly: true,
});

export const getOrderForm = call('GET /secondItem/form', {
  summary: "An item to apply for, by its id or by one of the caller's requests",
  access: signedIn,
  request: z.object({ itemId: id.optional(), fromId: id.optional() }),
  reply: z.object({ kindId: id, item, note: z.string(), isReturned: z.boolean() }),
  bundledOnly: true,
});

export const orderForm = z.object({ note: line(1000).default('') });

export const orderItem = call('POST /secondItem/apply', {
  summary: 'Apply for one of an item, which reserves it. `price` is the one that the caller saw',
  access: signedIn,
  request: submission.extend({ ...orderForm.shape, itemId: id, price: money }),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const listOrders = call('GET /secondItem/order/page', {
  summary: "The caller's applications; for keepers and finance, everyone's",
  access: signedIn,
  request: z.object({
    keyword: line(100).optional(),
    state: z.enum(ORDER_STATES).optional(),
    ...paging,
  }),
  reply: pageOf(
    z.object({
      /** Its request's. */
      id,
      userId: id,
      userName: z.string(),
      name: z.string(),
      price: z.string(),
      needsWipe: z.boolean(),
      state: z.enum(ORDER_STATES),
      /** It waits for its applicant, and holds its piece meanwhile. */
      isReturned: z.boolean(),
      payBy: z.string(),
      paymentNote: z.string(),
    }),
  ),
  bundledOnly: true,
});

export const confirmPayment = call('POST /secondItem/order/pay', {
  summary: "Record that someone else's approved application has been paid",
  access: permission(TAKE_PAYMENT),
  request: z.object({ id, paymentNote: requiredLine(200) }),
  reply: nothing,
  bundledOnly: true,
});

export const handOverItem = call('POST /secondItem/order/handOver', {
  summary: 'Record that someone else has been given what they paid for',
  access: permission(MANAGE_GOODS),
  request: z.object({ id, isWiped: z.boolean().default(false) }),
  reply: nothing,
  bundledOnly: true,
});

export const cancelOrder = call('POST /secondItem/order/cancel', {
  summary: 'Give up an application that was returned, or approved and not paid',
  access: policy('its applicant, or a keeper of the goods'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
