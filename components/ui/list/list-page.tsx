import Refresh from '@mui/icons-material/Refresh';
import Box from '@mui/material/Box';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { isOffered } from '@/lib/client/availability';
import type { Call } from '@/lib/contract/call';
import { CallGuard } from '../access';
import { IconAction } from '../icon-action';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { WhenLoaded } from '../on-demand';
import { PAGE_GUTTER, PageHeader, type PageHeaderProps } from '../page';
import { useIsActive, useRoute } from '../route';
import { Loaded, type EmptyStateProps } from '../states';
import { BORDER } from '../theme';
import { useAction } from '../use-call';
import { ACTIONS_KEY, RowActions } from './cell';
import { ColumnToggles, shownColumns } from './column-toggles';
import { ExportButton } from './export-button';
import { FilterBar } from './filter-bar';
import { NoRows } from './no-rows';
import { Pager } from './pager';
import { Rows } from './rows';
import type { Column, Identified, RowAction } from './types';
import { useEarlyClick } from './use-early-click';
import type { List } from './use-list';

export interface ListPageProps<Row> extends PageHeaderProps {
  list: List<Row>;
  columns: Column<Row>[];
  /** A click on a row, or Enter. */
  onOpen?: (row: Row) => void;
  rowActions?: { width: number; of: (row: Row) => RowAction[] };
  /** Turns on the check boxes, and gives the buttons for the rows that are ticked. */
  selectionActions?: (rows: Row[], untick: () => void) => ReactNode;
  /** Turns on the check boxes too, for buttons that stay beside `actions` while none is ticked. */
  toolbarActions?: (rows: Row[]) => ReactNode;
  /** A file call that takes the list's filters. */
  exportCall?: Call;
  /** Whatever else the refresh button should fetch again. */
  onRefresh?: () => Promise<unknown>;
  /** A row on a phone, where the usual card doesn't suit. */
  card?: (row: Row) => ReactNode;
  /** Shown when there are no rows and no filters. */
  empty?: EmptyStateProps;
  /** Stands between the heading and the filters. */
  banner?: ReactNode;
}

const NONE: ReadonlySet<string> = new Set();

/** On a phone the filters scroll away with the rows, so there it stays at the foot. */
const SELECTION_BAR = {
  display: 'flex',
  alignItems: 'center',
  gap: 1,
  mr: { sm: 1 },
  fontSize: 13,
  whiteSpace: 'nowrap',
  '@media (width < 640px)': {
    position: 'fixed',
    inset: 'auto 0 0',
    zIndex: 2,
    p: 1.5,
    borderTop: BORDER,
    bgcolor: 'background.paper',
  },
};

/** A list screen. Its paging, sorting, filters and columns are kept in the address. */
export function ListPage<Row extends Identified>(props: ListPageProps<Row>): ReactNode {
  const { title, list, rowActions, selectionActions, exportCall } = props;
  const { state, result } = list;
  const t = useMessages(uiMessages);
  const { query, setQuery } = useRoute();
  const isActive = useIsActive();
  const refresh = useAction(() => Promise.all([result.refetch(), props.onRefresh?.()]));

  const [selectedIds, setSelectedIds] = useState(NONE);
  const selected = result.data?.list.filter(({ id }) => selectedIds.has(id)) ?? [];

  const offered = props.columns.filter(isOffered);
  const columns = shownColumns(offered, query);
  if (rowActions) {
    const render = (row: Row): ReactNode => <RowActions actions={rowActions.of(row)} />;
    columns.push({ key: ACTIONS_KEY, label: t.actions, width: rowActions.width, render });
  }

  const body = useRef<HTMLDivElement>(null);
  useEarlyClick(body);
  useEffect(() => {
    // The grid scrolls by itself; on a phone the whole tab does.
    body.current?.querySelector('.MuiDataGrid-virtualScroller')?.scrollTo({ top: 0 });
    body.current?.closest('[data-scroller]')?.scrollTo({ top: 0 });
  }, [state.page]);

  const tools = (
    <>
      {selected.length > 0 && (
        <Box sx={SELECTION_BAR}>
          <Box sx={{ mr: 'auto' }}>{t.selected(selected.length)}</Box>
          {selectionActions?.(selected, () => setSelectedIds(NONE))}
        </Box>
      )}
      <IconAction label={t.refresh} loading={refresh.isRunning} onClick={() => refresh.run()}>
        <Refresh />
      </IconAction>
      <ColumnToggles columns={offered} />
    </>
  );
  // With nothing else under the heading, they would take a line to themselves.
  const isBare = list.filters.length === 0 && !props.banner;

  const actions = (
    <>
      {isBare && tools}
      {exportCall && (
        <CallGuard call={exportCall}>
          <ExportButton call={exportCall} request={list.request} name={title} />
        </CallGuard>
      )}
      {props.toolbarActions?.(selected)}
      {props.actions}
    </>
  );

  return (
    <Box sx={{ flex: 1, display: 'flex', flexDirection: 'column' }}>
      <Box
        sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, pt: 2, pb: 1 }}
      >
        <PageHeader title={title} summary={props.summary} actions={actions} />
        {props.banner}
        {!isBare && <FilterBar filters={list.filters}>{tools}</FilterBar>}
      </Box>
      <Box
        ref={body}
        aria-busy={result.isPlaceholderData}
        sx={{
          position: 'relative',
          flex: 1,
          display: 'flex',
          flexDirection: 'column',
          minHeight: 240,
          '&[aria-busy=true]': { opacity: 0.55, transition: 'opacity 150ms 150ms' },
        }}
      >
        <Loaded query={result}>
          {({ list: rows }) =>
            rows.length === 0 ? (
              <NoRows list={list} empty={props.empty} />
            ) : (
              <Rows
                isResting={!isActive}
                label={title}
                rows={rows}
                columns={columns}
                card={props.card}
                onOpen={props.onOpen}
                sort={state.sort}
                onSort={({ key, order }) => setQuery({ sort: key, order, page: undefined })}
                selection={
                  (selectionActions ?? props.toolbarActions) && {
                    ids: selectedIds,
                    onChange: setSelectedIds,
                  }
                }
              />
            )
          }
        </Loaded>
      </Box>
      {result.data && result.data.total > 0 && (
        <WhenLoaded>
          <Pager
            page={state.page}
            limit={state.limit}
            total={result.data.total}
            isCountCut={result.data.isCountCut}
          />
        </WhenLoaded>
      )}
    </Box>
  );
}
