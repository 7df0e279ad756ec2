import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo } from '@/components/ui/route';
import { shellMessages } from './messages';

export interface Crumb {
  title: string;
  /** Absent for a directory and for the current page. */
  address?: string;
}

const look = {
  flex: 1,
  minWidth: 0,
  '& ol': { display: 'flex', m: 0, p: 0, listStyle: 'none', color: 'text.secondary' },
  '& li': { display: { xs: 'none', sm: 'block' }, whiteSpace: 'nowrap' },
  '& a': { color: 'inherit', '&:not(:hover)': { textDecoration: 'none' } },
  '& li:not(:last-of-type)::after': { content: '"/"', mx: 1, opacity: 0.5 },
  '& li:last-of-type': {
    display: 'block',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    color: 'text.primary',
  },
};

export function Breadcrumb({ crumbs }: { crumbs: Crumb[] }): ReactNode {
  const t = useMessages(shellMessages);
  const linkTo = useLinkTo();
  return (
    <Box component="nav" aria-label={t.breadcrumb} sx={look}>
      <ol>
        {crumbs.map(({ title, address }, index) => (
          <li key={index}>{address ? <a {...linkTo(address)}>{title}</a> : title}</li>
        ))}
      </ol>
    </Box>
  );
}
