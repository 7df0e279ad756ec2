import Box from '@mui/material/Box';
import { useMemo, type ReactNode } from 'react';
import { onDemand } from '@/components/ui/on-demand';

const PdfPages = onDemand(async () => (await import('@/components/ui/preview/pdf-pages')).PdfPages);

const STAGE = {
  flex: 1,
  display: 'flex',
  flexDirection: 'column',
  gap: 1.5,
  minWidth: 0,
  p: { xs: 1, sm: 2 },
  overflow: 'auto',
  borderRadius: 1,
  bgcolor: 'action.hover',
};

/** A PDF that came in a reply, in the room that it is given. */
export function PdfStage({ label, base64 }: { label: string; base64: string }): ReactNode {
  const bytes = useMemo(
    () => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
    [base64],
  );
  return (
    <Box role="document" aria-label={label} translate="no" tabIndex={0} sx={STAGE}>
      <PdfPages key={base64} bytes={bytes} />
    </Box>
  );
}
