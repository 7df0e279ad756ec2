import { PORTAL_API_PREFIX } from './paths';

/** Below the call prefix: an existing server's file, as `/storage/remote/http/host:port/path`. */
export const REMOTE_FILES = '/storage/remote/';

const THROUGH_PORTAL = PORTAL_API_PREFIX + REMOTE_FILES;

export function throughPortal(address: string): string {
  return THROUGH_PORTAL + address.replace('://', '/');
}

/** The server's own address for a path that `throughPortal` made. */
export function remoteAddress(path: string): string | undefined {
  if (!path.startsWith(THROUGH_PORTAL)) return undefined;
  return /^https?\//.test(path.slice(THROUGH_PORTAL.length))
    ? path.slice(THROUGH_PORTAL.length).replace('/', '://')
    : undefined;
}
