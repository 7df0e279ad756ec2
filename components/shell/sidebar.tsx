import ExpandMore from '@mui/icons-material/ExpandMore';
import OpenInNew from '@mui/icons-material/OpenInNew';
import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Logo, PRODUCT_NAME } from '@/components/ui/logo';
import { usePortal } from '@/components/ui/portal';
import { useLinkTo } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { tint } from '@/components/ui/theme';
import type { MenuEntry } from './menu';
import { MenuIcon } from './menu-icon';
import { shellMessages } from './messages';

export const SIDEBAR_WIDTH = 240;

/** A longer menu starts with only the current directory open. */
const MOST_ENTRIES_UNFOLDED = 24;

interface LevelProps {
  entries: MenuEntry[];
  /** The current entry and the directories above it. */
  trail: MenuEntry[];
  unfolded: boolean;
}

function Label({ entry }: { entry: MenuEntry }): ReactNode {
  return (
    <>
      <MenuIcon name={entry.icon} />
      <span title={entry.title}>{entry.title}</span>
    </>
  );
}

function Directory({
  entry,
  trail,
  unfolded,
}: Omit<LevelProps, 'entries'> & { entry: MenuEntry }): ReactNode {
  const isCurrent = trail.includes(entry);
  const [isOpen, setOpen] = useState(unfolded || isCurrent);
  // It opens when the user arrives in it, and stays as it is when they leave.
  const [wasCurrent, setWasCurrent] = useState(isCurrent);
  if (isCurrent !== wasCurrent) {
    setWasCurrent(isCurrent);
    if (isCurrent) setOpen(true);
  }
  return (
    <>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Label entry={entry} />
        <ExpandMore fontSize="small" sx={{ rotate: isOpen ? '0deg' : '-90deg' }} />
      </button>
      {isOpen && <Level entries={entry.children} trail={trail} unfolded={unfolded} />}
    </>
  );
}

function Level({ entries, trail, unfolded }: LevelProps): ReactNode {
  const linkTo = useLinkTo();
  return (
    <ul>
      {entries
        .filter((entry) => !entry.hidden)
        .map((entry, index) => (
          <li key={`${entry.address} ${entry.menuId ?? index}`}>
            {entry.kind === 'directory' && (
              <Directory entry={entry} trail={trail} unfolded={unfolded} />
            )}
            {entry.kind === 'screen' && (
              <a
                {...linkTo(entry.address)}
                aria-current={trail.includes(entry) ? 'page' : undefined}
              >
                <Label entry={entry} />
              </a>
            )}
            {entry.kind === 'external' && (
              <a href={entry.address} target="_blank" rel="noreferrer">
                <Label entry={entry} />
                <OpenInNew fontSize="small" />
              </a>
            )}
          </li>
        ))}
    </ul>
  );
}

const look = {
  flex: 1,
  overflowY: 'auto',
  px: 1,
  pb: 2,
  '& ul': { m: 0, p: 0, listStyle: 'none' },
  '& ul ul': { ml: 2, mb: 0.5 },
  '& a, & button': {
    display: 'flex',
    alignItems: 'center',
    gap: 1,
    width: '100%',
    height: { xs: 40, md: 32 },
    mt: '1px',
    px: 1,
    border: 0,
    borderRadius: 1,
    font: 'inherit',
    textAlign: 'left',
    textDecoration: 'none',
    color: 'text.primary',
    bgcolor: 'transparent',
    cursor: 'pointer',
    '&:hover': { bgcolor: 'action.selected' },
    '& svg': { fontSize: 16, color: 'text.secondary' },
    '& span': { flex: 1, overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' },
  },
  '& a[aria-current]': { fontWeight: 500, bgcolor: tint('primary', 0.11) },
  '& a[aria-current], & a[aria-current] svg': { color: 'primary.dark' },
};

const countOf = (entries: MenuEntry[]): number =>
  entries.reduce((sum, entry) => sum + (entry.hidden ? 0 : 1 + countOf(entry.children)), 0);

export function Sidebar({ menu, trail }: { menu: MenuEntry[]; trail: MenuEntry[] }): ReactNode {
  const t = useMessages(shellMessages);
  const { demo } = usePortal();
  return (
    <Box
      component="nav"
      aria-label={t.menu}
      sx={{ display: 'flex', flexDirection: 'column', width: SIDEBAR_WIDTH, height: '100%' }}
    >
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          gap: 1,
          height: 48,
          px: 1.75,
          fontWeight: 600,
        }}
      >
        <Logo size={22} />
        {PRODUCT_NAME}
        {demo && <Tag>{t.demo}</Tag>}
      </Box>
      <Box sx={look}>
        <Level entries={menu} trail={trail} unfolded={countOf(menu) <= MOST_ENTRIES_UNFOLDED} />
      </Box>
    </Box>
  );
}
