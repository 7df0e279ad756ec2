import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { Tag } from '@/components/ui/tag';
import { FileList } from '@/components/ui/upload/file-list';
import { lesserOf, minus, withSign } from '@/lib/common/money';
import { purchaseMessages } from '../messages';
import type { Detail } from './detail';

const QUOTE = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'repeat(2, minmax(0, 1fr))' },
  alignItems: 'center',
  gap: '4px 16px',
};

export function Quotes({ quotes, soleReason, supplier: chosen }: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  if (quotes.length === 0 && !soleReason) return null;
  const amounts = quotes.map(({ amount }) => amount);
  const lowest = amounts.reduce(lesserOf, amounts[0] ?? '0');
  return (
    <Panel title={t.quotes}>
      <Box sx={{ display: 'grid', gap: 1.5 }}>
        {quotes.map(({ supplier, amount, files }) => (
          <Box key={supplier} sx={QUOTE}>
            <div>
              <Typography sx={{ overflowWrap: 'anywhere' }}>
                {supplier} {supplier === chosen && <Tag tone="primary">{t.chosen}</Tag>}
              </Typography>
              <Typography variant="body2" color="textSecondary">
                <Box component="b" sx={{ mr: 1, color: 'text.primary' }}>
                  {withSign(amount)}
                </Box>
                {amount !== lowest && `+${withSign(minus(amount, lowest))}`}
                {amount === lowest && quotes.length > 1 && <Tag tone="success">{t.lowest}</Tag>}
              </Typography>
            </div>
            <FileList label={t.quoteFile} files={files} />
          </Box>
        ))}
        {soleReason && <Facts items={[[t.soleReason, soleReason]]} />}
      </Box>
    </Panel>
  );
}
