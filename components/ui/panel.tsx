import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useId, type ReactNode } from 'react';
import { BORDER } from './theme';

/** One titled part of a screen. */
export function Panel(props: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <Box
      component="section"
      aria-labelledby={id}
      sx={{ minWidth: 0, p: 2, pt: 1.25, border: BORDER, borderRadius: 1.5 }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 32, mb: 0.75 }}>
        <Typography id={id} variant="h3" component="h2" sx={{ flex: 1 }}>
          {props.title}
        </Typography>
        {props.actions}
      </Box>
      {props.children}
    </Box>
  );
}

/** Panels in two columns, and in one on a phone. */
export function Panels({ children }: { children: ReactNode }): ReactNode {
  const gridTemplateColumns = { xs: 'minmax(0, 1fr)', sm: 'repeat(2, minmax(0, 1fr))' };
  return <Box sx={{ display: 'grid', gridTemplateColumns, gap: 2 }}>{children}</Box>;
}
