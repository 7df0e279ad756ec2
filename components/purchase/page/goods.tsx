import Box from '@mui/material/Box';
import LinearProgress from '@mui/material/LinearProgress';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { PlainTable, type TableColumn } from '@/components/ui/plain-table';
import { Time } from '@/components/ui/time';
import { withSign } from '@/lib/common/money';
import { amountOf } from '@/lib/contract/purchase';
import { purchaseMessages } from '../messages';
import type { Detail } from './detail';

type Line = Detail['lines'][number];

function Item({ item, spec }: Line): ReactNode {
  return (
    <Box sx={{ py: 0.75, whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
      {item}
      <Box sx={{ color: 'text.secondary', fontSize: 12 }}>{spec}</Box>
    </Box>
  );
}

function Progress({ item, received, quantity }: Line): ReactNode {
  return (
    <Box sx={{ display: 'inline-block', minWidth: 56 }}>
      {received} / {quantity}
      <LinearProgress
        aria-label={item}
        variant="determinate"
        color={received === quantity ? 'success' : 'primary'}
        value={(received / quantity) * 100}
      />
    </Box>
  );
}

export function Lines({ lines, total, order }: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  const count: TableColumn<Line> = order?.orderDate
    ? { label: t.arrived, render: (line) => <Progress {...line} /> }
    : { label: t.quantity, render: (line) => line.quantity };
  return (
    <Panel title={t.lines}>
      <PlainTable
        label={t.lines}
        rows={lines}
        columns={[
          { label: t.item, render: (line) => <Item {...line} /> },
          { ...count, isNumber: true },
          {
            label: t.unitPrice,
            isNumber: true,
            isMinor: true,
            render: (line) => withSign(line.unitPrice),
          },
          { label: t.amount, isNumber: true, render: (line) => withSign(amountOf(line)) },
        ]}
      />
      <Typography sx={{ px: 1, pt: 1.25, textAlign: 'end' }}>
        {t.total} <b>{withSign(total)}</b>
      </Typography>
    </Panel>
  );
}

export function Receipts({ receipts, lines }: Detail): ReactNode {
  const t = useMessages(purchaseMessages);
  const itemOf = (lineId: string): string => lines.find(({ id }) => id === lineId)?.item ?? '';
  if (receipts.length === 0) return null;
  return (
    <Panel title={t.receipts}>
      <Box
        component="ol"
        sx={{ display: 'grid', gap: 1.25, m: 0, p: 0, listStyle: 'none', overflowWrap: 'anywhere' }}
      >
        {receipts.map(({ id, userName, createDate, counts, note }) => (
          <li key={id}>
            <Typography>
              {counts.map(({ lineId, quantity }) => `${itemOf(lineId)} × ${quantity}`).join(' · ')}
            </Typography>
            <Typography variant="caption" color="textSecondary">
              <Time value={createDate} /> · {[userName, note].filter(Boolean).join(' · ')}
            </Typography>
          </li>
        ))}
      </Box>
    </Panel>
  );
}
