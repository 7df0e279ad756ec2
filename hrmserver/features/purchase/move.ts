import { and, eq } from 'drizzle-orm';
import { isQuiet, numberOf } from '@/hrmserver/features/approvals/public';
import { holdsAnyOf } from '@/hrmserver/platform/access/holders';
import { findEnabledRolesOf, findRoles, rightsOf } from '@/hrmserver/platform/access/roles';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { Ending } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { settle, tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { BUY, purchasePath, STATE_NAMES } from '@/lib/contract/purchase';
import { mayBuy } from './policy';
import { PURCHASE, purchases, type Purchase } from './tables';

const MOST_BUYERS_TOLD = 50;

export const purchaseMoved: AuditAction = {
  name: 'purchase.move',
  label: { zh: '处理采购', en: 'Handled a purchase' },
  fields: {
    state: { zh: '状态', en: 'Status' },
    supplier: { zh: '供应商', en: 'Supplier' },
    cost: { zh: '实际金额', en: 'Actual cost' },
  },
};

const keyOf = ({ id, version }: Purchase): string => `purchase:${id}:${version}`;

async function tellOf(
  tx: Tx,
  services: Services,
  userIds: number[],
  purchase: Purchase,
  news: Text,
): Promise<void> {
  if (isQuiet(services)) return;
  const about = `${purchase.title} (${numberOf(purchase.id)})`;
  await tell(tx, services, userIds, {
    key: keyOf(purchase),
    type: 'info',
    title: { zh: `采购：${news.zh}`, en: `Purchase: ${news.en}` },
    content: { zh: about, en: about },
    link: purchasePath(purchase.id),
  });
}

async function store(tx: Tx, old: Purchase, change: Partial<Purchase>): Promise<Purchase> {
  const row = { ...change, version: old.version + 1 };
  return only(await tx.update(purchases).set(row).where(eq(purchases.id, old.id)).returning());
}

/** Stores what someone did, and tells whichever of its applicant and its buyer that was not. */
export async function movePurchase(
  tx: Tx,
  caller: SignedIn,
  old: Purchase,
  change: Partial<Purchase>,
  news?: Text,
): Promise<void> {
  const moved = await store(tx, old, change);
  const audited = ({ state, supplier, cost }: Purchase): Record<string, string> => ({
    state,
    supplier,
    cost: cost ?? '',
  });
  await audit(tx, caller, purchaseMoved, {
    target: `${old.title} (${numberOf(old.id)})`,
    before: audited(old),
    after: audited(moved),
  });
  if (old.state === 'approved') await settle(tx, caller, keyOf(old));
  const told = [moved.userId, moved.buyerId ?? moved.userId].filter((id) => id !== caller.user.id);
  await tellOf(tx, caller, told, moved, news ?? STATE_NAMES[moved.state]);
}

/** Those who were given the permission, rather than holding it as administrators. */
async function findBuyers(tx: Tx, { id, userId }: Purchase): Promise<number[]> {
  const roleIds = (await findRoles(tx))
    .filter(({ permissions }) => permissions.includes(BUY))
    .map((role) => role.id);
  const holders = await tx
    .select()
    .from(users)
    .where(and(eq(users.status, 'active'), holdsAnyOf(tx, roleIds)))
    .orderBy(users.id)
    .limit(MOST_BUYERS_TOLD);
  const buyers: number[] = [];
  for (const account of holders.filter((holder) => holder.id !== userId)) {
    const roles = await findEnabledRolesOf(tx, account.id);
    if (await mayBuy(tx, { ...account, sessionId: 0, roles, ...rightsOf(roles) }, id))
      buyers.push(account.id);
  }
  return buyers;
}

/** In a round about an overrun, what is approved is the buyer's cost, and they hear how it ended. */
export async function decidePurchase(
  tx: Tx,
  services: Services,
  { requestId, status }: Ending,
): Promise<void> {
  const old = await lockRow(tx, purchases, PURCHASE, { id: requestId });
  const decided = await store(
    tx,
    old,
    status === 'approved'
      ? { state: status, approvedAmount: old.cost ?? old.total }
      : { state: status === 'rejected' ? status : 'cancelled' },
  );
  const waiting = decided.state === 'approved' ? await findBuyers(tx, decided) : [];
  await tellOf(
    tx,
    services,
    old.buyerId ? [old.buyerId] : waiting,
    decided,
    STATE_NAMES[decided.state],
  );
}
