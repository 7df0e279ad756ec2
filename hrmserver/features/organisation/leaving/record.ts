import { and, eq, ne } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { recordLeaving } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { audited, staffActions, targetOf } from '../staff/audit-actions';
import { checkCode } from '../staff/check-values';
import { recordEvents } from '../staff/history';
import { findStanding, mayDismiss } from '../staff/policy';
import { findRecord } from '../staff/values';
import { staffRecords } from '../tables';
import { lockFor, NOT_LEAVING, setAccount, WRONG_STATUS } from './lock-for';

export type Leaving = Omit<z.output<typeof recordLeaving.request>, 'id'>;

/** With no `day`, it has been withdrawn. */
export async function announceLeaving(
  tx: Tx,
  caller: SignedIn,
  userId: number,
  day?: string,
): Promise<void> {
  for (const hear of hooksOf(caller.modules, 'leavingChanged'))
    await hear(tx, caller, { userId, day });
}

export async function checkLeaving(
  tx: Tx,
  { id, accessEndsAt }: Account,
  { leaveDate, leaveReason, successorId }: Leaving,
): Promise<void> {
  if (accessEndsAt) throw refused(WRONG_STATUS.leave);
  if (leaveDate < ((await findRecord(tx, id))?.hireDate ?? '')) {
    throw badValue('leaveDate', {
      zh: '离职日期不能早于入职日期',
      en: "The leaving date can't be before the hire date",
    });
  }
  await checkCode(tx, 'leaveReason', STAFF_DICTIONARIES.leaveReason, leaveReason);
  const isFit = and(eq(users.id, successorId ?? 0), ne(users.id, id), eq(users.status, 'active'));
  if (successorId && (await tx.$count(users, isFit)) === 0) {
    throw badValue('successorId', {
      zh: '接手人必须是另一名在职员工',
      en: 'The successor must be another active member of staff',
    });
  }
}

/** The caller has locked the account and checked the right. The hand-over is `departIfDue`'s. */
export async function storeLeaving(
  tx: Tx,
  caller: SignedIn,
  account: Account,
  given: Leaving,
): Promise<void> {
  const [{ clock }, { id }] = [caller, account];
  const { leaveDate, leaveReason, successorId = null } = given;
  await checkLeaving(tx, account, given);

  const { accessEnds = leaveDate > clock.today() ? 'endOfDay' : 'now' } = given;
  await setAccount(tx, account, {
    accessEndsAt: accessEnds === 'now' ? clock.now() : clock.endOf(leaveDate),
  });
  const leaving = { leaveDate, leaveReason, successorId };
  await tx
    .insert(staffRecords)
    .values({ userId: id, ...leaving })
    .onConflictDoUpdate({ target: staffRecords.userId, set: leaving });
  const changes = [
    { field: 'leaveDate', before: '', after: leaveDate },
    ...(leaveReason ? [{ field: 'leaveReason', before: '', after: leaveReason }] : []),
  ];
  const date = leaveDate < clock.today() ? leaveDate : undefined;
  await recordEvents(tx, caller, [{ userId: id, kind: 'leaveRecorded', date, changes }]);
  await audit(tx, caller, staffActions.leave, { target: targetOf(account), ...audited(changes) });
  await announceLeaving(tx, caller, id, leaveDate);
}

export async function withdrawLeaving(tx: Tx, caller: SignedIn, id: number): Promise<void> {
  const { account, record } = await lockFor(tx, caller, 'cancelLeave', id);
  await setAccount(tx, account, { accessEndsAt: null });
  await tx.update(staffRecords).set(NOT_LEAVING).where(eq(staffRecords.userId, id));
  const changes = [{ field: 'leaveDate', before: record?.leaveDate ?? '', after: '' }];
  await recordEvents(tx, caller, [{ userId: id, kind: 'leaveCancelled', changes }]);
  await audit(tx, caller, staffActions.cancelLeave, {
    target: targetOf(account),
    ...audited(changes),
  });
  await announceLeaving(tx, caller, id);
}

export async function mayRecordLeaving(db: Db, user: User, id: number): Promise<boolean> {
  const standing = await findStanding(db, user, id);
  return standing !== undefined && standing.leave && mayDismiss(user, standing);
}
