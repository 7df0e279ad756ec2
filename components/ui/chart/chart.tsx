import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { onDemand } from '../on-demand';
import type { ChartProps } from './drawn-chart';

const DrawnChart = onDemand(async () => (await import('./drawn-chart')).DrawnChart);

/** Holds its place while the drawing code loads. */
export function Chart(props: ChartProps): ReactNode {
  return (
    <Box component="figure" aria-label={props.label} sx={{ m: 0, minHeight: props.height }}>
      <DrawnChart {...props} />
    </Box>
  );
}
