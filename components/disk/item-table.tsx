import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import TableSortLabel from '@mui/material/TableSortLabel';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER, sized, tint } from '@/components/ui/theme';
import type { Listing } from '@/lib/contract/disk';
import { ItemRow, type RowContext } from './item-row';
import type { Item } from './items';
import { diskMessages } from './messages';
import type { Commands } from './use-commands';
import { DROP_TARGET } from './use-drops';

const ELLIPSIS = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' };

/** The rows are plain elements, styled from here, since a hundred are drawn at once. */
const TABLE = {
  width: 1,
  tableLayout: 'fixed',
  borderSpacing: 0,
  '& th, & td': {
    ...ELLIPSIS,
    px: 1,
    textAlign: 'start',
    borderBottom: BORDER,
    fontSize: sized(13),
    color: 'text.secondary',
  },
  '& th': {
    position: 'sticky',
    top: 0,
    zIndex: 1,
    height: 36,
    fontWeight: 500,
    bgcolor: 'background.paper',
  },
  '& td': { height: { xs: 52, sm: sized(42, 3) }, userSelect: 'none' },
  '& tbody tr': {
    '&:hover': { bgcolor: 'action.hover' },
    '&[data-selected=true]': { bgcolor: tint('primary', 0.08) },
    ...DROP_TARGET,
  },
  '& .control': { width: { xs: 40, sm: 48 }, px: 0, textAlign: 'center', textOverflow: 'clip' },
  '& .name': { display: 'flex', alignItems: 'center', gap: 1, '& > div': { minWidth: 0 } },
  '& td a, & .title': {
    ...ELLIPSIS,
    display: 'block',
    width: 'fit-content',
    maxWidth: 1,
    color: 'inherit',
    textDecoration: 'none',
  },
  '& td a:hover': { color: 'primary.main', textDecoration: 'underline' },
  '& td .title': { fontSize: sized(14), color: 'text.primary' },
  '& .facts': { ...ELLIPSIS, display: { xs: 'block', sm: 'none' }, fontSize: 12 },
  '& .minor': { display: { xs: 'none', sm: 'table-cell' } },
  '& .least': { display: { xs: 'none', lg: 'table-cell' } },
};

export function ItemTable(
  props: Omit<RowContext, 'onMenu'> & { list: Item[]; commands: Commands },
): ReactNode {
  const { list, commands, ...context } = props;
  const { place, selection } = context;
  const [t, ui] = [useMessages(diskMessages), useMessages(uiMessages)];
  const [menu, setMenu] = useState<{ items: Item[]; top: number; left: number }>();
  const isBin = place.view === 'bin';
  const isAll = selection.items.length === list.length;

  const heading = (key: Listing['sort'], label: string, more?: object): ReactNode => {
    const { sort, order } = place.listing;
    const isActive = sort === key;
    const reversed = order === 'asc' ? 'desc' : 'asc';
    return (
      <th aria-sort={isActive ? `${order}ending` : undefined} {...more}>
        <TableSortLabel
          active={isActive}
          direction={order}
          onClick={() => place.change({ sort: key, order: isActive ? reversed : '', page: '' })}
        >
          {label}
        </TableSortLabel>
      </th>
    );
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { items } = selection;
    if (event.key === 'Delete') commands.run(isBin ? 'purge' : 'delete', items);
    else if (event.key === 'F2' && items.length === 1) commands.run('rename', items);
    else if (event.key === 'Escape') selection.set([]);
    else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) selection.set(list);
    else return;
    event.preventDefault();
  };
  const onMenu: RowContext['onMenu'] = (items, position) =>
    commands.offeredFor(items).length > 0 && setMenu({ items, ...position });

  return (
    <>
      <Box
        component="table"
        aria-label={t.title}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        sx={{ ...TABLE, '&:focus-visible': { outline: 0 } }}
      >
        <thead>
          <tr>
            <th className="control">
              <Checkbox
                checked={isAll}
                onChange={() => selection.set(isAll ? [] : list)}
                slotProps={{ input: { 'aria-label': ui.selectAll } }}
              />
            </th>
            {heading('name', t.name)}
            {(isBin || place.view === 'search') && (
              <th className="minor" style={{ width: '18%' }}>
                {t.place}
              </th>
            )}
            <th className="least" style={{ width: 120 }}>
              {isBin ? t.deletedBy : t.changedBy}
            </th>
            {heading('time', isBin ? t.deletedAt : t.changedAt, {
              className: 'minor',
              style: { width: 120 },
            })}
            {heading('size', t.size, { className: 'minor', style: { width: 88 } })}
            <th className="control" aria-label={ui.actions} />
          </tr>
        </thead>
        <tbody>
          {list.map((item) => (
            <ItemRow key={item.id} item={item} {...context} onMenu={onMenu} />
          ))}
        </tbody>
      </Box>
      {menu && (
        <Menu
          open
          anchorReference="anchorPosition"
          anchorPosition={menu}
          onClose={() => setMenu(undefined)}
        >
          {commands.offeredFor(menu.items).map(({ label, icon, run }) => (
            <MenuItem
              key={label}
              onClick={() => {
                setMenu(undefined);
                run();
              }}
              sx={{ '& svg': { color: 'text.secondary' } }}
            >
              {icon}
              {label}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
