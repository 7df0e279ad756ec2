import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Panel, Panels } from '@/components/ui/panel';
import { useCall } from '@/components/ui/use-call';
import { getLeaveAccount } from '@/lib/contract/leave-balances';
import { POOLS, type Pool } from '@/lib/contract/leave-settings';
import { LedgerSheet } from './ledger-sheet';
import { leaveMessages } from './messages';

function BalanceCard({ pool }: { pool: Pool }): ReactNode {
  const t = useMessages(leaveMessages);
  const { data } = useCall(getLeaveAccount, { pool });
  const [isOpen, setOpen] = useState(false);
  if (pool === 'childcare' && !data?.grants.length) return null;
  return (
    <Panel
      title={t[pool]}
      actions={
        <Button size="small" onClick={() => setOpen(true)}>
          {t.explain}
        </Button>
      }
    >
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'baseline', columnGap: 2 }}>
        <Typography sx={{ fontSize: 26, fontWeight: 600 }}>
          {data ? t.inDays(data.left) : '…'}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {data && `${t.given} ${data.given} · ${t.taken} ${data.taken}`}
        </Typography>
      </Box>
      {isOpen && <LedgerSheet pool={pool} onClose={() => setOpen(false)} />}
    </Panel>
  );
}

export function BalanceCards(): ReactNode {
  return (
    <Panels>
      {POOLS.map((pool) => (
        <BalanceCard key={pool} pool={pool} />
      ))}
    </Panels>
  );
}
