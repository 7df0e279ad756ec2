import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import type { ReactNode } from 'react';
import { Facts } from '../facts';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { BORDER } from '../theme';
import { ACTIONS_KEY, cellContent } from './cell';
import type { Identified, RowsProps } from './types';

export interface CardRowsProps<Row> extends RowsProps<Row> {
  card?: (row: Row) => ReactNode;
}

/** As tall as its row, so that a thumb finds it. */
const TICK = {
  p: '14px 8px 0 12px',
  '& input': { width: 18, height: 18, m: 0, accentColor: 'var(--mui-palette-primary-main)' },
};

/** The rows on a phone: the first column is the heading, and the others are listed under it. */
export function CardRows<Row extends Identified>(props: CardRowsProps<Row>): ReactNode {
  const { label, rows, columns, onOpen, card, selection } = props;
  const t = useMessages(uiMessages);
  const padding = { p: 1.5, pl: selection ? 0 : 1.5 };
  const actions = columns.find(({ key }) => key === ACTIONS_KEY);
  const [heading, ...others] = columns.filter((column) => column !== actions);

  const body = (row: Row): ReactNode =>
    card?.(row) ?? (
      <>
        <Box sx={{ fontWeight: 600, mb: 0.5 }}>{heading && cellContent(heading, row)}</Box>
        <Facts items={others.map((column) => [column.label, cellContent(column, row)])} />
      </>
    );

  const toggle = (id: string): void => {
    const ids = new Set(selection?.ids);
    if (!ids.delete(id)) ids.add(id);
    selection?.onChange(ids);
  };

  return (
    <Box component="ul" aria-label={label} sx={{ display: { sm: 'none' }, m: 0, p: 0 }}>
      {rows.map((row) => (
        <Box
          component="li"
          key={row.id}
          data-id={row.id}
          sx={{ display: 'flex', borderTop: BORDER }}
        >
          {selection && (
            <Box component="label" sx={TICK}>
              <input
                type="checkbox"
                aria-label={t.selectRow}
                checked={selection.ids.has(row.id)}
                onChange={() => toggle(row.id)}
              />
            </Box>
          )}
          <Box sx={{ flex: 1, minWidth: 0 }}>
            {onOpen ? (
              <ButtonBase
                component="div"
                data-opens
                onClick={() => onOpen(row)}
                sx={{ display: 'block', ...padding }}
              >
                {body(row)}
              </ButtonBase>
            ) : (
              <Box sx={padding}>{body(row)}</Box>
            )}
            {actions && <Box sx={{ ...padding, py: 0, mt: -1.5 }}>{cellContent(actions, row)}</Box>}
          </Box>
        </Box>
      ))}
    </Box>
  );
}
