import { and, count, eq, sql } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, forbidden, refused } from '@/hrmserver/platform/refusal';
import type { Text } from '@/lib/common/locale';
import {
  adjustLeaveBalance,
  getLeaveAccount,
  listLeaveBalances,
  MANAGE_LEAVE,
  previewAnnualLeave,
} from '@/lib/contract/leave-balances';
import type { Pool } from '@/lib/contract/leave-settings';
import { changeAccounts, settleAccounts, type OpenAccount } from './accounts';
import { manages, personFor } from './policy';
import {
  balanceOf,
  deduct,
  inChargingOrder,
  openGrant,
  poolOf,
  post,
  totalsOf,
  validOn,
  yearGrant,
} from './rules/account';
import { statutoryDays } from './rules/entitlement';
import { leaveEntries } from './tables';

export const adjusted: AuditAction = {
  name: 'leave.adjust',
  label: { zh: '调整假期余额', en: 'Adjusted leave balances' },
};

const NOT_ONES_OWN = {
  zh: '不能调整自己的余额，或数据范围之外的人的余额',
  en: 'You cannot adjust your own balance, or one outside your scope',
};

export function adjust(account: OpenAccount, pool: Pool, days: number, note: Text): void {
  const { today } = account;
  const { left } = totalsOf(account, pool, today);
  if (days < 0 && left + days < 0)
    throw badValue('days', { zh: `余额只有 ${left} 天`, en: `The balance is only ${left} days` });
  if (days < 0) return deduct(account, validOn(account, pool, today), -days * 2, note);
  const grant =
    pool === 'annual'
      ? openGrant(account, yearGrant('adjust', Number(today.slice(0, 4))))
      : validOn(account, pool, today).at(-1);
  if (!grant)
    throw refused({ zh: '此人目前没有育儿假可调整', en: 'They have no childcare year running' });
  post(account, grant, { kind: 'adjust', halves: days * 2, note });
}

export const balanceRoutes: Route[] = [
  handle(previewAnnualLeave, ({ input: { year, lastDate, ...career } }) => {
    if (career.careerStartDate > career.hireDate)
      throw badValue('careerStartDate', {
        zh: '不能晚于入职日期',
        en: "Can't be after the hire date",
      });
    if (lastDate && lastDate < career.hireDate)
      throw badValue('lastDate', { zh: '不能早于入职日期', en: "Can't be before the hire date" });
    return Promise.resolve({
      days: statutoryDays(year, { ...career, leaveDate: lastDate ?? null }),
    });
  }),

  handle(getLeaveAccount, async (caller) => {
    const { db, clock, locale, input } = caller;
    const userId = await personFor(caller, input.userId);
    const account = only(await settleAccounts(caller, [userId]));
    const entries = await db
      .select()
      .from(leaveEntries)
      .where(eq(leaveEntries.userId, userId))
      .orderBy(leaveEntries.id);
    const grants = account.grants.filter((grant) => poolOf(grant) === input.pool);
    return {
      ...totalsOf(account, input.pool, account.today),
      grants: grants.sort(inChargingOrder).map((grant) => ({
        ...grant,
        left: balanceOf(grant) / 2,
        lines: entries
          .filter(({ grantKey }) => grantKey === grant.key)
          .map(({ kind, halves, note, leaveId, createdAt }) => ({
            kind,
            time: clock.format(createdAt),
            days: halves / 2,
            note: note?.[locale] ?? '',
            requestId: leaveId ?? undefined,
          })),
      })),
    };
  }),

  handle(listLeaveBalances, async (caller) => {
    const { db, user, input } = caller;
    const { pool } = input;
    const where = and(
      eq(users.status, 'active'),
      hasNotLeft(caller),
      peopleInScope(user, MANAGE_LEAVE),
      contains(input.keyword, users.searchText),
      pool === 'childcare' ? sql`${staffRecords.children} <> '[]'` : undefined,
    );
    const isTheirs = eq(staffRecords.userId, users.id);
    const rows = db
      .select({ id: users.id, name: users.name, deptName: departments.name })
      .from(users)
      .innerJoin(staffRecords, isTheirs)
      .leftJoin(departments, eq(departments.id, users.deptId))
      .where(where)
      .orderBy(users.staffNo, users.id);
    const total = db
      .select({ total: count() })
      .from(users)
      .innerJoin(staffRecords, isTheirs)
      .where(where)
      .then((counted) => only(counted).total);
    const page = await readPage(rows, total, input);
    const accounts = await settleAccounts(
      caller,
      page.list.map(({ id }) => id),
    );
    return mapPage(page, (row) => {
      const account = only(accounts.filter(({ userId }) => userId === row.id));
      const running = validOn(account, 'childcare', account.today).filter(({ sums }) => sums.grant);
      return {
        ...row,
        ...totalsOf(account, pool, account.today),
        deptName: row.deptName ?? '',
        hireDate: account.person.hireDate ?? '',
        careerStartDate: account.person.careerStartDate ?? '',
        children: running.map(({ childName }) => childName),
      };
    });
  }),

  handle(adjustLeaveBalance, async (caller) => {
    const { userId, pool, days, reason } = caller.input;
    if (!(await manages(caller, userId))) throw forbidden(NOT_ONES_OWN);
    const note = `${reason} (${caller.user.name})`;
    await caller.db.transaction(async (tx) => {
      await changeAccounts(tx, caller, [userId], (account) =>
        adjust(account, pool, days, { zh: note, en: note }),
      );
      const { loginName } = only(await tx.select().from(users).where(eq(users.id, userId)));
      await audit(tx, caller, adjusted, { target: `${loginName}: ${pool} ${days}, ${reason}` });
    });
  }),
];
