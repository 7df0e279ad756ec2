import Box from '@mui/material/Box';
import { Fragment, type ReactNode } from 'react';

/** A record's fields as labels and values. Those without a value are left out. */
export function Facts({ items }: { items: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <Box
      component="dl"
      sx={{
        display: 'grid',
        gridTemplateColumns: 'max-content minmax(0, 1fr)',
        gap: '4px 16px',
        m: 0,
        fontSize: 13,
        '& dt': { color: 'text.secondary' },
        '& dd': { m: 0, overflowWrap: 'anywhere' },
      }}
    >
      {items
        .filter(([, value]) => value === 0 || Boolean(value))
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </Box>
  );
}
