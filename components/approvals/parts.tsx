import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { BORDER, type Tone } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import { countApprovals } from '@/lib/contract/approval-counts';
import { labelOf } from '@/lib/contract/approval-rules';
import { getRequest, listRequests, type RequestStatus } from '@/lib/contract/approvals';
import { approvalMessages } from './messages';

const TONES: Record<RequestStatus, Tone> = {
  running: 'primary',
  returned: 'warning',
  approved: 'success',
  rejected: 'error',
  withdrawn: 'info',
  cancelled: 'info',
};

export function StatusTag({ status }: { status: RequestStatus }): ReactNode {
  return <Tag tone={TONES[status]}>{useMessages(approvalMessages)[status]}</Tag>;
}

export function useRefreshApprovals(): () => Promise<void> {
  const refresh = useRefresh();
  return () => refresh(countApprovals, listRequests, getRequest);
}

export function useLabel(): (field: { label: string; labelEn?: string }) => string {
  const { locale } = useLocale();
  return (field) => labelOf(field)[locale];
}

const STOP = {
  position: 'relative',
  pl: 3,
  pb: 1.75,
  overflowWrap: 'anywhere',
  '&::after': {
    content: '""',
    position: 'absolute',
    left: 4,
    top: 20,
    bottom: -3,
    borderLeft: BORDER,
  },
  '&:last-of-type::after': { display: 'none' },
};

/** One point on a line that runs down the page. Without a `tone` it is hollow: still to come. */
export function Stop({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const dot = {
    position: 'absolute',
    left: 0,
    top: 7,
    width: 9,
    height: 9,
    borderRadius: '50%',
    border: '1px solid',
  } as const;
  return (
    <Box component="li" sx={STOP}>
      <Box
        sx={{
          ...dot,
          color: tone ? `${tone}.main` : 'text.secondary',
          bgcolor: tone && 'currentColor',
        }}
      />
      {children}
    </Box>
  );
}

export function Stops({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Box component="ol" aria-label={label} sx={{ m: 0, p: 0, listStyle: 'none' }}>
      {children}
    </Box>
  );
}
