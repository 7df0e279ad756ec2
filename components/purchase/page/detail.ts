import { useRefreshApprovals } from '@/components/approvals/panel/public';
import { useRefresh } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { getPurchase, listPurchases, type purchaseDetail } from '@/lib/contract/purchase';

export type Detail = Read<typeof purchaseDetail>;

export function useRefreshPurchase(): () => Promise<unknown> {
  const [refresh, refreshApprovals] = [useRefresh(), useRefreshApprovals()];
  return () => Promise.all([refresh(getPurchase, listPurchases), refreshApprovals()]);
}
