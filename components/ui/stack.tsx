import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';

const STACK = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 2,
  alignItems: 'start',
  alignContent: 'start',
};

/** Parts of a screen, one under another. With `aside`, that stands beside them where there is room. */
export function Stack({ aside, children }: { aside?: ReactNode; children: ReactNode }): ReactNode {
  if (!aside) return <Box sx={STACK}>{children}</Box>;
  return (
    <Box
      sx={{ ...STACK, gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 340px' } }}
    >
      <Box sx={STACK}>{children}</Box>
      <Box sx={STACK}>{aside}</Box>
    </Box>
  );
}

/** Buttons or tags in a row that wraps. */
export function Inline({ children }: { children: ReactNode }): ReactNode {
  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        gap: 1,
        '&:empty': { display: 'none' },
      }}
    >
      {children}
    </Box>
  );
}

/** What someone has written, with its line breaks; or else `none`, more quietly. */
export function Prose({ text, none }: { text: string; none?: string }): ReactNode {
  if (!text) return none && <Typography color="textSecondary">{none}</Typography>;
  return (
    <Typography
      translate="no"
      sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', lineHeight: 1.7 }}
    >
      {text}
    </Typography>
  );
}
