import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { BORDER } from '../theme';

/** Fields that belong together, in a frame with their name on it. */
export function Fieldset({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Box
      component="fieldset"
      sx={{ display: 'grid', gap: 1.5, minWidth: 0, m: 0, p: 1.5, border: BORDER, borderRadius: 1 }}
    >
      <Typography component="legend" variant="body2" sx={{ px: 0.5, fontWeight: 500 }}>
        {label}
      </Typography>
      {children}
    </Box>
  );
}
