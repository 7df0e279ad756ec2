import type { SalaryTerms } from '@/lib/contract/pay-people';

export interface Salary extends SalaryTerms {
  fromDate: string;
  entityId: number;
}

/** What a signed contract, or an amendment to it, says from its first day. */
export interface ContractWage {
  fromDate: string;
  /** Of the contract that it is or amends. */
  lastDay: string | null;
  wage: string;
  probationWage: string;
  probationUntil: string;
  isDaily: boolean;
}

/** A person's dated records, each list earliest first. */
export interface History {
  /** By their staff record. */
  entityId: number | null;
  /** Before each of these days, their record named that other employer. */
  moves: { day: string; fromId: number }[];
  /** Days that a run has taken stay that employer's, whatever the records say later, so none is paid twice. */
  taken?: { first: string; last: string; entityId: number }[];
  /** Both ends count. The last is the present one. */
  spells: { hireDate: string | null; leaveDate: string | null }[];
  assignments: { fromDate: string; schemeId: number }[];
  salaries: Salary[];
  contracts: ContractWage[];
  /** The days from which they passed probation. */
  confirmations: string[];
}

export interface Terms {
  entityId: number | null;
  schemeId?: number;
  salary?: Salary;
  contract?: ContractWage;
  /** What is paid, and what would be after probation. Both are '' where none is known. */
  wage: string;
  fullWage: string;
  isProbation: boolean;
}

/** Nothing on a day when they are not employed. What held in an earlier spell does not come back. */
export function termsOn(history: History, day: string): Terms | undefined {
  const at = history.spells.findLastIndex(
    ({ hireDate, leaveDate }) => (hireDate ?? '') <= day && day <= (leaveDate ?? '9999'),
  );
  if (at < 0) return undefined;
  const since = history.spells[at - 1]?.leaveDate ?? '';
  const holds = ({ fromDate }: { fromDate: string }): boolean =>
    since < fromDate && fromDate <= day;
  const salary = history.salaries.findLast(holds);
  const contract = history.contracts.findLast(
    ({ fromDate, lastDay }) => fromDate <= day && (lastDay ?? '9999') > since,
  );
  const agreed = salary?.wage ? salary : contract;
  const isProbation =
    Boolean(agreed?.probationWage) &&
    day <= (agreed?.probationUntil ?? '') &&
    !history.confirmations.some((fromDate) => holds({ fromDate }));
  return {
    entityId:
      history.taken?.find(({ first, last }) => first <= day && day <= last)?.entityId ??
      salary?.entityId ??
      history.moves.find((move) => day < move.day)?.fromId ??
      history.entityId,
    schemeId: history.assignments.findLast(({ fromDate }) => fromDate <= day)?.schemeId,
    salary,
    contract,
    wage: (isProbation ? agreed?.probationWage : agreed?.wage) ?? '',
    fullWage: agreed?.wage ?? '',
    isProbation,
  };
}

export interface Calendar {
  days: string[];
  workdays: Set<string>;
  /** Statutory holidays from Monday to Friday, which the 21.75 days include. */
  holidays: Set<string>;
}

/** Half a day of approved leave that is not paid in full. */
export interface Absence {
  day: string;
  pay: 'sick' | 'none';
}

/** Days in a row on the same terms. */
export interface Span extends Record<'workdays' | 'holidays' | 'unpaid' | 'sick', number> {
  first: string;
  last: string;
  /** 0 where they have none. */
  schemeId: number;
  wage: string;
  isProbation: boolean;
  amounts: Record<string, string>;
}

const isAlike = (a: Span, b: Span): boolean =>
  a.schemeId === b.schemeId &&
  a.wage === b.wage &&
  a.isProbation === b.isProbation &&
  (a.amounts === b.amounts || JSON.stringify(a.amounts) === JSON.stringify(b.amounts));

const NO_AMOUNTS = {};

/** Splits what one employer owes of a month at hire, exit, the end of probation, a raise or a new scheme. */
export function spansOf(
  history: History,
  entityId: number,
  calendar: Calendar,
  absences: Absence[],
): Span[] {
  const spans: Span[] = [];
  for (const [at, day] of calendar.days.entries()) {
    const terms = termsOn(history, day);
    if (terms?.entityId !== entityId) continue;
    const isWorkday = calendar.workdays.has(day);
    const away = (pay: Absence['pay']): number =>
      isWorkday && absences.length > 0
        ? absences.filter((half) => half.day === day && half.pay === pay).length / 2
        : 0;
    const one: Span = {
      first: day,
      last: day,
      schemeId: terms.schemeId ?? 0,
      wage: terms.wage,
      isProbation: terms.isProbation,
      amounts: terms.salary?.amounts ?? NO_AMOUNTS,
      workdays: Number(isWorkday),
      holidays: Number(calendar.holidays.has(day)),
      unpaid: away('none'),
      sick: away('sick'),
    };
    const open = spans.at(-1);
    if (open && open.last === calendar.days[at - 1] && isAlike(open, one)) {
      open.last = day;
      for (const count of ['workdays', 'holidays', 'unpaid', 'sick'] as const)
        open[count] += one[count];
    } else spans.push(one);
  }
  // A weekend before the first contract or scheme begins is owed nothing, and lacks nothing.
  return spans.filter(({ workdays, schemeId, wage }) => workdays > 0 || (schemeId && wage));
}
