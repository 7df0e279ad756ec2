import Box from '@mui/material/Box';
import type { ReactNode } from 'react';

const BAR = {
  display: 'grid',
  gridAutoFlow: 'column',
  gridAutoColumns: '1fr',
  gap: 0.5,
  m: 0,
  p: 0,
  listStyle: 'none',
};

/** How far something has come. The first stage that isn't done is the present one. */
export function StageBar(props: {
  label: string;
  stages: [name: string, isDone: boolean][];
}): ReactNode {
  const current = props.stages.findIndex(([, isDone]) => !isDone);
  return (
    <Box component="ol" aria-label={props.label} sx={BAR}>
      {props.stages.map(([name, isDone], at) => (
        <Box
          component="li"
          key={name}
          aria-current={at === current ? 'step' : undefined}
          sx={{
            pt: 0.5,
            fontSize: 13,
            borderTop: '3px solid',
            borderColor: isDone ? 'success.main' : at === current ? 'primary.main' : 'divider',
            color: at === current ? 'text.primary' : 'text.secondary',
            fontWeight: at === current ? 500 : 400,
          }}
        >
          {name}
          {isDone && ' ✓'}
        </Box>
      ))}
    </Box>
  );
}
