import HistoryIcon from '@mui/icons-material/History';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { getStaffHistory, type staffEvent } from '@/lib/contract/staff';
import { useStaffLabels } from '../labels';
import { staffMessages } from '../staff/messages';
import { Worded } from './field-value';

const STEP = {
  position: 'relative',
  pl: 2.5,
  pb: 2.5,
  borderLeft: BORDER,
  '&:last-child': { borderColor: 'transparent' },
  '&::before': {
    content: '""',
    position: 'absolute',
    left: -5,
    top: 6,
    width: 9,
    height: 9,
    borderRadius: '50%',
    bgcolor: 'primary.main',
  },
};

function Step({ event }: { event: Read<typeof staffEvent> }): ReactNode {
  const t = useMessages(staffMessages);
  const labels: Record<string, string | undefined> = useStaffLabels();
  return (
    <Box component="li" sx={STEP}>
      <Typography sx={{ fontWeight: 600 }}>
        {event.date} {t[event.kind]}
      </Typography>
      <Facts
        items={event.changes.map(({ field, before, after }) => [
          labels[field] ?? field,
          <>
            {before && (
              <>
                <Worded field={field} value={before} /> →{' '}
              </>
            )}
            <Worded field={field} value={after} />
          </>,
        ])}
      />
      <Typography variant="caption" color="textSecondary">
        {t.recordedBy(event.recordedBy, event.recordedAt.slice(0, 16))}
      </Typography>
    </Box>
  );
}

export function History({ id }: { id: string }): ReactNode {
  const t = useMessages(staffMessages);
  return (
    <Loaded query={useCall(getStaffHistory, { id }, { quiet: true })}>
      {({ list }) =>
        list.length === 0 ? (
          <EmptyState icon={<HistoryIcon />} title={t.noHistory} />
        ) : (
          <Box component="ol" sx={{ m: 0, pl: 1, listStyle: 'none' }}>
            {list.map((event) => (
              <Step key={event.id} event={event} />
            ))}
          </Box>
        )
      }
    </Loaded>
  );
}
