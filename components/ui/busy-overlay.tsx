import Backdrop from '@mui/material/Backdrop';
import CircularProgress from '@mui/material/CircularProgress';
import Portal from '@mui/material/Portal';
import type { ReactNode } from 'react';

/** Covers the whole window for as long as it is rendered. */
export function BusyOverlay({ label }: { label: string }): ReactNode {
  return (
    <Portal container={() => document.body}>
      <Backdrop
        open
        aria-hidden={false}
        role="status"
        sx={{ flexDirection: 'column', gap: 2, zIndex: 'snackbar', color: 'common.white' }}
      >
        <CircularProgress color="inherit" aria-label={label} />
        {label}
      </Backdrop>
    </Portal>
  );
}
