import type { Read } from '@/lib/contract/call';
import type { notice } from '@/lib/contract/notices';

export type Notice = Read<typeof notice>;

const LINK_TYPE = 1;

/** Makes an anchor of a notice that is a link to a web page. Any other opens in a dialog. */
export function linkOf({
  type,
  url,
}: Pick<Notice, 'type' | 'url'>): { href: string; target: string; rel: string } | undefined {
  const href = url.trim();
  const isLink = type === LINK_TYPE && /^https?:\/\//i.test(href);
  return isLink ? { href, target: '_blank', rel: 'noreferrer' } : undefined;
}
