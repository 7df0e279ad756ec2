import MoreHoriz from '@mui/icons-material/MoreHoriz';
import PeopleAltOutlined from '@mui/icons-material/PeopleAltOutlined';
import Checkbox from '@mui/material/Checkbox';
import IconButton from '@mui/material/IconButton';
import type { MouseEvent, ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { shortTime } from '@/components/ui/time';
import { formatSize } from '@/lib/common/file-size';
import { BASE_PATH } from '@/lib/common/paths';
import { ItemIcon } from './item-icon';
import { allMay, type Item } from './items';
import { diskMessages } from './messages';
import type { Drops } from './use-drops';
import { addressOf, type Place } from './use-place';
import type { Selection } from './use-selection';

export interface RowContext {
  place: Place;
  selection: Selection;
  drops: Drops;
  today: string;
  onMenu: (items: Item[], position: { top: number; left: number }) => void;
}

const isOnControl = ({ target }: MouseEvent): boolean =>
  (target as Element).closest('a, button, input') !== null;

function linkTo(address: string, follow: () => void): object {
  const onClick = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    // The second click of a double one would land in the folder that the first has opened.
    if (event.detail < 2) follow();
  };
  return { href: BASE_PATH + address, draggable: false, onClick };
}

export function ItemRow({
  item,
  place,
  selection,
  drops,
  today,
  onMenu,
}: RowContext & { item: Item }): ReactNode {
  const t = useMessages(diskMessages);
  const { id, name, isFolder, place: parent } = item;
  const isBin = place.view === 'bin';
  const isSelected = selection.has(item);
  const group = isSelected ? selection.items : [item];
  const [time, size] = [shortTime(item.changedAt, today), isFolder ? '' : formatSize(item.size)];
  const open = (): void => (isFolder ? place.go({ folder: id }) : place.change({ file: id }));
  const address = isFolder
    ? addressOf({ folder: id })
    : `${addressOf(parent ? { folder: parent.id } : { view: 'shared' })}&file=${id}`;

  return (
    <tr
      data-selected={isSelected}
      {...(allMay(group, 'move') && drops.source(group))}
      {...drops.target(item.actions.includes('add') ? item : undefined)}
      onClick={(event) => {
        if (isOnControl(event)) return;
        if (event.shiftKey || event.ctrlKey || event.metaKey)
          selection.toggle(item, event.shiftKey);
        else selection.set([item]);
      }}
      onDoubleClick={(event) => !isBin && !isOnControl(event) && open()}
      onContextMenu={(event) => {
        event.preventDefault();
        selection.set(group);
        onMenu(group, { top: event.clientY, left: event.clientX });
      }}
    >
      <td className="control">
        <Checkbox
          checked={isSelected}
          onChange={({ nativeEvent }) =>
            selection.toggle(item, (nativeEvent as PointerEvent).shiftKey)
          }
          slotProps={{ input: { 'aria-label': t.select(name) } }}
        />
      </td>
      <td>
        <div className="name">
          <ItemIcon name={name} isFolder={isFolder} />
          <div>
            {isBin ? (
              <span className="title" title={name}>
                {name}
              </span>
            ) : (
              <a className="title" title={name} {...linkTo(address, open)}>
                {name}
              </a>
            )}
            <div className="facts">{[item.changedBy, time, size].filter(Boolean).join(' · ')}</div>
          </div>
          {item.version > 1 && <Tag>v{item.version}</Tag>}
          {item.isShared && !isBin && (
            <PeopleAltOutlined fontSize="small" titleAccess={t.isShared} />
          )}
          {item.right === 'view' && <Tag>{t.viewOnly}</Tag>}
        </div>
      </td>
      {isBin && <td className="minor">{parent?.name}</td>}
      {place.view === 'search' && (
        <td className="minor">
          {parent ? (
            <a {...linkTo(addressOf({ folder: parent.id }), () => place.go({ folder: parent.id }))}>
              {parent.name}
            </a>
          ) : (
            t.shared
          )}
        </td>
      )}
      <td className="least">{item.changedBy}</td>
      <td className="minor" title={item.changedAt}>
        {time}
      </td>
      <td className="minor">{size}</td>
      <td className="control">
        {item.actions.length > 0 && (
          <IconButton
            aria-label={t.more(name)}
            aria-haspopup="menu"
            onClick={({ currentTarget }) => {
              const { bottom, left } = currentTarget.getBoundingClientRect();
              onMenu([item], { top: bottom, left });
            }}
          >
            <MoreHoriz />
          </IconButton>
        )}
      </td>
    </tr>
  );
}
