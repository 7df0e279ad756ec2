import type { Read } from '@/lib/contract/call';
import type { grantableEntry } from '@/lib/contract/roles';

export type Entry = Read<typeof grantableEntry>;

export function childrenOf(all: Entry[], parentId: string | null): Entry[] {
  return all.filter((entry) => entry.parentId === parentId);
}

/** What a role can hold at or under this entry. */
export function holdableIn(all: Entry[], entry: Entry): Entry[] {
  const below = childrenOf(all, entry.id).flatMap((child) => holdableIn(all, child));
  return entry.type === 'directory' || entry.forEveryone ? below : [entry, ...below];
}

/**
 * A directory ticks all that is in it, a page only itself, and a button its page as well. Unticking
 * takes along all that is under the entry.
 */
export function withTick(all: Entry[], ids: string[], entry: Entry, isTicked: boolean): string[] {
  const branch = holdableIn(all, entry);
  if (!isTicked) return ids.filter((id) => !branch.some((one) => one.id === id));
  const page = all.filter(({ id }) => entry.type === 'button' && id === entry.parentId);
  const wanted = entry.type === 'directory' ? branch : [entry, ...page];
  const added = wanted.filter(({ grantable, forEveryone }) => grantable && !forEveryone);
  return [...new Set([...ids, ...added.map(({ id }) => id)])];
}
