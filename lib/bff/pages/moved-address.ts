import { existingScreenOf } from '@/lib/common/existing-screens';
import type { ExistingServer } from '@/lib/common/existing-server';

/** Where a bookmark of the old front end leads, if the map gives its path one of our screens. */
export function movedAddress(
  { menu }: ExistingServer,
  path: string,
  search: string,
): string | undefined {
  const address = menu[path];
  if (!address?.startsWith('/') || existingScreenOf(path)) return undefined;
  return address + (address.includes('?') ? search.replace('?', '&') : search);
}
