import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { tint, type Tone } from './theme';

/** A short coloured label: a status, a role, a count. */
export function Tag({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <Box
      component="span"
      sx={{
        display: 'inline-block',
        flexShrink: 0,
        px: 0.75,
        borderRadius: '4px',
        fontSize: 12,
        fontWeight: 500,
        lineHeight: '20px',
        whiteSpace: 'nowrap',
        color: `${tone}.main`,
        bgcolor: tint(tone),
      }}
    >
      {children}
    </Box>
  );
}
