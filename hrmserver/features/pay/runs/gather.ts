import { and, between, desc, eq, inArray, isNotNull, lte, ne, notInArray } from 'drizzle-orm';
import { findSpecialDays, findWorkdays } from '@/hrmserver/features/calendar/public';
import { findShortPaid, findUntaken } from '@/hrmserver/features/leave/public';
import { findPaidDays } from '@/hrmserver/features/onboarding/public';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { daysFrom, isWeekend } from '@/lib/common/days';
import { groupBy } from '@/lib/common/group-by';
import { endsOfMonth, monthAfter } from '@/lib/common/months';
import { byPerson, findPayFiles } from '../people/histories';
import type { Figures, Person, Setting } from '../rules/facts';
import type { Calendar, History } from '../rules/spans';
import { yearOf } from '../rules/tax-lines';
import { lastDayIn, needsAverage } from '../rules/wage-facts';
import { findBook } from '../schemes/find-book';
import { unseal } from '../sealed';
import { cityProfiles, deductions, runs, slips, taxTables, taxYears, type Run } from '../tables';
import { findEntries } from './entries';

type Earlier = Pick<Run, 'id' | 'pass' | 'kind' | 'month' | 'payDate' | 'lockedAt'>;

export interface Ground extends Setting {
  run: Run;
  /** The employer's locked runs that can still bear on this one, earliest first. */
  earlier: Earlier[];
  /** Last month's, for a monthly run. */
  lastRun?: Earlier;
}

async function findCalendar(db: Db, month: string): Promise<Calendar> {
  const [first, last] = endsOfMonth(month);
  const holidays = (await findSpecialDays(db, first, last))
    .filter(({ date, kind }) => kind === 'statutory' && !isWeekend(date))
    .map(({ date }) => date);
  const workdays = await findWorkdays(db, first, last);
  return { days: daysFrom(first, last), workdays: new Set(workdays), holidays: new Set(holidays) };
}

export async function findGround(db: Db, run: Run): Promise<Ground> {
  const { id, pass, kind, month, payDate, lockedAt } = runs;
  const year = yearOf(run.payDate);
  const earlier = await db
    .select({ id, pass, kind, month, payDate, lockedAt })
    .from(runs)
    .where(
      and(
        eq(runs.entityId, run.entityId),
        isNotNull(lockedAt),
        between(payDate, `${year - 2}-11-01`, `${year}-12-31`),
      ),
    )
    .orderBy(id);
  const [table] = await db
    .select()
    .from(taxTables)
    .where(lte(taxTables.year, year))
    .orderBy(desc(taxTables.year))
    .limit(1);
  if (!table)
    throw refused({ zh: `没有适用于 ${year} 年的税率表`, en: `There is no tax table for ${year}` });
  const profiles = await db
    .select()
    .from(cityProfiles)
    .orderBy(cityProfiles.month, cityProfiles.id);
  const cities = [...groupBy(profiles, ({ city }) => city)].map(
    ([city, all]) => [city, all.findLast((one) => one.month <= run.month)] as const,
  );
  const monthly = earlier.filter(
    (one) => run.kind === 'regular' && one.kind === run.kind && one.month < run.month,
  );
  const lastRun = monthly.find((one) => one.month === monthAfter(run.month, -1));
  return {
    ...{ run, earlier, table, entityId: run.entityId, kind: run.kind, month: run.month },
    payMonth: run.payDate.slice(0, 7),
    book: await findBook(db),
    cities: new Map(cities),
    departments: new Map((await db.select().from(departments)).map((one) => [one.id, one.name])),
    calendar: await findCalendar(db, run.month),
    lastRun,
    lastCalendar: lastRun && (await findCalendar(db, lastRun.month)),
    skipsMonth: monthly.length > 0 && !lastRun,
  };
}

/** A locked run has no slips but those that count. */
async function findFigures(
  { db, cipher }: Services,
  ids: number[],
  of: Earlier[],
  which: 'all' | 'latest' = 'all',
): Promise<(id: number) => Figures[]> {
  if (ids.length === 0 || of.length === 0) return () => [];
  const { userId, runId, figures } = slips;
  const isWanted = and(
    amongIds(userId, ids),
    amongIds(
      runId,
      of.map(({ id }) => id),
    ),
  );
  const latest = db
    .selectDistinctOn([userId], { id: slips.id })
    .from(slips)
    .where(isWanted)
    .orderBy(userId, desc(runId));
  const rows = byPerson(
    await db
      .select({ userId, figures })
      .from(slips)
      .where(which === 'all' ? isWanted : inArray(slips.id, latest)),
  );
  const opened = new Map(ids.map((id) => [id, rows(id).map((row) => unseal(cipher, row.figures))]));
  return (id) => opened.get(id) ?? [];
}

