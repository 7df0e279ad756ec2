import { useSyncExternalStore, type ReactNode } from 'react';
import type { Screen } from '@/components/ui/screen';
import { listed, type MenuEntry } from './menu';
import { SCREENS } from './registry';
import { matchScreen } from './routing';
import { neverChanges } from '@/components/ui/never-changes';

const MOST_SHOWN = 999;
/** For the rows that hold counts. */
export const COUNT_LOOK = {
  position: 'relative',
  '& [data-count=number]': { fontSize: 12, fontWeight: 600, color: 'primary.dark' },
  '& [data-count=dot]': {
    position: 'absolute',
    top: 'calc(50% - 11px)',
    left: 21,
    width: 7,
    height: 7,
    borderRadius: '50%',
    bgcolor: 'primary.main',
  },
};

interface CountProps {
  useCount: NonNullable<Screen['useCount']>;
  params: Record<string, string>;
  id?: string;
}

/** Kept out of the link's name, which would otherwise change all day. `id` lets it describe it. */
function Count({ useCount, params, id }: CountProps): ReactNode {
  const count = useCount(params);
  if (!count) return null;
  return (
    <b id={id} aria-hidden data-count={id ? 'number' : 'dot'}>
      {id && (count > MOST_SHOWN ? `${MOST_SHOWN}+` : count)}
    </b>
  );
}

/** With `id`, an entry's number. Without, a dot that stands for any number in or under it. */
export function MenuCount({ entry, id }: { entry: MenuEntry; id?: string }): ReactNode {
  // The page's HTML waits for no count.
  const isInBrowser = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  if (entry.kind === 'directory') {
    return listed(entry.children).map((child, at) => <MenuCount key={at} entry={child} />);
  }
  const match = matchScreen(SCREENS, entry.path);
  const useCount = match?.screen.useCount;
  return isInBrowser && useCount && <Count useCount={useCount} params={match.params} id={id} />;
}
