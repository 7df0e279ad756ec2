import { DataGrid, GRID_CHECKBOX_SELECTION_FIELD, type GridColDef } from '@mui/x-data-grid';
import { useMemo, type ReactNode } from 'react';
import { isOffered } from '@/lib/client/availability';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { BORDER, FOCUS_RING, sized } from '../theme';
import { Cell, HEADER_HEIGHT, ROW_HEIGHT } from './cell';
import type { Identified, RowsProps } from './types';

const SORTING_ORDER = ['asc', 'desc'] as const;

const look = {
  border: 0,
  borderRadius: 0,
  fontSize: sized(14),
  '--DataGrid-t-color-background-base': 'transparent',
  '--DataGrid-t-header-background-base': 'var(--mui-palette-background-paper)',
  '--DataGrid-rowBorderColor': 'var(--mui-palette-divider)',
  bgcolor: 'transparent',
  '& .MuiDataGrid-columnHeaderTitle': { fontSize: 13, fontWeight: 500, color: 'text.secondary' },
  '& .MuiDataGrid-columnSeparator': { opacity: 0 },
  '& .MuiDataGrid-columnHeaders:hover .MuiDataGrid-columnSeparator': { opacity: 1 },
  // It overhangs the last column, and would make every list scroll sideways by a few pixels.
  '& .MuiDataGrid-columnHeader--last .MuiDataGrid-columnSeparator': { display: 'none' },
  '& .MuiDataGrid-row--lastVisible': { borderBottom: BORDER },
  '& .MuiDataGrid-cell, & .MuiDataGrid-columnHeader': {
    '&:focus, &:focus-within': { outline: 'none' },
    '&:focus-visible': FOCUS_RING,
  },
};

export function GridRows<Row extends Identified>(props: RowsProps<Row>): ReactNode {
  const { label, rows, columns, sort, onSort, onOpen, selection } = props;
  const t = useMessages(uiMessages);

  const gridColumns = useMemo(
    () =>
      columns.map((column): GridColDef<Row> => ({
        field: column.key,
        headerName: column.label,
        headerAlign: column.isNumber ? 'right' : 'left',
        sortable:
          Boolean(column.sortable) && isOffered({ bundledOnly: column.sortable === 'bundledOnly' }),
        ...(column.grow ? { flex: column.grow, minWidth: column.width } : { width: column.width }),
        renderCell: ({ row }) => <Cell column={column} row={row} />,
      })),
    [columns],
  );
  const [sortKey, sortOrder] = [sort?.key, sort?.order];
  const sortModel = useMemo(
    () => (sortKey ? [{ field: sortKey, sort: sortOrder }] : []),
    [sortKey, sortOrder],
  );
  const selectedIds = selection?.ids;
  const selectionModel = useMemo(
    () => ({ type: 'include' as const, ids: new Set(selectedIds) }),
    [selectedIds],
  );
  const localeText = useMemo(
    () => ({
      columnHeaderSortIconLabel: t.sort,
      checkboxSelectionHeaderName: t.selectRow,
      checkboxSelectionSelectRow: t.selectRow,
      checkboxSelectionUnselectRow: t.selectRow,
      checkboxSelectionSelectAllRows: t.selectAll,
      checkboxSelectionUnselectAllRows: t.selectAll,
    }),
    [t],
  );

  return (
    <DataGrid
      aria-label={label}
      rows={rows}
      columns={gridColumns}
      rowHeight={ROW_HEIGHT}
      columnHeaderHeight={HEADER_HEIGHT}
      localeText={localeText}
      hideFooter
      disableEval
      disableColumnMenu
      disableColumnFilter
      // A page is short, and with every row present the browser's own search finds them all.
      disableVirtualization
      sortingMode="server"
      sortingOrder={SORTING_ORDER}
      sortModel={sortModel}
      onSortModelChange={([next]) => next?.sort && onSort({ key: next.field, order: next.sort })}
      checkboxSelection={Boolean(selection)}
      disableRowSelectionOnClick
      disableRowSelectionExcludeModel
      rowSelectionModel={selectionModel}
      onRowSelectionModelChange={({ ids }) => selection?.onChange(new Set([...ids].map(String)))}
      onCellClick={({ row, field }) => field !== GRID_CHECKBOX_SELECTION_FIELD && onOpen?.(row)}
      onCellKeyDown={({ row }, event) => {
        if (event.key !== 'Enter' || event.target !== event.currentTarget) return;
        event.preventDefault();
        onOpen?.(row);
      }}
      sx={[look, { '& .MuiDataGrid-row': { cursor: onOpen && 'pointer' } }]}
    />
  );
}
