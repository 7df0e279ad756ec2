import { reaches } from '@/hrmserver/platform/access/data-scope';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { forbidden } from '@/hrmserver/platform/refusal';
import { MANAGE_LEAVE } from '@/lib/contract/leave-balances';

/** Nobody manages their own leave. */
export async function manages({ db, user }: SignedIn, userId: number): Promise<boolean> {
  return userId !== user.id && reaches(db, user, MANAGE_LEAVE, userId);
}

/** The caller, or the person whom they name and manage. */
export async function personFor(caller: SignedIn, userId?: number | null): Promise<number> {
  if (!userId || userId === caller.user.id) return caller.user.id;
  if (await manages(caller, userId)) return userId;
  throw forbidden();
}
