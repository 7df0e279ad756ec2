import type * as z from 'zod';
import { noteOn, reopen } from '@/hrmserver/features/approvals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { badValue, forbidden, refused, stale, type Refusal } from '@/hrmserver/platform/refusal';
import { exceeds, withSign } from '@/lib/common/money';
import {
  ceilingOf,
  STATE_NAMES,
  type cancelPurchase,
  type orderPurchase,
} from '@/lib/contract/purchase';
import { movePurchase } from './move';
import { actionsOf, lockPurchase } from './policy';
import { readSettings } from './settings';
import type { Purchase } from './tables';

type Order = Pick<Purchase, 'supplier' | 'orderNote'> & { cost: string };

export const claimed = (): Refusal =>
  refused({
    zh: '这项采购已有报销单，不能修改金额或取消',
    en: 'A claim pays this purchase, so its cost cannot be changed nor can it be cancelled',
  });

export const notNow = ({ state }: Purchase): Refusal =>
  refused({
    zh: `这项采购的状态是“${STATE_NAMES[state].zh}”，不能这样处理`,
    en: `That cannot be done to a purchase whose status is “${STATE_NAMES[state].en}”`,
  });

async function askAgain(
  tx: Tx,
  caller: SignedIn,
  old: Purchase,
  order: Order,
  ceiling: string,
): Promise<void> {
  const { supplier, cost, orderNote } = order;
  if (old.state !== 'approved' && old.state !== 'ordered')
    throw badValue('cost', {
      zh: `已有到货，金额不能超过 ${withSign(ceiling)}；超出的部分请另行申请`,
      en: `Goods have arrived, so it cannot go above ${withSign(ceiling)}; ask for the rest in a new request`,
    });
  if (!orderNote)
    throw badValue('note', {
      zh: `超过 ${withSign(ceiling)} 须重新审批，请写明原因`,
      en: `Above ${withSign(ceiling)} it needs approval again; say why`,
    });
  const change = { ...order, state: 'pending' as const, buyerId: caller.user.id, orderedAt: null };
  await movePurchase(tx, caller, old, change, {
    zh: '超支，重新审批',
    en: 'Over its amount, and in approval again',
  });
  const approved = withSign(old.approvedAmount ?? old.total);
  const overrun = { zh: `超出已批准的 ${approved}`, en: `Over the approved ${approved}` };
  await reopen(tx, caller, old.id, {
    values: { total: cost, supplier, overrun: overrun.zh },
    labels: { overrun: [overrun] },
    comment: orderNote,
  });
}

export async function placeOrder(
  caller: SignedIn,
  { id, version, supplier, cost, note }: z.output<typeof orderPurchase.request>,
): Promise<{ needsApproval: boolean }> {
  const { db, user, clock } = caller;
  const { tolerancePercent } = await readSettings(caller);
  const order = { supplier, cost, orderNote: note };
  return db.transaction(async (tx) => {
    // An overrun gives its approvers work.
    await excludeHandOver(tx);
    const { purchase: old, part } = await lockPurchase(tx, user, id);
    if (part !== 'buyer')
      throw forbidden({
        zh: '自己申请的采购须由别人下单',
        en: 'Someone else must order what you asked for',
      });
    const isSame = old.supplier === supplier && old.cost === cost && old.orderNote === note;
    const isUnderWay = !['approved', 'rejected', 'cancelled'].includes(old.state);
    if (isSame && isUnderWay && old.buyerId === user.id)
      return { needsApproval: old.state === 'pending' };
    if (old.claimId) throw claimed();
    if (!actionsOf(old, part).some((action) => action === 'order' || action === 'amend'))
      throw notNow(old);
    if (old.version !== version) throw stale();

    // A cost that stands already was within the tolerance of its day.
    const ceiling = ceilingOf(old.approvedAmount ?? old.total, tolerancePercent);
    const needsApproval = exceeds(cost, ceiling) && exceeds(cost, old.cost ?? '0');
    if (needsApproval) await askAgain(tx, caller, old, order, ceiling);
    else if (old.orderedAt)
      await movePurchase(tx, caller, old, order, { zh: '订单已更正', en: 'Order corrected' });
    else
      await movePurchase(tx, caller, old, {
        ...order,
        state: 'ordered',
        buyerId: user.id,
        orderedAt: clock.now(),
      });
    return { needsApproval };
  });
}

export function cancel(
  caller: SignedIn,
  { id, note }: z.output<typeof cancelPurchase.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { purchase, part } = await lockPurchase(tx, caller.user, id);
    if (purchase.state === 'cancelled') return;
    if (purchase.claimId) throw claimed();
    if (purchase.state === 'ordered' && part !== 'buyer')
      throw forbidden({
        zh: '已经下单，只有采购员可以取消',
        en: 'It has been ordered, so only a buyer can cancel it',
      });
    if (!actionsOf(purchase, part).includes('cancel')) throw notNow(purchase);
    await movePurchase(tx, caller, purchase, { state: 'cancelled', endNote: note });
    await noteOn(
      tx,
      caller,
      id,
      { zh: `取消采购：${note}`, en: `Cancelled the purchase: ${note}` }[caller.locale],
    );
  });
}
