import { eq } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { daysFrom } from '@/lib/common/days';
import {
  countWorkdays,
  getWorkYear,
  importWorkYear,
  listFestivals,
  setDay,
} from '@/lib/contract/calendar';
import { festivalsOf } from './rules/festivals';
import { readYear } from './rules/read-year';
import { specialDaysOf, workdaysAmong } from './rules/special-days';
import { specialDays, workYears } from './tables';
import {
  findMissingYear,
  findSpecialDays,
  findWorkdays,
  requireYears,
  storeYear,
  yearOf,
} from './work-calendar';

export const calendarActions = {
  day: {
    name: 'calendar.day',
    label: { zh: '调整工作日历', en: 'Changed a day of the work calendar' },
    fields: { kind: { zh: '类型', en: 'Kind' }, name: { zh: '名称', en: 'Name' } },
  },
  year: {
    name: 'calendar.import',
    label: { zh: '导入放假安排', en: "Imported a year's days off" },
  },
} satisfies Record<string, AuditAction>;

async function changed(tx: Tx, services: Services, first: string, last: string): Promise<void> {
  for (const hook of hooksOf(services.modules, 'calendarChanged'))
    await hook(tx, services, first, last);
}

export const calendarRoutes: Route[] = [
  handle(getWorkYear, async ({ db, input: { year } }) => {
    const [known] = await db.select().from(workYears).where(eq(workYears.year, year));
    const list = await findSpecialDays(db, `${year}-01-01`, `${year}-12-31`);
    return { isKnown: known !== undefined, source: known?.source ?? '', list };
  }),

  handle(listFestivals, ({ input }) => Promise.resolve({ list: festivalsOf(input.year) })),

  handle(countWorkdays, async ({ db, input: { from, to } }) => {
    if (to < from)
      throw badValue('to', {
        zh: '结束日期不能早于开始日期',
        en: "The last day can't be before the first",
      });
    return { days: (await findWorkdays(db, from, to)).length };
  }),

  handle(setDay, (caller) =>
    caller.db.transaction(async (tx) => {
      const { date, kind, name } = caller.input;
      await requireYears(tx, date, date);
      const [old] = await tx.delete(specialDays).where(eq(specialDays.date, date)).returning();
      if (kind !== 'usual') {
        await tx
          .insert(specialDays)
          .values({ date, kind, name, year: yearOf(date) })
          .onConflictDoUpdate({ target: specialDays.date, set: { kind, name } });
      }
      await changed(tx, caller, date, date);
      await audit(tx, caller, calendarActions.day, {
        target: date,
        before: { kind: old?.kind ?? 'usual', name: old?.name },
        after: { kind, name },
      });
    }),
  ),

  handle(importWorkYear, async (caller) => {
    const { year, text, dryRun } = caller.input;
    const { days, source } = readYear(text, year);
    const list = specialDaysOf(year, days);
    if (!dryRun) {
      await caller.db.transaction(async (tx) => {
        await storeYear(tx, year, source, list);
        // A new year's break can begin in December.
        const first = `${year}-01-01`;
        const isLastYearKnown = !(await findMissingYear(tx, year - 1, year - 1));
        await changed(tx, caller, isLastYearKnown ? `${year - 1}-12-01` : first, `${year}-12-31`);
        await audit(tx, caller, calendarActions.year, { target: String(year) });
      });
    }
    return {
      list,
      workdays: workdaysAmong(daysFrom(`${year}-01-01`, `${year}-12-31`), list).length,
    };
  }),
];
