import { portalSettings } from '../settings';

const EXEMPT_PATHS = new Set([
  '/login',
  '/entryLogin',
  '/entryDetail',
  '/entryInfo',
  '/auth-redirect',
  '/bind',
  '/resetPassword',
  '/forgetPwdToReset',
  '/forgetPwd',
]);

const OWN_ROUTES = new Set([
  '/api/health',
  '/api/logout',
  '/api/sso/start',
  '/api/sso/callback',
  '/api/sso/bind',
  '/api/sso/backchannel-logout',
]);

/** The icons that Next serves from `app/`. */
const APP_ICON = /^\/(favicon\.ico|(apple-)?icon\.(png|svg))$/;

/** A page that opens without a session. Whole paths count, so `/login/more` is not one. */
export function isExemptPage(path: string): boolean {
  return EXEMPT_PATHS.has(path) || path.startsWith('/open/');
}

/** A file, or a route that makes its own checks. A page is never taken for a file by its name. */
export function isNotAPage(path: string): boolean {
  return OWN_ROUTES.has(path) || APP_ICON.test(path) || portalSettings().publicFiles.has(path);
}
