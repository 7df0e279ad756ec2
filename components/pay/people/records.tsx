import Add from '@mui/icons-material/Add';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { RowActions } from '@/components/ui/list/cell';
import { useEditing, type EditorProps } from '@/components/ui/list/editing';
import type { Identified } from '@/components/ui/list/types';
import { Panel } from '@/components/ui/panel';
import { BORDER } from '@/components/ui/theme';
import type { Call } from '@/lib/contract/call';
import { ON_FILES } from './parts';

interface Props<Row> {
  title: string;
  addLabel: string;
  none: string;
  rows: Row[];
  remove: Call;
  heading: (row: Row) => string;
  /** Those that are '' or false are left out. */
  details?: (row: Row) => (string | false)[];
  /** For records that are only added and deleted. */
  isFixed?: boolean;
  dialog: (editor: EditorProps<Row>) => ReactNode;
}

/** One kind of dated record in a pay file. */
export function Records<Row extends Identified>(props: Props<Row>): ReactNode {
  const { title, addLabel, none, rows, remove, heading, details, isFixed } = props;
  const { rowActions, dialog, open } = useEditing<Row>({
    remove,
    refresh: ON_FILES,
    nameOf: heading,
    addLabel,
  });
  const add = rowActions && (
    <Button size="small" startIcon={<Add />} onClick={() => open()}>
      {addLabel}
    </Button>
  );
  return (
    <Panel title={title} actions={add}>
      {rows.length === 0 && <Typography color="textSecondary">{none}</Typography>}
      {rows.map((row) => (
        <Box
          key={row.id}
          sx={{ display: 'flex', alignItems: 'center', gap: 2, py: 0.5, borderTop: BORDER }}
        >
          <Box sx={{ flex: 1, minWidth: 0, py: 0.5, overflowWrap: 'anywhere' }}>
            <Typography sx={{ fontWeight: 500 }}>{heading(row)}</Typography>
            <Typography variant="body2" color="textSecondary">
              {details?.(row).filter(Boolean).join(' · ')}
            </Typography>
          </Box>
          {rowActions && (
            <RowActions actions={rowActions.of(row).filter(({ danger }) => danger ?? !isFixed)} />
          )}
        </Box>
      ))}
      {dialog && props.dialog(dialog)}
    </Panel>
  );
}
