import { yearsAfter } from '@/lib/common/days';
import { sumOf } from '@/lib/common/money';
import { endsOfMonth, monthAfter } from '@/lib/common/months';
import type { Scheme } from './book';
import type { Person, Setting } from './facts';
import type { WageFacts } from './item-lines';
import { spansOf, termsOn, type Calendar, type History, type Span } from './spans';

/** Their last day, if it is in this month and they have not come back since. */
export function lastDayIn({ spells }: History, month: string): string | undefined {
  const day = spells.findLast(({ hireDate }) => (hireDate ?? '').slice(0, 7) <= month)?.leaveDate;
  return day?.startsWith(month) ? day : undefined;
}

export const hireDateBy = ({ spells }: History, day: string): string =>
  spells.findLast(({ hireDate }) => (hireDate ?? '') <= day)?.hireDate ?? '';

/** It takes a year of slips to know, so it is left out where it would only be multiplied by no days. */
export const needsAverage = ({ formulas }: Scheme, hasLeaveDays: boolean): boolean =>
  [...formulas.values()].some(
    ({ keys }) => keys.includes('averageWage') && (hasLeaveDays || !keys.includes('leaveDays')),
  );

function spansIn({ entityId }: Setting, person: Person, calendar: Calendar): Span[] {
  const approved = person.absences.filter(({ isPending }) => !isPending);
  return spansOf(person.history, entityId, calendar, approved);
}

/**
 * Of the whole months that they worked in the last twelve, without overtime (annual leave measures, art. 11).
 * A month from before these runs counts at the wage that was agreed then, or else the present one.
 */
function averageWageOf({ month }: Setting, person: Person, wage: string): WageFacts['averageWage'] {
  const { history, pastYear } = person;
  const hireDate = hireDateBy(history, endsOfMonth(month)[1]);
  const months = Array.from({ length: 12 }, (_, back) => monthAfter(month, -1 - back)).filter(
    (one) => `${one}-01` >= hireDate,
  );
  if (months.length === 0) return undefined;
  const amounts = months.flatMap((one) => {
    const paid = pastYear.filter((slip) => slip.month === one);
    const then = termsOn(history, endsOfMonth(one)[1]);
    const agreed = (!then?.contract?.isDaily && then?.wage) || wage;
    const hasRun = paid.some(({ kind }) => kind === 'regular');
    return [...paid.map(({ averaged }) => averaged), hasRun ? '0' : agreed];
  });
  return { total: sumOf(amounts), months: months.length };
}

export function wageFactsOf(setting: Setting, person: Person): WageFacts {
  const { kind, calendar, book } = setting;
  const spans = kind === 'regular' ? spansIn(setting, person, calendar) : [];
  const latest = spans.at(-1);
  const scheme = book.schemes.get(latest?.schemeId ?? 0);
  const paysLeave = [...(scheme?.formulas.values() ?? [])].some(({ keys }) =>
    keys.includes('leaveDays'),
  );
  const movesOn = calendar.days.some(
    (day) => latest && day > latest.last && termsOn(person.history, day)?.entityId,
  );
  const isLeaving = !movesOn && lastDayIn(person.history, setting.month);
  const untaken = isLeaving && paysLeave && person.untakenDays;
  const values = { ...(untaken && { leaveDays: String(untaken) }), ...person.entry?.values };

  const lastDay = latest?.last ?? '';
  const hireDate = hireDateBy(person.history, lastDay) || lastDay;
  const years = Number(lastDay.slice(0, 4)) - Number(hireDate.slice(0, 4));
  return {
    workdays: calendar.workdays.size,
    spans,
    movesOn,
    confirmedDays: person.confirmedDays,
    values,
    note: person.entry?.note ?? '',
    serviceYears: years > 0 && yearsAfter(hireDate, years) > lastDay ? years - 1 : years,
    averageWage:
      latest?.wage &&
      scheme &&
      scheme.basis !== 'daily' &&
      needsAverage(scheme, 'leaveDays' in values)
        ? averageWageOf(setting, person, latest.wage)
        : undefined,
  };
}
