/** What server components may learn from the portal's cookies. */
import { headers } from 'next/headers';
import { readLastLoginName } from './sign-in';
import { readPendingBind } from './sso/pending-bind';

/** The login name last used in this browser. */
export async function lastLoginName(): Promise<string | undefined> {
  return readLastLoginName(await headers());
}

/** The name of the sign-on identity that waits on `/bind` to be linked to an account. */
export async function pendingBindName(): Promise<string | undefined> {
  return (await readPendingBind(await headers()))?.name;
}
