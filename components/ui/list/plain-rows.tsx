import Box from '@mui/material/Box';
import type { CSSProperties, ReactNode } from 'react';
import { BORDER } from '../theme';
import { ACTIONS_KEY, Cell, CHECKBOX_WIDTH, HEADER_HEIGHT, ROW_HEIGHT } from './cell';
import type { Column, Identified, RowsProps } from './types';

function sizeOf<Row>({ width, grow, isNumber }: Column<Row>): CSSProperties {
  const flex = grow ? `${grow} 0 0` : 'none';
  return {
    flex,
    width,
    minWidth: width,
    padding: '0 10px',
    textAlign: isNumber ? 'end' : undefined,
  };
}

/** The rows as the grid will lay them out, less their buttons, until the grid is ready. */
export function PlainRows<Row extends Identified>(props: RowsProps<Row>): ReactNode {
  const { label, rows, columns, onOpen, selection } = props;
  return (
    <Box
      role="table"
      aria-label={label}
      sx={{
        flex: 1,
        overflow: 'auto',
        '& [role=row]': {
          display: 'flex',
          alignItems: 'center',
          height: ROW_HEIGHT,
          pl: selection ? `${CHECKBOX_WIDTH}px` : 0,
          borderBottom: BORDER,
        },
        '& [data-opens]:focus': { bgcolor: 'action.hover' },
        '& [role=columnheader]': { fontSize: 13, fontWeight: 500, color: 'text.secondary' },
      }}
    >
      <div role="row" style={{ height: HEADER_HEIGHT }}>
        {columns.map((column) => (
          <div key={column.key} role="columnheader" style={sizeOf(column)}>
            {column.label}
          </div>
        ))}
      </div>
      {rows.map((row) => (
        <div
          key={row.id}
          role="row"
          data-opens={onOpen && ''}
          tabIndex={-1}
          onClick={() => onOpen?.(row)}
          style={{ cursor: onOpen && 'pointer' }}
        >
          {columns.map((column) => (
            <div key={column.key} role="cell" style={sizeOf(column)}>
              {column.key !== ACTIONS_KEY && <Cell column={column} row={row} />}
            </div>
          ))}
        </div>
      ))}
    </Box>
  );
}
