import Box from '@mui/material/Box';
import { Fragment, type ReactNode } from 'react';

interface FactsProps {
  items: [label: string, value: ReactNode][];
  /** For a record that is the screen's subject. */
  isRoomy?: boolean;
}

/** A record's fields as labels and values. Those without a value are left out. */
export function Facts({ items, isRoomy }: FactsProps): ReactNode {
  return (
    <Box
      component="dl"
      sx={{
        display: 'grid',
        gridTemplateColumns: `${isRoomy ? '116px' : 'max-content'} minmax(0, 1fr)`,
        gap: isRoomy ? '8px 16px' : '4px 16px',
        m: 0,
        fontSize: 13,
        '& dt': { color: 'text.secondary' },
        '& dd': { m: 0, overflowWrap: 'anywhere' },
      }}
    >
      {items
        .filter(([, value]) => value === 0 || Boolean(value))
        .map(([label, value], at) => (
          <Fragment key={at}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </Box>
  );
}
