/**
 * What is allowed is matched on the path exactly as written. What is restricted is matched on its
 * meaning, so that no other spelling gets round it.
 */
import type { CallPath } from './call-path';

const PASSWORD_RESET_CALLS = ['/sysUser/sendResetPasswordEmail', '/sysUser/emailResetPassword'];

export function isRead(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

export function needsSession(method: string, { path }: CallPath): boolean {
  if (path.startsWith('/open/')) return false;
  if (isRead(method)) return !/^\/sysDictData(\/|$)/.test(path);
  return !(method === 'POST' && PASSWORD_RESET_CALLS.includes(path));
}

/** Older Spring servers also answer at `/login.json`, or with any other extension. */
export function isLogin({ meaning }: CallPath): boolean {
  return /^\/sysuser\/login(\.|$)/.test(meaning);
}

export function isAccessLog(method: string, { meaning }: CallPath): boolean {
  return method === 'POST' && meaning === '/sysoperlog';
}

/** The bundled server's sign-on calls give out tokens, so only the portal itself may make them. */
export function isSignOnCall({ meaning }: CallPath): boolean {
  return /^\/sso(\/|$)/.test(meaning);
}

/** Fetched by the browser itself, which would save an envelope as if it were the file. */
export function isStoredFile({ meaning }: CallPath): boolean {
  return /^\/(storage\/(file|disk|remote)\/|common\/download|disk\/zip)/.test(meaning);
}

/** The one GET that changes something. */
export function isDeletingDownload({ meaning, query }: CallPath): boolean {
  const deletes = new URLSearchParams(query).getAll('delete').some((value) => value !== 'false');
  return deletes && meaning.startsWith('/common/download');
}
