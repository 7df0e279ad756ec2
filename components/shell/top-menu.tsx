import ExpandMore from '@mui/icons-material/ExpandMore';
import Box from '@mui/material/Box';
import Popover from '@mui/material/Popover';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { listed, topMenuCount, type MenuEntry } from './menu';
import { MenuIcon } from './menu-icon';
import { EntryLink, TREE_LOOK } from './menu-tree';
import { shellMessages } from './messages';

/** The server can't measure the window, and renders for a common one. */
const ASSUMED_WIDTH = 1440;

function onResize(listener: () => void): () => void {
  window.addEventListener('resize', listener);
  return () => window.removeEventListener('resize', listener);
}

const look = {
  ...TREE_LOOK,
  flex: '1 1 auto',
  minWidth: 0,
  display: { xs: 'none', md: 'block' },
  '& > ul': { display: 'flex', gap: '2px' },
  '& li': { minWidth: 0 },
  // The names need the room more than their icons do, or what the bar marks as `data-gives-way`.
  '@media (width < 1600px)': {
    '& li svg:not(:last-child), & ~ * [data-gives-way]': { display: 'none' },
  },
};

export interface TopMenuProps {
  menu: MenuEntry[];
  /** The entry whose contents the sidebar shows. */
  section: MenuEntry | undefined;
  onChoose: (entry: MenuEntry) => void;
}

function Entries({ menu, section, onChoose }: TopMenuProps): ReactNode {
  return menu.map((entry, index) => {
    const label = (
      <>
        <MenuIcon name={entry.icon} />
        <span title={entry.title}>{entry.title}</span>
      </>
    );
    return (
      <li key={index} onClick={() => entry.kind !== 'external' && onChoose(entry)}>
        {entry.kind === 'directory' ? (
          <button type="button" aria-current={entry === section || undefined}>
            {label}
          </button>
        ) : (
          <EntryLink entry={entry} isCurrent={entry === section}>
            {label}
          </EntryLink>
        )}
      </li>
    );
  });
}

/** The first level of the menu, across the top bar. What doesn't fit goes under "more". */
export function TopMenu(props: TopMenuProps): ReactNode {
  const t = useMessages(shellMessages);
  const [anchor, setAnchor] = useState<HTMLElement>();
  const count = useSyncExternalStore(
    onResize,
    () => topMenuCount(window.innerWidth),
    () => topMenuCount(ASSUMED_WIDTH),
  );
  const entries = listed(props.menu);
  const more = entries.slice(count);
  return (
    <Box component="nav" aria-label={t.topMenu} sx={look}>
      <ul>
        <Entries {...props} menu={entries.slice(0, count)} />
        {more.length > 0 && (
          <li style={{ flexShrink: 0 }}>
            <button
              type="button"
              aria-haspopup="dialog"
              aria-current={more.some((entry) => entry === props.section) || undefined}
              onClick={(event) => setAnchor(event.currentTarget)}
            >
              <span>{t.more}</span>
              <ExpandMore />
            </button>
          </li>
        )}
      </ul>
      {anchor && more.length > 0 && (
        <Popover
          open
          anchorEl={anchor}
          anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
          onClose={() => setAnchor(undefined)}
          onClick={() => setAnchor(undefined)}
          slotProps={{
            paper: {
              role: 'dialog',
              'aria-label': t.more,
              sx: { ...TREE_LOOK, minWidth: 180, mt: 0.5, p: 0.5 },
            },
          }}
        >
          <ul>
            <Entries {...props} menu={more} />
          </ul>
        </Popover>
      )}
    </Box>
  );
}
