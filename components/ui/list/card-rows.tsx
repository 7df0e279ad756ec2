import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import type { ReactNode } from 'react';
import { Facts } from '../facts';
import { BORDER } from '../theme';
import { ACTIONS_KEY, cellContent } from './cell';
import type { Identified, RowsProps } from './types';

export interface CardRowsProps<Row> extends RowsProps<Row> {
  card?: (row: Row) => ReactNode;
}

/** The rows on a phone: the first column is the heading, and the others are listed under it. */
export function CardRows<Row extends Identified>(props: CardRowsProps<Row>): ReactNode {
  const { label, rows, columns, onOpen, card } = props;
  const actions = columns.find(({ key }) => key === ACTIONS_KEY);
  const [heading, ...others] = columns.filter((column) => column !== actions);

  const body = (row: Row): ReactNode =>
    card?.(row) ?? (
      <>
        <Box sx={{ fontWeight: 600, mb: 0.5 }}>{heading && cellContent(heading, row)}</Box>
        <Facts items={others.map((column) => [column.label, cellContent(column, row)])} />
      </>
    );

  return (
    <Box component="ul" aria-label={label} sx={{ display: { sm: 'none' }, m: 0, p: 0 }}>
      {rows.map((row) => (
        <Box component="li" key={row.id} sx={{ display: 'block', borderTop: BORDER }}>
          {onOpen ? (
            <ButtonBase
              component="div"
              onClick={() => onOpen(row)}
              sx={{ display: 'block', p: 1.5 }}
            >
              {body(row)}
            </ButtonBase>
          ) : (
            <Box sx={{ p: 1.5 }}>{body(row)}</Box>
          )}
          {actions && <Box sx={{ px: 1.5, mt: -1.5 }}>{cellContent(actions, row)}</Box>}
        </Box>
      ))}
    </Box>
  );
}
