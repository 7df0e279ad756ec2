import Check from '@mui/icons-material/Check';
import ViewColumnOutlined from '@mui/icons-material/ViewColumnOutlined';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { IconAction } from '../icon-action';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { useRoute } from '../route';
import type { Column } from './types';

/** The address lists the columns that differ from their default. */
const PARAMETER = 'toggled';

export function shownColumns<Row>(columns: Column<Row>[], query: URLSearchParams): Column<Row>[] {
  const toggled = query.getAll(PARAMETER);
  return columns.filter(({ key, optional = false }) => toggled.includes(key) === optional);
}

export function ColumnToggles<Row>({ columns }: { columns: Column<Row>[] }): ReactNode {
  const t = useMessages(uiMessages);
  const { query, setQuery } = useRoute();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const shown = shownColumns(columns, query);

  const toggle = (key: string): void => {
    const toggled = new Set(query.getAll(PARAMETER));
    if (!toggled.delete(key)) toggled.add(key);
    setQuery({ [PARAMETER]: [...toggled] });
  };

  return (
    <>
      <IconAction
        label={t.columns}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ display: { xs: 'none', sm: 'inline-flex' } }}
      >
        <ViewColumnOutlined />
      </IconAction>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {columns.map((column) => {
          const isShown = shown.includes(column);
          return (
            <MenuItem
              key={column.key}
              role="menuitemcheckbox"
              aria-checked={isShown}
              disabled={isShown && shown.length === 1}
              onClick={() => toggle(column.key)}
            >
              <Check fontSize="small" color="primary" sx={{ opacity: isShown ? 1 : 0 }} />
              {column.label}
            </MenuItem>
          );
        })}
      </Menu>
    </>
  );
}
