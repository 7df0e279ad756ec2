import { and, eq, isNotNull, max } from 'drizzle-orm';
import type { Change } from '@/hrmserver/platform/audit/tables';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { forbidden } from '@/hrmserver/platform/refusal';
import { staffEvents } from '../tables';
import { checkReferences } from './check-values';
import { describeChanges } from './history';
import { findStanding, mayMove, MOVES_PAY } from './policy';
import { withChanges } from './rules';
import { storeChange, type Actor } from './store-change';
import { findRecord, valuesOf, type StaffValues } from './values';

export type JobChange = Partial<Pick<StaffValues, 'deptId' | 'managerId' | 'postId' | 'rankId'>>;

/** What it would change today, by name. It refuses what `changeJob` would, and a move of pay access. */
export async function planJobChange(
  tx: Tx,
  { cipher, user }: SignedIn,
  account: Account,
  change: JobChange,
): Promise<Change[]> {
  const before = valuesOf(cipher, account, await findRecord(tx, account.id));
  const after = withChanges(before, change);
  const roles = (await findStanding(tx, user, account.id))?.roles ?? [];
  if (after.deptId !== before.deptId && !mayMove(user, roles)) throw forbidden(MOVES_PAY);
  await checkReferences(tx, account.id, before, after);
  return describeChanges(tx, before, after);
}

/** Moves are replayed in the order of their dates, so one made late is dated no earlier than the last. */
export async function changeJob(
  tx: Tx,
  actor: Actor,
  account: Account,
  change: JobChange,
  day: string,
): Promise<void> {
  const [last] = await tx
    .select({ date: max(staffEvents.date) })
    .from(staffEvents)
    .where(and(eq(staffEvents.userId, account.id), isNotNull(staffEvents.leftDeptId)));
  await storeChange(tx, actor, account, change, {
    date: last?.date && last.date > day ? last.date : day,
  });
}
