import ExpandMore from '@mui/icons-material/ExpandMore';
import OpenInNew from '@mui/icons-material/OpenInNew';
import { memo, useId, useState, type ComponentProps, type ReactNode } from 'react';
import { useRecordClick } from '@/components/menu-clicks/public';
import { useLinkTo } from '@/components/ui/route';
import { sized, tint } from '@/components/ui/theme';
import { listed, type MenuEntry } from './menu';
import { COUNT_LOOK, MenuCount } from './menu-count';
import { MenuIcon } from './menu-icon';
import { directoryKey, withDirectory } from './settings';
import { useSettings } from './settings-context';

/** For the box that holds a tree. */
export const TREE_LOOK = {
  '& ul': { m: 0, p: 0, listStyle: 'none' },
  '& ul ul': { ml: 2, mb: 0.5 },
  '& li > a, & li > button': {
    ...COUNT_LOOK,
    display: 'flex',
    alignItems: 'center',
    gap: 1,
    width: '100%',
    height: { xs: 40, md: sized(32, 3) },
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
  '& li > [aria-current]': {
    fontWeight: 500,
    bgcolor: tint('primary', 0.11),
    '&, & svg': { color: 'primary.dark' },
  },
};

const OFF_TRAIL: MenuEntry[] = [];

interface TreeProps {
  entries: MenuEntry[];
  /** The current entry and the directories above it. */
  trail: MenuEntry[];
  /** Whether a directory is open when the person has never opened or closed it. */
  unfolded: boolean;
  /** Failing that, the first directory is, and the first within it. */
  opensFirst?: boolean;
}

type RowProps = Omit<TreeProps, 'entries'> & { entry: MenuEntry };

const MIDDLE_BUTTON = 1;

/** A menu doesn't say which system an address belongs to, so its host stands for it. */
function systemOf(address: string): string {
  return /^\w+:\/*([^/?#]*)/.exec(address)?.[1]?.slice(0, 100) ?? '';
}

/** Opens a screen here, or an external page in a new browser tab. Other systems' are recorded. */
export function EntryLink(
  props: ComponentProps<'a'> & { entry: MenuEntry; isCurrent: boolean },
): ReactNode {
  const { entry, isCurrent, ...anchor } = props;
  const linkTo = useLinkTo();
  const recordClick = useRecordClick();
  const record = (): void => {
    const { title, menuId, kind, address, frame } = entry;
    const clickUrl = kind === 'external' ? address : frame;
    if (clickUrl) recordClick({ sysName: systemOf(clickUrl), menuName: title, menuId, clickUrl });
  };
  const link =
    entry.kind === 'external'
      ? { href: entry.address, target: '_blank', rel: 'noreferrer' }
      : { ...linkTo(entry.address), 'aria-current': isCurrent ? ('page' as const) : undefined };
  return (
    <a
      {...anchor}
      {...link}
      onClickCapture={record}
      onAuxClick={({ button }) => button === MIDDLE_BUTTON && record()}
    />
  );
}

function Label({ entry }: { entry: MenuEntry }): ReactNode {
  return (
    <>
      <MenuIcon name={entry.icon} />
      <span title={entry.title}>{entry.title}</span>
    </>
  );
}

/** Open while the person is in it. Once they leave, it is as they themselves last set it. */
function Directory({ entry, trail, unfolded, opensFirst = false }: RowProps): ReactNode {
  const [{ directories }, change] = useSettings();
  const key = directoryKey(entry.path);
  const [closedOn, setClosedOn] = useState<MenuEntry[]>();
  const isOpen = trail.includes(entry)
    ? closedOn !== trail
    : (directories.find(([other]) => other === key)?.[1] ?? (unfolded || opensFirst));
  const toggle = (): void => {
    setClosedOn(isOpen ? trail : undefined);
    change({ directories: withDirectory(directories, key, !isOpen) });
  };
  return (
    <>
      <button type="button" aria-expanded={isOpen} onClick={toggle}>
        <Label entry={entry} />
        {!isOpen && <MenuCount entry={entry} />}
        <ExpandMore fontSize="small" style={{ rotate: isOpen ? '0deg' : '-90deg' }} />
      </button>
      {isOpen && (
        <MenuTree
          entries={entry.children}
          trail={trail}
          unfolded={unfolded}
          opensFirst={opensFirst}
        />
      )}
    </>
  );
}

const Row = memo(function Row(props: RowProps): ReactNode {
  const { entry, trail } = props;
  const countId = useId();
  return (
    <li>
      {entry.kind === 'directory' ? (
        <Directory {...props} />
      ) : (
        <EntryLink entry={entry} isCurrent={trail.includes(entry)} aria-describedby={countId}>
          <Label entry={entry} />
          <MenuCount entry={entry} id={countId} />
          {entry.kind === 'external' && <OpenInNew fontSize="small" />}
        </EntryLink>
      )}
    </li>
  );
});

/** Only the rows on the trail are given it, so a move to another tab leaves the rest alone. */
export function MenuTree({ entries, trail, unfolded, opensFirst }: TreeProps): ReactNode {
  const first = opensFirst && listed(entries).find(({ kind }) => kind === 'directory');
  return (
    <ul>
      {listed(entries).map((entry, index) => (
        <Row
          key={`${entry.address} ${entry.menuId ?? index}`}
          entry={entry}
          trail={trail.includes(entry) ? trail : OFF_TRAIL}
          unfolded={unfolded}
          opensFirst={entry === first}
        />
      ))}
    </ul>
  );
}
