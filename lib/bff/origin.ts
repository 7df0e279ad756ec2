import type { HeaderSource } from './cookie-header';
import { isHttps, portalSettings } from './settings';

/** Ours is the public address, or whatever name the browser reached us by. */
function isOurs(address: string | null, headers: HeaderSource): boolean {
  if (!address || !URL.canParse(address)) return false;
  const url = new URL(address);
  if (url.origin === portalSettings().publicUrl) return true;
  const isSecureEnough = url.protocol === 'https:' || (url.protocol === 'http:' && !isHttps());
  return isSecureEnough && url.host === headers.get('host');
}

/** For writes and sockets, where browsers always name the origin. A script must do the same. */
export function hasOurOrigin(headers: HeaderSource): boolean {
  return isOurs(headers.get('origin'), headers);
}

/** For a GET, which need not name its origin: whether anything shows that another site began it. */
export function isFromAnotherSite(headers: HeaderSource): boolean {
  if (['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '')) return true;
  const source = headers.get('origin') ?? headers.get('referer');
  return source !== null && !isOurs(source, headers);
}
