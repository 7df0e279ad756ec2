import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { StageBar } from '@/components/ui/stage-bar';
import { purchaseMessages } from '../messages';
import type { Detail } from './detail';

/** A claim may be paid before the goods are all there. */
export function Stages({ state, order, claim }: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  if (state === 'rejected' || state === 'cancelled') return null;
  return (
    <StageBar
      label={t.stages}
      stages={[
        [t.approvalStage, state !== 'pending' && state !== 'returned'],
        [t.orderStage, Boolean(order?.orderDate)],
        [t.receiptStage, state === 'received' || state === 'closed'],
        [t.claimStage, claim?.status === 'approved'],
      ]}
    />
  );
}
