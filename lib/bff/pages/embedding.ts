import { EMBED_PATH } from '@/lib/common/paths';
import type { HeaderSource } from '../cookie-header';
import { portalSettings } from '../settings';

/** Browsers name the destination only over https, so a host says `embed=1` as well. */
export function isEmbedded(query: URLSearchParams, headers: HeaderSource): boolean {
  return query.get('embed') === '1' || headers.get('sec-fetch-dest') === 'iframe';
}

/** The directive that says who may frame the page at this path. */
export function frameAncestors(path: string): string {
  const allowed = path === EMBED_PATH ? ["'self'", ...portalSettings().embedOrigins] : ["'none'"];
  return `frame-ancestors ${allowed.join(' ')}`;
}
