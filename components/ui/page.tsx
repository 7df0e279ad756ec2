import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';

export const PAGE_GUTTER = { xs: 1.5, sm: 2.5 };

export interface PageHeaderProps {
  title: string;
  /** Counts or a short explanation, beside the title. */
  summary?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, summary, actions }: PageHeaderProps): ReactNode {
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1, minHeight: 32 }}>
      <Typography variant="h2" component="h1" sx={{ overflowWrap: 'anywhere' }}>
        {title}
      </Typography>
      <Typography component="div" variant="body2" color="textSecondary" sx={{ mr: 'auto' }}>
        {summary}
      </Typography>
      {actions && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          {actions}
        </Box>
      )}
    </Box>
  );
}

interface PageProps extends PageHeaderProps {
  /** A sentence or two under the heading. */
  lead?: string;
  width?: number;
  children: ReactNode;
}

/** A screen that is not a list: a heading over one column of content. */
export function Page({ lead, width = 720, children, ...header }: PageProps): ReactNode {
  return (
    <Box sx={{ width: '100%', maxWidth: width, mx: 'auto', px: PAGE_GUTTER, py: { xs: 2, sm: 3 } }}>
      <PageHeader {...header} />
      {lead && (
        <Typography color="textSecondary" sx={{ mt: 0.75, overflowWrap: 'anywhere' }}>
          {lead}
        </Typography>
      )}
      <Box sx={{ mt: 2 }}>{children}</Box>
    </Box>
  );
}
