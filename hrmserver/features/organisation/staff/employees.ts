import { and, eq, inArray, sql, type Column, type SQL } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import { staffRecords } from '../tables';

/** A day of the year in the calendar that someone keeps their birthday by. */
export function birthdayKey(calendar: 'solar' | 'lunar', month: number, day: number): number {
  return (calendar === 'lunar' ? 10_000 : 0) + month * 100 + day;
}

const birthday = sql<number | null>`(case ${staffRecords.birthdayType}
  when 'lunar' then 10000 + ${staffRecords.lunarMonth} * 100 + ${staffRecords.lunarDay}
  else date_part('month', ${staffRecords.birthDate}) * 100 + date_part('day', ${staffRecords.birthDate})
  end)::int`;

export function hasBirthdayIn(keys: number[]): SQL {
  return inArray(birthday, keys);
}

/** The last working day of the person in this column is before `day`. */
export function leftBefore(userId: Column, day: string): SQL {
  return sql`exists (select from ${staffRecords} leaver
    where leaver.user_id = ${userId} and leaver.leave_date < ${day})`;
}

export interface Employee {
  id: number;
  name: string;
  /** As `birthdayKey` gives it. */
  birthday: number | null;
  hireDate: string | null;
  accessEndsAt: Date | null;
}

/** Those whose account is on, past and future staff among them. `where` may be on `users`. */
export function findEmployees(db: Db, where: SQL | undefined): Promise<Employee[]> {
  const { id, name, accessEndsAt } = users;
  return db
    .select({ id, name, accessEndsAt, birthday, hireDate: staffRecords.hireDate })
    .from(users)
    .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
    .where(and(eq(users.status, 'active'), where))
    .orderBy(users.id);
}

/** From the first day until the access ends, which for most leavers is with their last day. */
export function isOnStaff({ hireDate, accessEndsAt }: Employee, day: string, at: Date): boolean {
  return (hireDate ?? '') <= day && (accessEndsAt === null || accessEndsAt > at);
}
