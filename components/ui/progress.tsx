import Box from '@mui/material/Box';
import LinearProgress from '@mui/material/LinearProgress';
import type { ReactNode } from 'react';

/** How far something has come, with its figure beside it. */
export function Progress(props: { label: string; percent: number; text?: string }): ReactNode {
  const { label, percent, text = `${percent}%` } = props;
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, minWidth: 0, height: '100%' }}>
      <LinearProgress
        variant="determinate"
        aria-label={label}
        value={Math.min(percent, 100)}
        color={percent >= 100 ? 'success' : 'primary'}
        sx={{ flex: 1, height: 6, borderRadius: 3, bgcolor: 'action.selected' }}
      />
      <Box
        component="span"
        sx={{ minWidth: 44, fontSize: 13, textAlign: 'end', fontVariantNumeric: 'tabular-nums' }}
      >
        {text}
      </Box>
    </Box>
  );
}
