import { isZero, minus, sumOf } from '@/lib/common/money';
import { monthAfter } from '@/lib/common/months';
import { coverOf } from './cover';
import { coverLines } from './cover-lines';
import type { Notice, Person, Setting } from './facts';
import { itemLines, LineError, type WageFacts } from './item-lines';
import { totalOf } from './slip';
import { wageFactsOf } from './wage-facts';

/** The keys of the items that put an earlier month right. */
export const CORRECTION = 'correction';
export const BACK_CONTRIBUTIONS = 'contributionsDue';

/** Hours and amounts stay as they were entered. Days and wages are by today's records. */
function byTodaysRecords(then: WageFacts | undefined, fresh: WageFacts): WageFacts {
  if (!then) return fresh;
  const { spans, confirmedDays, movesOn } = fresh;
  const now = { ...then, spans, confirmedDays, movesOn };
  const { leaveDays } = fresh.values;
  if (!leaveDays || then.values.leaveDays) return now;
  return { ...now, values: { ...then.values, leaveDays }, averageWage: fresh.averageWage };
}

function owedFor(
  setting: Setting,
  person: Person,
  entered: WageFacts['values'],
): Notice | undefined {
  const { book } = setting;
  const idOf = (key: string): string =>
    [...book.items].find(([, item]) => item.key === key)?.[0] ?? '';
  const then = person.lastMonth?.wages;
  const now = byTodaysRecords(then, wageFactsOf(setting, person));
  const state = (facts?: WageFacts): string =>
    JSON.stringify([facts?.spans, facts?.confirmedDays, facts?.values.leaveDays]);
  if (state(now) === state(then)) return undefined;

  const correction = idOf(CORRECTION);
  const isEntered = (key: string): boolean =>
    book.items.get(key)?.source === 'entry' && key !== correction;
  const worked = (facts?: WageFacts): string =>
    totalOf(facts ? itemLines(book, facts).filter(({ key }) => !isEntered(key)) : [], 'earning');
  const made = sumOf(
    [...person.since.map(({ wages }) => wages.values), entered].map(
      (values) => values[correction] ?? '0',
    ),
  );
  const more = minus(worked(now), worked(then));
  const left = minus(more, made);
  if (isZero(more) || isZero(left)) return undefined;

  const additions: [string, string][] = [[correction, left]];
  if (!then && isZero(made)) {
    // They had no slip, so what was entered for them and their own contributions are outstanding too.
    const { cover } = coverOf(setting, person, now.spans);
    additions.push(...Object.entries(now.values).filter(([key]) => isEntered(key)));
    if (cover) additions.push([idOf(BACK_CONTRIBUTIONS), totalOf(coverLines(cover), 'deduction')]);
  }
  const remedy = { values: {}, was: {} } as NonNullable<Notice['remedy']>;
  for (const [key, amount] of additions) {
    remedy.was[key] = entered[key] ?? '';
    remedy.values[key] = sumOf([remedy.values[key] ?? entered[key] ?? '0', amount]);
  }
  return { kind: 'backPay', detail: left, remedy };
}

/** What last month would come to by today's records, less what it came to and has been corrected by since. */
export function backPayOf(setting: Setting, person: Person): Notice | undefined {
  const { lastCalendar: calendar, month } = setting;
  if (!calendar) return undefined;
  try {
    return owedFor(
      { ...setting, calendar, month: monthAfter(month, -1) },
      { ...person, entry: person.lastEntry, confirmedDays: person.lastConfirmedDays },
      person.entry?.values ?? {},
    );
  } catch (error) {
    if (error instanceof LineError) return undefined;
    throw error;
  }
}
