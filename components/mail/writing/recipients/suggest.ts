import type { Suggestion } from '@/components/ui/tag-suggestions';
import type { Read } from '@/lib/contract/call';
import type { addressBook } from '@/lib/contract/mail-contacts';

const MOST_SUGGESTED = 8;

/** Known addresses whose part before the `@`, or whose owner's name or pinyin, holds the text. */
export function suggestAddresses(
  book: Read<typeof addressBook>,
  typed: string,
  isWanted: (address: string) => boolean,
): Suggestion[] {
  const text = typed.trim().toLowerCase();
  if (text === '') return [];
  const owners = new Map(book.names?.map((owner) => [owner.address, owner]));
  const matches = (address: string): boolean => {
    if (text.includes('@')) return address.toLowerCase().startsWith(text);
    const owner = owners.get(address);
    const words = `${address.split('@')[0]} ${owner?.name ?? ''}`.toLowerCase();
    return words.includes(text) || Boolean(owner?.spelling.includes(` ${text}`));
  };
  return book.list
    .filter((address) => matches(address) && isWanted(address))
    .slice(0, MOST_SUGGESTED)
    .map((tag) => ({ tag, note: owners.get(tag)?.name }));
}
