import { and, eq, lt } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, numberOf, submit } from '@/hrmserver/features/approvals/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import { isZero } from '@/lib/common/money';
import { ORDERS_PATH, type orderItem, type OrderState } from '@/lib/contract/second-hand';
import { holdsOneOf, ITEM } from './items';
import { items, orders, type Order } from './tables';

/** The key of its kind of request. */
export const SECOND_HAND = 'second-hand';
export const ORDER = { zh: '申购', en: 'application' };

const DAYS_TO_PAY = 7;

export const orderMoved: AuditAction = {
  name: 'secondItem.order',
  label: { zh: '处理二手物品申购', en: 'Handled a second-hand sale' },
  fields: { state: { zh: '状态', en: 'Status' }, isWiped: { zh: '已清除数据', en: 'Wiped' } },
};

export async function apply(
  caller: SignedIn,
  input: z.output<typeof orderItem.request>,
): Promise<number> {
  const { db, user } = caller;
  const { itemId, note, price, ...submission } = input;
  const { name, assetNo } = await requireRow(db, items, ITEM, itemId);
  const request = {
    ...submission,
    kindId: await findKindId(db, SECOND_HAND),
    values: { name, price, assetNo, note },
  };

  return submit(caller, request, async (tx, id) => {
    // Under the item's lock, so that the last piece goes to one person.
    const item = await lockRow(tx, items, ITEM, { id: itemId });
    const held = await tx.select().from(orders).where(holdsOneOf(itemId));
    const [own, others] = [
      held.find((order) => order.id === id),
      held.filter((order) => order.id !== id),
    ];
    const asked = own?.price ?? item.price;
    if (!own && !item.isListed)
      throw refused({ zh: '这件物品已下架', en: 'That item is no longer on offer' });
    if (others.length >= item.quantity)
      throw refused({ zh: '这件物品已被订完', en: 'The last one has been taken' });
    if (!own && others.filter(({ userId }) => userId === user.id).length >= item.perPerson)
      throw refused({
        zh: `每人限购 ${item.perPerson} 件`,
        en: `The limit is ${item.perPerson} a person`,
      });
    if (price !== asked)
      throw refused({
        zh: `价格已改为 ${asked} 元，请重新打开`,
        en: `The price is now ¥${asked}; open it again`,
      });
    const row = { itemId, price, note };
    await tx
      .insert(orders)
      .values({ ...row, id, userId: user.id, state: 'pending' })
      .onConflictDoUpdate({ target: orders.id, set: row });
  });
}

const NEWS: Partial<Record<OrderState, (order: Order) => Text>> = {
  unpaid: ({ price, payBy }) => ({
    zh: `请在 ${payBy} 前向财务付款 ${price} 元`,
    en: `Pay finance ¥${price} by ${payBy}`,
  }),
  paid: () => ({ zh: '可以领取了', en: 'It is ready to collect' }),
  lapsed: () => ({
    zh: '逾期未付款，预订已取消',
    en: 'It was not paid in time, and is on offer again',
  }),
  cancelled: () => ({ zh: '预订已取消', en: 'The reservation was cancelled' }),
};

/** Stores an order's new state, and tells its applicant what that means for them. */
export async function moveOrder(
  tx: Tx,
  actor: Services & Partial<SignedIn>,
  old: Order,
  { isWiped, ...change }: Partial<Order> & { state: OrderState; isWiped?: boolean },
): Promise<void> {
  await tx.update(orders).set(change).where(eq(orders.id, old.id));
  const { name } = await requireRow(tx, items, ITEM, old.itemId);
  await audit(tx, { address: '', ...actor }, orderMoved, {
    target: `${name} (${numberOf(old.id)})`,
    before: { state: old.state },
    after: { state: change.state, isWiped: isWiped ? 'true' : undefined },
  });
  const content = NEWS[change.state]?.({ ...old, ...change });
  if (!content) return;
  const message = {
    key: `second-hand:${old.id}:${change.state}`,
    title: { zh: name, en: name },
    content,
  };
  await tell(tx, actor, [old.userId], { ...message, type: 'info', link: ORDERS_PATH });
}

export async function decideOrder(
  tx: Tx,
  services: Services,
  { requestId, status }: Ending,
): Promise<void> {
  const order = await lockRow(tx, orders, ORDER, { id: requestId });
  if (status !== 'approved') return moveOrder(tx, services, order, { state: 'refused' });
  if (isZero(order.price)) return moveOrder(tx, services, order, { state: 'paid' });
  await moveOrder(tx, services, order, {
    state: 'unpaid',
    payBy: dayAfter(services.clock.today(), DAYS_TO_PAY),
  });
}

export const lapseOrders: Job = {
  name: 'lapse-second-hand',
  title: { zh: '处理过期的二手信息', en: 'Lapse second-hand offers' },
  cron: '5 0 * * *',
  async run(services) {
    const isOverdue = and(eq(orders.state, 'unpaid'), lt(orders.payBy, services.clock.today()));
    await services.db.transaction(async (tx) => {
      for (const order of await tx.select().from(orders).where(isOverdue).for('update'))
        await moveOrder(tx, services, order, { state: 'lapsed' });
    });
  },
};
