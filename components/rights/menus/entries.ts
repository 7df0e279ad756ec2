import type { Read } from '@/lib/contract/call';
import type { menuEntry } from '@/lib/contract/menu-entries';

export type Entry = Read<typeof menuEntry>;
export type Row = Entry & { depth: number };

export function under(all: Entry[], parentId: string | null): Entry[] {
  return all.filter((entry) => entry.parentId === parentId);
}

/** Each entry and then, if it is open, those under it. */
export function rowsOf(
  all: Entry[],
  isOpen: (entry: Entry) => boolean,
  parentId: string | null = null,
  depth = 0,
): Row[] {
  return under(all, parentId).flatMap((entry) => [
    { ...entry, depth },
    ...(isOpen(entry) ? rowsOf(all, isOpen, entry.id, depth + 1) : []),
  ]);
}

/** Whether the entry, or anything under it, has these lower-case words. */
export function holdsWords(all: Entry[], entry: Entry, words: string): boolean {
  const text = [entry.title, entry.titleEn, entry.address, entry.permission].join('\n');
  return (
    text.toLowerCase().includes(words) ||
    under(all, entry.id).some((child) => holdsWords(all, child, words))
  );
}
