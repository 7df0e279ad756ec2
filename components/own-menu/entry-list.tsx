import ArrowDownward from '@mui/icons-material/ArrowDownward';
import ArrowUpward from '@mui/icons-material/ArrowUpward';
import DragIndicator from '@mui/icons-material/DragIndicator';
import Box from '@mui/material/Box';
import { useState, type DragEvent, type ReactNode } from 'react';
import type { MenuEntry } from '@/components/shell/menu';
import { MenuIcon } from '@/components/shell/menu-icon';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { ownMenuMessages } from './messages';

interface EntryListProps {
  entries: MenuEntry[];
  /** What its buttons call an entry, where the title alone would not tell it from another. */
  nameOf?: (entry: MenuEntry) => string;
  isMuted?: (entry: MenuEntry) => boolean;
  actionsOf: (entry: MenuEntry) => ReactNode;
  below?: (entry: MenuEntry) => ReactNode;
  onMove: (from: number, to: number) => void;
}

const list = { m: 0, p: 0, listStyle: 'none', '& ul': { pl: { xs: 1.5, sm: 3 } } };
const row = {
  display: 'flex',
  alignItems: 'center',
  minHeight: 38,
  pl: 0.5,
  borderRadius: 1,
  cursor: 'grab',
  '&:hover': { bgcolor: 'action.hover' },
  '& > svg': { mr: 1, fontSize: 16, color: 'text.secondary' },
  '& [aria-disabled=true]': { opacity: 0.3, cursor: 'default' },
};

/** Siblings, which are put in order by dragging or with their arrows. */
export function EntryList(props: EntryListProps): ReactNode {
  const { entries, nameOf = ({ title }) => title, isMuted, actionsOf, below, onMove } = props;
  const t = useMessages(ownMenuMessages);
  const [drag, setDrag] = useState<{ from: number; to: number }>();

  const start = (event: DragEvent, from: number): void => {
    event.dataTransfer.effectAllowed = 'move';
    // Safari starts no drag that carries nothing.
    event.dataTransfer.setData('application/x-menu-entry', String(from));
    setDrag({ from, to: from });
  };
  const hover = (event: DragEvent, to: number): void => {
    if (!drag) return;
    event.preventDefault();
    if (drag.to !== to) setDrag({ ...drag, to });
  };
  const drop = (event: DragEvent, to: number): void => {
    if (!drag) return;
    event.preventDefault();
    if (drag.from !== to) onMove(drag.from, to);
  };
  const dropLine = (index: number): string | undefined =>
    drag?.to === index && drag.from !== index
      ? `0 ${index < drag.from ? -2 : 2}px 0 var(--mui-palette-primary-main)`
      : undefined;
  // Not `disabled`, which would drop the focus when an entry reaches the end.
  const arrow = (from: number, to: number): object =>
    entries[to] ? { onClick: () => onMove(from, to) } : { 'aria-disabled': true };

  return (
    <Box component="ul" sx={list}>
      {entries.map((entry, index) => (
        <li
          key={entry.address}
          onDragEnter={(event) => hover(event, index)}
          onDragOver={(event) => hover(event, index)}
          onDrop={(event) => drop(event, index)}
          style={{ boxShadow: dropLine(index) }}
        >
          <Box
            draggable
            onDragStart={(event) => start(event, index)}
            onDragEnd={() => setDrag(undefined)}
            sx={row}
          >
            <DragIndicator sx={{ display: { xs: 'none', sm: 'block' }, opacity: 0.5 }} />
            <MenuIcon name={entry.icon} />
            <Box
              sx={{
                flex: 1,
                overflowWrap: 'anywhere',
                fontWeight: entry.kind === 'directory' ? 600 : undefined,
                ...(isMuted?.(entry) && {
                  color: 'text.secondary',
                  textDecoration: 'line-through',
                }),
              }}
            >
              {entry.title}
            </Box>
            {actionsOf(entry)}
            <IconAction label={t.up(nameOf(entry))} {...arrow(index, index - 1)}>
              <ArrowUpward />
            </IconAction>
            <IconAction label={t.down(nameOf(entry))} {...arrow(index, index + 1)}>
              <ArrowDownward />
            </IconAction>
          </Box>
          {below?.(entry)}
        </li>
      ))}
    </Box>
  );
}
