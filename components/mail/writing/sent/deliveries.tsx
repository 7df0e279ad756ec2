import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { DeliveryTag } from '@/components/ui/delivery-status';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { writingMessages } from '../messages';
import { useRetry, type Delivery } from './use-retry';

const list = {
  flexShrink: 0,
  maxHeight: 220,
  m: 0,
  p: 0,
  overflow: 'auto',
  border: BORDER,
  borderRadius: 1,
  '& li': { display: 'flex', alignItems: 'start', gap: 1, px: 1.5, py: 0.75, fontSize: 13 },
  '& li + li': { borderTop: BORDER },
};

/** How a sent mail stands with each recipient, those who need attention first. */
export function Deliveries(props: { mailId: string; recipients: Delivery[] }): ReactNode {
  const t = useMessages(writingMessages);
  const retry = useRetry();
  const isSent = ({ status }: Delivery): number => Number(status === 'sent');
  return (
    <Box component="ul" aria-label={t.delivery} tabIndex={0} sx={list}>
      {[...props.recipients]
        .sort((one, other) => isSent(one) - isSent(other))
        .map((to) => (
          <li key={to.address}>
            <DeliveryTag status={to.status} />{' '}
            <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
              {to.address}
              <Typography variant="caption" component="div" color="textSecondary">
                {to.error}
              </Typography>
            </Box>
            {to.status !== 'sent' && to.status !== 'sending' && (
              <Button
                size="small"
                aria-label={`${t.retry} ${to.address}`}
                disabled={retry.isRunning}
                onClick={() => retry.run(props.mailId, to)}
              >
                {t.retry}
              </Button>
            )}
          </li>
        ))}
    </Box>
  );
}
