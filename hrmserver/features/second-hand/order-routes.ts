import { and, count, desc, eq } from 'drizzle-orm';
import { cancelReturned, findKindId, requests } from '@/hrmserver/features/approvals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, forbidden, notFound, refused } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import {
  cancelOrder,
  confirmPayment,
  getOrderForm,
  handOverItem,
  listOrders,
  MANAGE_GOODS,
  orderItem,
  TAKE_PAYMENT,
} from '@/lib/contract/second-hand';
import { findItems, isShownTo, ITEM } from './items';
import { apply, moveOrder, ORDER, SECOND_HAND } from './orders';
import { items, orders, type Order } from './tables';

const NOT_UNPAID = { zh: '这个申购不在待付款状态', en: 'That application is not awaiting payment' };

async function lockOthers(tx: Tx, { user }: SignedIn, id: number): Promise<Order> {
  const order = await lockRow(tx, orders, ORDER, { id });
  if (order.userId !== user.id) return order;
  throw forbidden({
    zh: '自己的申购须由别人确认',
    en: 'Someone else must confirm your own purchase',
  });
}

export const orderRoutes: Route[] = [
  handle(getOrderForm, async ({ db, user, input }) => {
    const [from] = await db
      .select({ order: orders, status: requests.status })
      .from(orders)
      .innerJoin(requests, eq(requests.id, orders.id))
      .where(and(eq(orders.id, input.fromId ?? 0), eq(orders.userId, user.id)));
    const returned = from?.status === 'returned' ? from.order : undefined;
    const isIt = and(
      eq(items.id, from?.order.itemId ?? input.itemId ?? 0),
      returned ? undefined : isShownTo(user),
    );
    const [item] = (await findItems(db, isIt, { page: 1, limit: 1 })).list;
    if (!item) throw notFound(ITEM);
    return {
      kindId: await findKindId(db, SECOND_HAND),
      item: { ...item, price: returned?.price ?? item.price },
      note: from?.order.note ?? '',
      isReturned: returned !== undefined,
    };
  }),

  handle(orderItem, async (caller) => ({ id: await apply(caller, caller.input) })),

  handle(listOrders, async ({ db, user, input }) => {
    const seesAll = [MANAGE_GOODS, TAKE_PAYMENT].some((one) => hasPermission(user, [one]));
    const where = and(
      seesAll ? undefined : eq(orders.userId, user.id),
      input.state && eq(orders.state, input.state),
      contains(input.keyword, users.name, items.name, items.assetNo),
    );
    const [isBuyer, isItem] = [eq(users.id, orders.userId), eq(items.id, orders.itemId)];
    const rows = db
      .select({
        order: orders,
        userName: users.name,
        name: items.name,
        needsWipe: items.needsWipe,
        status: requests.status,
      })
      .from(orders)
      .innerJoin(requests, eq(requests.id, orders.id))
      .innerJoin(users, isBuyer)
      .innerJoin(items, isItem)
      .where(where)
      .orderBy(desc(orders.id));
    const total = db
      .select({ total: count() })
      .from(orders)
      .innerJoin(users, isBuyer)
      .innerJoin(items, isItem)
      .where(where)
      .then((counted) => only(counted).total);
    return mapPage(await readPage(rows, total, input), ({ order, ...row }) => ({
      ...order,
      ...row,
      isReturned: row.status === 'returned',
      payBy: order.payBy ?? '',
    }));
  }),

  handle(confirmPayment, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, paymentNote } = caller.input;
      const order = await lockOthers(tx, caller, id);
      if (order.state === 'paid' || order.state === 'handed') return;
      if (order.state !== 'unpaid') throw refused(NOT_UNPAID);
      await moveOrder(tx, caller, order, { state: 'paid', paymentNote });
    }),
  ),

  handle(handOverItem, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, isWiped } = caller.input;
      const order = await lockOthers(tx, caller, id);
      if (order.state === 'handed') return;
      if (order.state !== 'paid')
        throw refused({ zh: '付款后才能交付', en: 'It must be paid for first' });
      if ((await requireRow(tx, items, ITEM, order.itemId)).needsWipe && !isWiped)
        throw badValue('isWiped', { zh: '须先清除其中的数据', en: 'Its data must be wiped first' });
      await moveOrder(tx, caller, order, { state: 'handed', isWiped });
    }),
  ),

  handle(cancelOrder, (caller) =>
    caller.db.transaction(async (tx) => {
      const { user, input } = caller;
      const { userId } = await requireRow(tx, orders, ORDER, input.id);
      if (userId !== user.id && !hasPermission(user, [MANAGE_GOODS])) throw forbidden();
      await cancelReturned(tx, caller, input.id);
      const order = await lockRow(tx, orders, ORDER, input);
      if (order.state === 'cancelled' || order.state === 'refused') return;
      if (order.state !== 'unpaid') throw refused(NOT_UNPAID);
      await moveOrder(tx, caller, order, { state: 'cancelled' });
    }),
  ),
];
