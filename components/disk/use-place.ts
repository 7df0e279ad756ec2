import { useRoute, type QueryChanges } from '@/components/ui/route';
import type { Listing } from '@/lib/contract/disk';
import { PAGE_SIZE } from './items';

export type View = 'folder' | 'shared' | 'bin' | 'search';

/** A folder, by default the top of one's own space, or one of the other views. */
export type Destination = { folder?: string } | { view: 'shared' | 'bin' };

export interface Place {
  view: View;
  folderId?: string;
  keyword: string;
  /** The file whose preview is open. */
  fileId?: string;
  listing: Listing;
  go: (destination: Destination) => void;
  change: (changes: QueryChanges) => void;
}

const NOWHERE = { folder: '', view: '', q: '', page: '', file: '' };

export function addressOf(destination: Destination): string {
  return `/disk/list?${new URLSearchParams(destination)}`;
}

/** Where in the disk the screen is. All of it is in the address. */
export function usePlace(): Place {
  const { query, setQuery } = useRoute();
  const oneOf = <Value extends string>(name: string, values: Value[]): Value | undefined =>
    values.find((value) => value === query.get(name));
  const keyword = query.get('q')?.trim().slice(0, 100) ?? '';
  const view = keyword ? 'search' : (oneOf('view', ['shared', 'bin']) ?? 'folder');
  const sort = oneOf('sort', ['name', 'time', 'size']) ?? (view === 'bin' ? 'time' : 'name');
  const order = oneOf('order', ['asc', 'desc']) ?? (sort === 'name' ? 'asc' : 'desc');
  const page = Math.max(1, Math.trunc(Number(query.get('page'))) || 1);
  return {
    view,
    keyword,
    folderId: query.get('folder') || undefined,
    fileId: query.get('file') || undefined,
    listing: { page, limit: PAGE_SIZE, sort, order },
    change: setQuery,
    go(destination) {
      // The shell rewrites the current entry of the history, so this one is what Back returns to.
      history.pushState(null, '', location.href);
      setQuery({ ...NOWHERE, ...destination });
    },
  };
}
