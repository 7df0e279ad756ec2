import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { purchaseMessages } from '../messages';
import type { Detail } from './detail';

const BAR = {
  display: 'grid',
  gridAutoFlow: 'column',
  gridAutoColumns: '1fr',
  gap: 0.5,
  m: 0,
  p: 0,
  listStyle: 'none',
};

/** How far it has come. A claim may be paid before the goods are all there. */
export function Stages({ state, order, claim }: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  if (state === 'rejected' || state === 'cancelled') return null;
  const done = [
    state !== 'pending' && state !== 'returned',
    Boolean(order?.orderDate),
    state === 'received' || state === 'closed',
    claim?.status === 'approved',
  ];
  const current = done.indexOf(false);
  return (
    <Box component="ol" aria-label={t.stages} sx={BAR}>
      {[t.approvalStage, t.orderStage, t.receiptStage, t.claimStage].map((name, at) => (
        <Box
          component="li"
          key={name}
          aria-current={at === current ? 'step' : undefined}
          sx={{
            pt: 0.5,
            fontSize: 13,
            borderTop: '3px solid',
            borderColor: done[at] ? 'success.main' : at === current ? 'primary.main' : 'divider',
            color: at === current ? 'text.primary' : 'text.secondary',
            fontWeight: at === current ? 500 : 400,
          }}
        >
          {name}
          {done[at] && ' ✓'}
        </Box>
      ))}
    </Box>
  );
}
