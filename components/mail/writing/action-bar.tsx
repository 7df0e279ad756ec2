import Box from '@mui/material/Box';
import type { ReactNode } from 'react';

/** A form's buttons, which stay in view under a long text. */
export function ActionBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <Box
      sx={{
        position: 'sticky',
        bottom: 0,
        zIndex: 2,
        display: 'flex',
        alignItems: 'center',
        gap: 1,
        my: -1,
        py: 1.5,
        bgcolor: 'background.paper',
      }}
    >
      {children}
    </Box>
  );
}
