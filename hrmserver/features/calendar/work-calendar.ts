import { between, eq, inArray, or } from 'drizzle-orm';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { refused } from '@/hrmserver/platform/refusal';
import { daysFrom } from '@/lib/common/days';
import { workdaysAmong, type SpecialDay } from './rules/special-days';
import { specialDays, workYears } from './tables';

export const yearOf = (day: string): number => Number(day.slice(0, 4));

export async function findMissingYear(
  db: Db,
  first: number,
  last: number,
): Promise<number | undefined> {
  const known = (await db.select().from(workYears)).map(({ year }) => year);
  for (let year = first; year <= last; year++) if (!known.includes(year)) return year;
  return undefined;
}

export async function requireYears(db: Db, from: string, to: string): Promise<void> {
  const year = await findMissingYear(db, yearOf(from), yearOf(to));
  if (year === undefined) return;
  throw refused({
    zh: `还没有 ${year} 年的放假安排，无法计算工作日。请人事在“工作日历”中导入`,
    en: `The days off for ${year} are not known yet, so its workdays can't be told. HR can import them in the work calendar`,
  });
}

export function findSpecialDays(db: Db, from: string, to: string): Promise<SpecialDay[]> {
  return db
    .select()
    .from(specialDays)
    .where(between(specialDays.date, from, to))
    .orderBy(specialDays.date);
}

/** Both ends count. It refuses, rather than guess at, a year that is not known. */
export async function findWorkdays(db: Db, from: string, to: string): Promise<string[]> {
  await requireYears(db, from, to);
  return workdaysAmong(daysFrom(from, to), await findSpecialDays(db, from, to));
}

/** For plans, where a guess will do: in a year that is not known, Monday to Friday are worked. */
export async function findLikelyWorkdays(
  db: Db,
  from: string,
  to: string,
): Promise<{ workdays: string[]; unknownYear?: number }> {
  return {
    workdays: workdaysAmong(daysFrom(from, to), await findSpecialDays(db, from, to)),
    unknownYear: await findMissingYear(db, yearOf(from), yearOf(to)),
  };
}

export async function storeYear(
  tx: Tx,
  year: number,
  source: string,
  days: SpecialDay[],
): Promise<void> {
  await tx
    .insert(workYears)
    .values({ year, source })
    .onConflictDoUpdate({ target: workYears.year, set: { source } });
  await tx.delete(specialDays).where(
    or(
      eq(specialDays.year, year),
      inArray(
        specialDays.date,
        days.map(({ date }) => date),
      ),
    ),
  );
  await tx.insert(specialDays).values(days.map((day) => ({ ...day, year })));
}
