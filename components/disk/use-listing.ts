import type { UseQueryResult } from '@tanstack/react-query';
import { useCall } from '@/components/ui/use-call';
import { listBin, listFolder, listSharedWithMe, searchDisk } from '@/lib/contract/disk';
import type { Crumb, Item } from './items';
import type { Place, View } from './use-place';

export interface Listed {
  list: Item[];
  total: number;
  folder?: Item;
  trail?: Crumb[];
}

export function useListing({ view, folderId, keyword, listing }: Place): UseQueryResult<Listed> {
  const when = (wanted: View): object => ({
    enabled: view === wanted,
    quiet: true,
    keepPrevious: true,
    staleMs: 0,
  });
  return {
    folder: useCall(listFolder, { ...listing, id: folderId }, when('folder')),
    shared: useCall(listSharedWithMe, listing, when('shared')),
    bin: useCall(listBin, listing, when('bin')),
    search: useCall(searchDisk, { ...listing, keyword }, when('search')),
  }[view];
}
