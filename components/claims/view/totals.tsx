import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { useMessages } from '@/components/ui/locale';
import { isZero } from '@/lib/common/money';
import { claimMessages } from '../messages';
import { Money, type Detail } from '../parts';
import { approvedIn, type Review } from './use-review';

const TOTALS = {
  display: 'flex',
  flexWrap: 'wrap',
  gap: '8px 28px',
  m: 0,
  '& dt': { fontSize: 13, color: 'text.secondary' },
  '& dd': { m: 0, fontSize: 18, fontWeight: 600 },
};

/** Only the figures that differ from the one before. While finance cuts, they follow its form. */
export function Totals({ claim, mayCut }: { claim: Detail; mayCut: boolean }): ReactNode {
  const t = useMessages(claimMessages);
  const lines = useWatch({ name: 'lines' }) as Review['lines'];
  const approved = mayCut ? approvedIn({ lines }) : claim.approved;
  const isOffset = !isZero(claim.offset);
  const figures: [string, string | false][] = [
    [claim.type === 'advance' ? t.amount : t.claimed, claim.amount],
    [t.approved, approved !== claim.amount && approved],
    [t.offset, isOffset && claim.offset],
    [t.payable, isOffset && claim.payable],
    [t.outstanding, claim.outstanding],
  ];
  return (
    <Box component="dl" sx={TOTALS}>
      {figures.map(
        ([label, amount]) =>
          amount && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <Money amount={amount} />
              </dd>
            </div>
          ),
      )}
    </Box>
  );
}
