import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import type { Column, RowAction } from './types';

export const ROW_HEIGHT = 40;
export const HEADER_HEIGHT = 36;
export const CHECKBOX_WIDTH = 50;
export const ACTIONS_KEY = 'rowActions';

export function cellContent<Row>(column: Column<Row>, row: Row): ReactNode {
  return column.render ? column.render(row) : (row as Record<string, ReactNode>)[column.key];
}

/** One line, cut short where it doesn't fit. Plain text is whole in a tooltip. */
export function Cell<Row>({ column, row }: { column: Column<Row>; row: Row }): ReactNode {
  const content = cellContent(column, row);
  return (
    <div
      title={typeof content === 'string' ? content : undefined}
      style={{
        overflow: 'hidden',
        textOverflow: 'ellipsis',
        whiteSpace: 'nowrap',
        ...(column.isNumber && { textAlign: 'end', fontVariantNumeric: 'tabular-nums' }),
        color: column.muted ? 'var(--mui-palette-text-secondary)' : undefined,
      }}
    >
      {content}
    </div>
  );
}

export function RowActions({ actions }: { actions: RowAction[] }): ReactNode {
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', height: ROW_HEIGHT - 1, ml: -1 }}>
      {actions.map(({ label, run, danger }) => (
        <Button
          key={label}
          size="small"
          variant="text"
          color={danger ? 'error' : 'primary'}
          onClick={(event) => {
            event.stopPropagation();
            run();
          }}
        >
          {label}
        </Button>
      ))}
    </Box>
  );
}
