import { mergeAddresses } from '@/lib/common/mail-address';
import type { Draft } from './drafts/draft';

export type Addressing = Pick<Draft, 'to' | 'cc' | 'separately'>;

/**
 * Sent separately, everyone is in one list, and `cc` only remembers who came from there. Going
 * back puts those who are still in the list into Cc again.
 */
export function switchMode({ to, cc, separately }: Addressing): Addressing {
  if (!separately) return { to: mergeAddresses(to, cc), cc, separately: true };
  const copied = new Set(cc.map((address) => address.toLowerCase()));
  const wasCopied = (address: string): boolean => copied.has(address.toLowerCase());
  return {
    to: to.filter((address) => !wasCopied(address)),
    cc: to.filter(wasCopied),
    separately: false,
  };
}
