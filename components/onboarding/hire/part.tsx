import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useId, type ReactNode } from 'react';
import { BORDER } from '@/components/ui/theme';

export function Part(props: { title: string; hint?: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <Box
      component="section"
      aria-labelledby={id}
      sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, pt: 2, borderTop: BORDER }}
    >
      <div>
        <Typography id={id} variant="h3" component="h2">
          {props.title}
        </Typography>
        {props.hint && (
          <Typography variant="body2" color="textSecondary">
            {props.hint}
          </Typography>
        )}
      </div>
      {props.children}
    </Box>
  );
}
