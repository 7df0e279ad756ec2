import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { BORDER, FOCUS_RING } from './theme';

export interface TableColumn<Row> {
  label: string;
  render: (row: Row) => ReactNode;
  isNumber?: boolean;
  /** Left out on a phone. */
  isMinor?: boolean;
  /** On a phone, takes a line of its own under the other cells. It must be the last. */
  isNote?: boolean;
}

const TABLE = {
  width: '100%',
  borderCollapse: 'collapse',
  fontSize: 13,
  '& th, & td': {
    px: { xs: 0.5, sm: 1 },
    height: 36,
    textAlign: 'start',
    whiteSpace: 'nowrap',
    borderBottom: BORDER,
  },
  '& th': { fontWeight: 500, color: 'text.secondary', whiteSpace: 'normal', wordBreak: 'keep-all' },
  '& tbody tr:hover': { bgcolor: 'action.hover' },
  '& .minor': { display: { xs: 'none', sm: 'table-cell' } },
  '& .number': { textAlign: 'end', fontVariantNumeric: 'tabular-nums' },
  '@media (width < 640px)': {
    '& tr:has(.note)': {
      display: 'flex',
      flexWrap: 'wrap',
      py: 1,
      borderBottom: BORDER,
      '& > *': { flex: 1, height: 'auto', border: 0 },
      '& > .note': {
        flexBasis: '100%',
        whiteSpace: 'normal',
        fontSize: 12,
        color: 'text.secondary',
      },
    },
  },
};

/** For rows that need no paging or sorting. On a phone it scrolls sideways by itself. */
export function PlainTable<Row>(props: {
  label: string;
  rows: Row[];
  columns: TableColumn<Row>[];
  /** For rows that move, so that focus moves with them. */
  keyOf?: (row: Row) => string;
}): ReactNode {
  const cell = ({ isNumber, isMinor, isNote }: TableColumn<Row>): object => ({
    className: `${isNumber ? 'number' : ''} ${isMinor ? 'minor' : ''} ${isNote ? 'note' : ''}`,
  });
  return (
    <Box
      role="group"
      aria-label={props.label}
      tabIndex={0}
      sx={{ overflowX: 'auto', '&:focus-visible': FOCUS_RING }}
    >
      <Box component="table" sx={TABLE}>
        <thead>
          <tr>
            {props.columns.map((column) => (
              <th key={column.label} {...cell(column)}>
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, at) => (
            <tr key={props.keyOf?.(row) ?? at}>
              {props.columns.map((column) => (
                <td key={column.label} {...cell(column)}>
                  {column.render(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Box>
    </Box>
  );
}
