import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { tint } from './theme';

const TILE = {
  display: 'grid',
  placeItems: 'center',
  flexShrink: 0,
  width: 30,
  height: 30,
  borderRadius: 1,
  fontWeight: 600,
  color: 'primary.main',
  bgcolor: tint('primary'),
};

/** Stands in for the icon of something that people name themselves. */
export function InitialTile({ name }: { name: string }): ReactNode {
  return (
    <Box aria-hidden sx={TILE}>
      {[...name][0]}
    </Box>
  );
}
