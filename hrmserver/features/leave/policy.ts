import { and, eq } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden } from '@/hrmserver/platform/refusal';
import { MANAGE_LEAVE } from '@/lib/contract/leave-balances';

/** Nobody manages their own leave. */
export async function manages({ db, user }: SignedIn, userId: number): Promise<boolean> {
  const isReached = and(eq(users.id, userId), peopleInScope(user, MANAGE_LEAVE));
  return userId !== user.id && (await db.$count(users, isReached)) > 0;
}

/** The caller, or the person whom they name and manage. */
export async function personFor(caller: SignedIn, userId?: number | null): Promise<number> {
  if (!userId || userId === caller.user.id) return caller.user.id;
  if (await manages(caller, userId)) return userId;
  throw forbidden();
}
