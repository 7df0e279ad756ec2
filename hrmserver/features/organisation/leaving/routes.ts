import { and, eq, ne } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import { cancelLeaving, previewLeaving, recordLeaving, rehireStaff } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { audited, staffActions, targetOf } from '../staff/audit-actions';
import { checkCode } from '../staff/check-values';
import { recordEvents } from '../staff/history';
import { staffRecords } from '../tables';
import { departIfDue, lockForDeparture } from './depart';
import { lockFor, NOT_LEAVING, setAccount } from './lock-for';
import { rehire } from './rehire';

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
    caller.db.transaction((tx) => rehire(tx, caller, caller.input.id, caller.input.hireDate)),
  ),
];
