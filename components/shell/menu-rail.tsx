import Popover from '@mui/material/Popover';
import Tooltip from '@mui/material/Tooltip';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { listed, type MenuEntry } from './menu';
import { MenuCount } from './menu-count';
import { MenuIcon } from './menu-icon';
import { EntryLink, MenuTree, TREE_LOOK } from './menu-tree';

/** The folded sidebar: an icon for each entry, with a directory's contents in a popup beside it. */
export function MenuRail({ menu, trail }: { menu: MenuEntry[]; trail: MenuEntry[] }): ReactNode {
  const [shown, setShown] = useState<{ entry: MenuEntry; anchor: HTMLElement }>();
  return (
    <>
      <ul>
        {listed(menu).map((entry, index) => (
          <li key={`${entry.address} ${entry.menuId ?? index}`}>
            <Tooltip title={entry.title} placement="right" enterDelay={0}>
              {entry.kind === 'directory' ? (
                <button
                  type="button"
                  aria-haspopup="dialog"
                  aria-current={trail.includes(entry) || undefined}
                  onClick={(event) => setShown({ entry, anchor: event.currentTarget })}
                >
                  <MenuIcon name={entry.icon} />
                  <MenuCount entry={entry} />
                </button>
              ) : (
                <EntryLink entry={entry} isCurrent={trail.includes(entry)}>
                  <MenuIcon name={entry.icon} />
                  <MenuCount entry={entry} />
                </EntryLink>
              )}
            </Tooltip>
          </li>
        ))}
      </ul>
      {shown && (
        <Popover
          open
          anchorEl={shown.anchor}
          anchorOrigin={{ vertical: 'top', horizontal: 'right' }}
          transformOrigin={{ vertical: 'top', horizontal: -12 }}
          onClose={() => setShown(undefined)}
          onClick={({ target }) => (target as Element).closest('a') && setShown(undefined)}
          slotProps={{
            paper: {
              role: 'dialog',
              'aria-label': shown.entry.title,
              sx: { ...TREE_LOOK, width: 224, p: 0.5 },
            },
          }}
        >
          <Typography variant="body2" color="textSecondary" sx={{ px: 1, py: 0.5 }}>
            {shown.entry.title}
          </Typography>
          <MenuTree entries={shown.entry.children} trail={trail} unfolded />
        </Popover>
      )}
    </>
  );
}