/** The days of this month and the last that other employers' runs have paid, or have sent for approval. */
async function findTakenElsewhere(
  { db, cipher }: Services,
  run: Run,
  ids: number[],
): Promise<(id: number) => NonNullable<History['taken']>> {
  const rows = await db
    .select({ userId: slips.userId, figures: slips.figures, entityId: runs.entityId })
    .from(slips)
    .innerJoin(runs, and(eq(runs.id, slips.runId), eq(runs.pass, slips.pass)))
    .where(
      and(
        amongIds(slips.userId, ids),
        ne(runs.entityId, run.entityId),
        inArray(runs.month, [run.month, monthAfter(run.month, -1)]),
        notInArray(runs.state, ['draft', 'calculated']),
      ),
    );
  const of = byPerson(rows);
  return (id) =>
    of(id).flatMap(({ figures, entityId }) => takenBy(entityId, unseal(cipher, figures)));
}

const takenBy = (entityId: number, figures?: Figures): NonNullable<History['taken']> =>
  figures?.wages.spans.map(({ first, last }) => ({ first, last, entityId })) ?? [];

/** All that these people's slips rest on, in a fixed number of queries. */
export async function findPeople(
  services: Services,
  ground: Ground,
  ids: number[],
): Promise<Person[]> {
  const { db, cipher, clock } = services;
  const { run, earlier, month, lastRun } = ground;
  const lastMonth = monthAfter(month, -1);
  const files = await findPayFiles(db, cipher, ids);
  const absences = byPerson(await findShortPaid(db, ids, `${lastMonth}-01`, endsOfMonth(month)[1]));
  const [days, lastDays] = [
    await findPaidDays(db, ids, month),
    await findPaidDays(db, ids, lastMonth),
  ];
  const claimed = byPerson(
    await db.select().from(deductions).where(amongIds(deductions.userId, ids)),
  );
  const isThisYears = and(
    eq(taxYears.year, yearOf(run.payDate)),
    eq(taxYears.entityId, run.entityId),
  );
  const years = byPerson(
    await db
      .select()
      .from(taxYears)
      .where(and(amongIds(taxYears.userId, ids), isThisYears)),
  );
  const entered = await findEntries(db, cipher, run.id, ids);
  const lastEntered = await findEntries(db, cipher, lastRun?.id ?? 0, ids);

  const leaving = new Map(
    files.flatMap((file) => {
      const day = run.kind === 'regular' && (lastDayIn(file, month) ?? lastDayIn(file, lastMonth));
      return day ? [[file.id, day]] : [];
    }),
  );
  const untaken = await findUntaken(db, clock.today(), leaving);
  const namesAverage = [...ground.book.schemes.values()].some((one) => needsAverage(one, false));
  const pastYear = await findFigures(
    services,
    ids.filter(
      (id) =>
        namesAverage ||
        leaving.has(id) ||
        [entered, lastEntered].some((all) => all.get(id)?.values.leaveDays),
    ),
    earlier.filter((one) => one.month >= monthAfter(lastMonth, -12) && one.month < month),
  );
  const ofLastMonth = await findFigures(services, ids, lastRun ? [lastRun] : []);
  // Most people's latest slip is that one, so only what could be another is looked for.
  const later = await findFigures(
    services,
    ids,
    earlier.filter(({ id }) => id > (lastRun?.id ?? 0)),
    'latest',
  );
  const without = ids.filter((id) => lastRun && !ofLastMonth(id).length && !later(id).length);
  const older = await findFigures(services, without, earlier, 'latest');
  const extras = earlier.filter(({ id, kind }) => kind === 'extra' && lastRun && id > lastRun.id);
  const since = await findFigures(services, ids, extras);
  const takenElsewhere = await findTakenElsewhere(services, run, ids);
  const lockedAt = earlier.at(-1)?.lockedAt ?? new Date(0);

  return files.map((file) => {
    const { id, payee } = file;
    const [[taxYear], [lastSlip]] = [years(id), ofLastMonth(id)];
    return {
      ...file,
      history: { ...file, taken: [...takenElsewhere(id), ...takenBy(run.entityId, lastSlip)] },
      payee: {
        ...payee,
        account: payee.account && cipher.decrypt(payee.account),
        idNumber: payee.idNumber && cipher.decrypt(payee.idNumber),
      },
      setOwnSalary: file.salaries.some(
        (one) =>
          one.savedById === id && (one.savedAt >= lockedAt || one.fromDate.startsWith(month)),
      ),
      absences: absences(id),
      confirmedDays: days.get(id)?.days,
      lastConfirmedDays: lastDays.get(id)?.days,
      entry: entered.get(id),
      lastEntry: lastEntered.get(id),
      deductions: claimed(id),
      taxYear: taxYear && { rule: taxYear.rule, opening: unseal(cipher, taxYear.opening) },
      latest: later(id)[0] ?? lastSlip ?? older(id)[0],
      lastMonth: lastSlip,
      since: since(id),
      untakenDays: untaken.get(id),
      pastYear: pastYear(id),
    };
  });
}
