import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { listGrantableEntries } from '@/lib/contract/roles';
import { roleMessages } from './messages';
import { childrenOf, holdableIn, withTick, type Entry } from './ticking';

interface Ticks {
  value: string[];
  onChange: (ids: string[]) => void;
}

type EntryProps = Ticks & { all: Entry[]; entry: Entry };

const LOOK = {
  border: BORDER,
  borderRadius: 1,
  fontSize: 13,
  '& > div': { px: 1, py: 0.5 },
  '& > div + div': { borderTop: BORDER },
  '& label': { display: 'inline-flex', alignItems: 'center', gap: 0.25, minHeight: 30, mr: 1.5 },
  '& label:has(:disabled)': { color: 'text.secondary' },
};

function Tick({ all, entry, value, onChange }: EntryProps): ReactNode {
  const t = useMessages(roleMessages);
  const isDirectory = entry.type === 'directory';
  const covered = isDirectory ? holdableIn(all, entry) : [entry];
  const ticked = covered.filter(({ id }) => value.includes(id));
  const open = covered.filter((one) => one.grantable && !ticked.includes(one));
  const isChecked = entry.forEveryone || (ticked.length > 0 && open.length === 0);
  return (
    <label
      title={entry.forEveryone ? t.everyone : undefined}
      style={{ fontWeight: isDirectory ? 600 : 400 }}
    >
      <Checkbox
        size="small"
        checked={isChecked}
        indeterminate={ticked.length > 0 && !isChecked}
        disabled={entry.forEveryone || ticked.length + open.length === 0}
        onChange={() => onChange(withTick(all, value, entry, !isChecked))}
        sx={{ p: 0.5 }}
      />
      {entry.label}
    </label>
  );
}

/** A directory over its contents, or a page with its buttons beside it. */
function Branch(props: EntryProps): ReactNode {
  const { all, entry } = props;
  const children = childrenOf(all, entry.id);
  if (entry.type === 'directory') {
    if (children.length === 0) return null;
    return (
      <div role="group" aria-label={entry.label}>
        <Tick {...props} />
        <Box sx={{ pl: { xs: 2, sm: 3 } }}>
          {children.map((child) => (
            <Branch key={child.id} {...props} entry={child} />
          ))}
        </Box>
      </div>
    );
  }
  return (
    <Box role="group" aria-label={entry.label} sx={{ display: { sm: 'flex' } }}>
      <Box sx={{ flex: '0 0 200px' }}>
        <Tick {...props} />
      </Box>
      <Box sx={{ pl: { xs: 3, sm: 0 } }}>
        {children.map((child) => (
          <Tick key={child.id} {...props} entry={child} />
        ))}
      </Box>
    </Box>
  );
}

export function PermissionTree(ticks: Ticks): ReactNode {
  const entries = useCall(listGrantableEntries, {}, { quiet: true });
  return (
    <Loaded query={entries}>
      {({ list }) => (
        <Box sx={LOOK}>
          {childrenOf(list, null).map((entry) => (
            <Branch key={entry.id} {...ticks} all={list} entry={entry} />
          ))}
        </Box>
      )}
    </Loaded>
  );
}
