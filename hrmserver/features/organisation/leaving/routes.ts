import { and, eq, ne } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import type { Account } from '@/hrmserver/platform/identity/passwords';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, forbidden, refused } from '@/hrmserver/platform/refusal';
import { cancelLeaving, previewLeaving, recordLeaving, rehireStaff } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { audited, staffActions, targetOf } from '../staff/audit-actions';
import { checkCode } from '../staff/check-values';
import { statusOf } from '../staff/find-staff';
import { recordEvents } from '../staff/history';
import { actionsFor, lockPerson, mayDismiss } from '../staff/policy';
import { giveStaffRole } from '../staff/staff-role';
import { findRecord } from '../staff/values';
import { pastEmployments, staffRecords, type StaffRecord } from '../tables';
import { departIfDue, lockForDeparture } from './depart';

const NOT_LEAVING = { leaveDate: null, leaveReason: '', successorId: null, isHandedOver: false };

const WRONG_STATUS = {
  leave: { zh: '该员工已办理过离职', en: 'Their leaving is already recorded' },
  cancelLeave: { zh: '该员工没有待生效的离职', en: 'They have no leaving ahead' },
  rehire: { zh: '该员工尚未离职', en: 'They have not left' },
};

async function lockFor(
  tx: Tx,
  caller: SignedIn,
  action: keyof typeof WRONG_STATUS,
  id: number,
): Promise<{ account: Account; record?: StaffRecord }> {
  const { account, standing } = await lockPerson(tx, caller.user, 'leave', id);
  if (!mayDismiss(caller.user, standing)) {
    throw forbidden({
      zh: '不能为本人或第一个账号办理；管理员的离职只能由其他管理员办理',
      en: "This can't be done for yourself or the first account, and for an administrator only by another",
    });
  }
  const record = await findRecord(tx, id);
  const status = statusOf(caller, account.accessEndsAt, record?.hireDate);
  if (!actionsFor(caller.user, standing, status).includes(action))
    throw refused(WRONG_STATUS[action]);
  return { account, record };
}

async function setAccount(
  tx: Tx,
  { id, version }: Account,
  changes: Partial<typeof users.$inferInsert>,
): Promise<void> {
  await tx
    .update(users)
    .set({ ...changes, version: version + 1 })
    .where(eq(users.id, id));
}

export const leavingRoutes: Route[] = [
  handle(previewLeaving, (caller) =>
    caller.db.transaction(async (tx) => {
      const { account } = await lockFor(tx, caller, 'leave', caller.input.id);
      const list: string[] = [];
      for (const { describe } of hooksOf(caller.modules, 'handOver')) {
        list.push(...(await describe(tx, account.id)).map((line) => line[caller.locale]));
      }
      return { list };
    }),
  ),

  handle(recordLeaving, (caller) =>
    caller.db.transaction(async (tx) => {
      const { clock, input } = caller;
      const { id, leaveDate, leaveReason, successorId = null } = input;
      await lockForDeparture(tx);
      const { account, record } = await lockFor(tx, caller, 'leave', id);
      if (leaveDate < (record?.hireDate ?? '')) {
        throw badValue('leaveDate', {
          zh: '离职日期不能早于入职日期',
          en: "The leaving date can't be before the hire date",
        });
      }
      await checkCode(tx, 'leaveReason', STAFF_DICTIONARIES.leaveReason, leaveReason);
      const isFit = and(
        eq(users.id, successorId ?? 0),
        ne(users.id, id),
        eq(users.status, 'active'),
      );
      if (successorId && (await tx.$count(users, isFit)) === 0) {
        throw badValue('successorId', {
          zh: '接手人必须是另一名在职员工',
          en: 'The successor must be another active member of staff',
        });
      }

      const { accessEnds = leaveDate > clock.today() ? 'endOfDay' : 'now' } = input;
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
      await audit(tx, caller, staffActions.leave, {
        target: targetOf(account),
        ...audited(changes),
      });
      await departIfDue(tx, caller, id);
    }),
  ),

  handle(cancelLeaving, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id } = caller.input;
      const { account, record } = await lockFor(tx, caller, 'cancelLeave', id);
      await setAccount(tx, account, { accessEndsAt: null });
      await tx.update(staffRecords).set(NOT_LEAVING).where(eq(staffRecords.userId, id));
      const changes = [{ field: 'leaveDate', before: record?.leaveDate ?? '', after: '' }];
      await recordEvents(tx, caller, [{ userId: id, kind: 'leaveCancelled', changes }]);
      await audit(tx, caller, staffActions.cancelLeave, {
        target: targetOf(account),
        ...audited(changes),
      });
    }),
  ),

  handle(rehireStaff, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, hireDate } = caller.input;
      await lockForDeparture(tx);
      const { account, record } = await lockFor(tx, caller, 'rehire', id);
      // Or they would come back with their old roles, had the job not yet run.
      await departIfDue(tx, caller, id);
      const leaveDate = record?.leaveDate ?? '';
      const formerHireDate = record?.hireDate ?? '';
      // The same hire date says that the leaving was recorded by mistake.
      const isNewSpell = hireDate !== formerHireDate;
      if (isNewSpell && hireDate <= leaveDate) {
        throw badValue('hireDate', {
          zh: `应晚于离职日期 ${leaveDate}；如果离职是误操作，请填写原入职日期`,
          en: `Must be after they left, on ${leaveDate}. If that was a mistake, give their original hire date`,
        });
      }
      if (isNewSpell && formerHireDate)
        await tx
          .insert(pastEmployments)
          .values({ userId: id, hireDate: formerHireDate, leaveDate });
      await setAccount(
        tx,
        { ...account, version: account.version + 1 },
        { status: 'active', accessEndsAt: null },
      );
      await tx
        .update(staffRecords)
        .set({ ...NOT_LEAVING, hireDate })
        .where(eq(staffRecords.userId, id));
      await giveStaffRole(tx, caller.user, [id]);
      const changes = isNewSpell
        ? [{ field: 'hireDate', before: formerHireDate, after: hireDate }]
        : [{ field: 'leaveDate', before: leaveDate, after: '' }];
      const event = isNewSpell
        ? { kind: 'rehired' as const, date: hireDate }
        : { kind: 'leaveCancelled' as const };
      await recordEvents(tx, caller, [{ userId: id, changes, ...event }]);
      await audit(tx, caller, staffActions.rehire, {
        target: targetOf(account),
        ...audited(changes),
      });
    }),
  ),
];
