import { eq } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Change } from '@/hrmserver/platform/audit/tables';
import type { Tx } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { resetTokens, type Account } from '@/hrmserver/platform/identity/passwords';
import { rightsChanged } from '@/hrmserver/platform/identity/rights-changed';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { staffRecords } from '../tables';
import { audited, staffActions, targetOf } from './audit-actions';
import { checkReferences } from './check-values';
import { describeChanges, recordEvents } from './history';
import { faultsIn, withChanges } from './rules';
import { columnsOf, findRecord, valuesOf, type StaffValues } from './values';

/** A signed-in person, or a job. */
export type Actor = Services & Partial<Pick<SignedIn, 'user' | 'address'>>;

interface Options {
  /** The day that it took effect; today by default. */
  date?: string;
  /** Changes that the caller has made itself, such as to the files. */
  also?: Change[];
}

export function refuseFaults(values: StaffValues, context: Parameters<typeof faultsIn>[1]): void {
  const [fault] = faultsIn(values, context);
  if (fault) throw badValue(fault.field, fault.text);
}

/** The one way to change a record: it checks, stores, dates and audits. Rights are the caller's job. */
export async function storeChange(
  tx: Tx,
  actor: Actor,
  account: Account,
  given: Partial<StaffValues>,
  { date, also = [] }: Options = {},
): Promise<void> {
  const { cipher, clock } = actor;
  const { id: userId } = account;
  const record = await findRecord(tx, userId);
  const before = valuesOf(cipher, account, record);
  const after = withChanges(before, given);
  refuseFaults(after, { today: clock.today(), leaveDate: record?.leaveDate ?? '' });
  await checkReferences(tx, userId, before, after);
  const changes = [...(await describeChanges(tx, before, after)), ...also];
  if (changes.length === 0) return;

  const columns = columnsOf(cipher, after);
  await tx
    .update(users)
    .set({ ...columns.account, version: account.version + 1 })
    .where(eq(users.id, userId));
  await tx
    .insert(staffRecords)
    .values({ userId, ...columns.record })
    .onConflictDoUpdate({ target: staffRecords.userId, set: columns.record });
  // A link may be lying in the mailbox that is no longer theirs.
  if (after.email !== before.email) await resetTokens.revokeAll(tx, userId);
  await publish(tx, rightsChanged, [userId]);

  const leftDeptId = after.deptId === before.deptId ? null : before.deptId;
  await recordEvents(tx, actor, [{ userId, kind: 'changed', date, changes, leftDeptId }]);
  await audit(tx, { address: '', ...actor }, staffActions.change, {
    target: targetOf(after),
    ...audited(changes),
  });
}
