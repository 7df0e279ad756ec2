import { scaled, withThousands as shown } from '@/lib/common/decimals';
import { exceeds, isZero, minus, sumOf } from '@/lib/common/money';
import { endsOfMonth } from '@/lib/common/months';
import { maskNumber } from '@/lib/common/personal-numbers';
import { DEDUCTION_KINDS, DEDUCTIONS, INPUTS, type CheckKind } from '@/lib/contract/pay-words';
import type { Figures, Notice, Person, Setting } from './facts';
import type { WageFacts } from './item-lines';
import { termsOn, type Span, type Terms } from './spans';
import { numberOfMonth, yearOf } from './tax-lines';
import { hireDateBy, lastDayIn } from './wage-facts';

const LARGE_PERCENT = 20n;
/** Labour Law, art. 41. */
const MOST_OVERTIME = '36';

export interface Case extends Setting {
  person: Person;
  wages: WageFacts;
  /** Absent where no slip could be made. */
  figures?: Figures;
}

/** Falsy where all is well, and else `true` or what there is to add. */
type Check = (one: Case) => Notice['detail'] | boolean;

const periodOf = (span?: Span): string | undefined => span && `${span.first} – ${span.last}`;
const termsIn = ({ person, wages }: Case): Terms[] =>
  wages.spans.flatMap(({ last }) => termsOn(person.history, last) ?? []);
const isDaily = ({ book }: Case, schemeId = 0): boolean =>
  book.schemes.get(schemeId)?.basis === 'daily';
const isEmployed = ({ person, calendar }: Case): boolean =>
  calendar.days.some((day) => termsOn(person.history, day));

/** A day's wage on a monthly scheme, or the other way round. */
function hasWrongBasis(one: Case, { salary, contract, schemeId }: Terms): boolean {
  if (!schemeId) return false;
  if (!salary?.wage) return contract !== undefined && contract.isDaily !== isDaily(one, schemeId);
  const then = one.person.history.assignments.findLast(
    ({ fromDate }) => fromDate <= salary.fromDate,
  );
  return then !== undefined && isDaily(one, then.schemeId) !== isDaily(one, schemeId);
}

/** Last month's final wage and each of this month's, where it changed. */
function wageChange({ person, wages }: Case, isFall: boolean): string | false {
  const all = [person.lastMonth?.wages.spans.at(-1), ...wages.spans]
    .flatMap((span) => span?.wage || [])
    .filter((wage, at, list) => wage !== list[at - 1]);
  const falls = all.some((wage, at) => exceeds(all[at - 1] ?? '0', wage));
  return all.length > 1 && falls === isFall && all.map(shown).join(' → ');
}

function highDeduction({ person, payMonth, figures }: Case): Notice['detail'] {
  const kind = DEDUCTION_KINDS.find((one) => {
    const { most } = DEDUCTIONS[one];
    if (!most || !person.deductions.some(({ kind }) => kind === one)) return false;
    const claimed = person.deductions.filter(
      ({ kind, fromMonth, toMonth }) =>
        kind === one && fromMonth <= payMonth && payMonth <= (toMonth || '9999'),
    );
    const amount =
      one === 'pension' || one === 'certificate'
        ? (figures?.filed.additional[one] ?? '0')
        : sumOf(claimed.map((claim) => claim.amount));
    return exceeds(amount, most);
  });
  return kind && DEDUCTIONS[kind].name;
}

const CHECKS: Partial<Record<CheckKind, Check>> = {
  noScheme: ({ wages }) => periodOf(wages.spans.find(({ schemeId }) => !schemeId)),
  noWage: ({ wages }) => periodOf(wages.spans.find(({ wage }) => !wage)),
  wrongBasis: (one) => termsIn(one).some((terms) => hasWrongBasis(one, terms)),
  noAccount: ({ figures }) => figures && exceeds(figures.totals.net, '0') && !figures.payee.account,
  notEmployed: ({ wages }) => wages.spans.length === 0 && INPUTS.some((key) => wages.values[key]),
  negativeNet: ({ figures }) =>
    figures && exceeds('0', figures.totals.net) && shown(figures.totals.net),
  bonusApart: ({ figures, table, person }) => {
    if (!figures || isZero(figures.taxed.bonus)) return false;
    const all = sumOf([figures.year.bonus, person.taxYear?.opening.bonus ?? '0']);
    return !table.allowsBonusApart || all !== figures.taxed.bonus;
  },
  openingOverlaps: ({ figures, person }) =>
    figures && Math.min(...figures.year.months) <= (person.taxYear?.opening.lastMonth ?? 0),

  ownPay: ({ person }) => person.setOwnSalary || person.entry?.isOwn,
  accountChanged: ({ figures, person: { latest, payee } }) =>
    figures &&
    latest?.payee.account &&
    payee.account &&
    latest.payee.account !== payee.account &&
    `${maskNumber(latest.payee.account)} → ${maskNumber(payee.account)}`,
  wageFalls: (one) => wageChange(one, true),
  largeChange: ({ figures, person: { lastMonth } }) => {
    if (!figures || !lastMonth) return false;
    const [now, then] = [figures.totals.gross, lastMonth.totals.gross];
    const change = scaled(minus(now, then));
    const isLarge = (change < 0n ? -change : change) * 100n > scaled(then) * LARGE_PERCENT;
    return isLarge && `${shown(then)} → ${shown(now)}`;
  },
  pendingLeave: ({ person, calendar, wages }) =>
    wages.spans.length > 0 &&
    person.absences.find(({ isPending, day }) => isPending && calendar.workdays.has(day))?.day,
  internDays: (one) =>
    one.wages.confirmedDays === undefined &&
    one.wages.spans.some(({ schemeId }) => isDaily(one, schemeId)),
  contractDiffers: (one) => {
    const { salary, contract } = termsIn(one).at(-1) ?? {};
    if (!salary?.wage || !contract || contract.fromDate <= salary.fromDate) return false;
    return contract.wage !== salary.wage && `${contract.fromDate}: ${shown(contract.wage)}`;
  },
  lowProbation: (one) =>
    termsIn(one).some(({ wage, fullWage }) => wage && scaled(wage) * 5n < scaled(fullWage) * 4n),
  longOvertime: ({ wages }) => {
    const hours = INPUTS.filter((key) => key !== 'leaveDays').map(
      (key) => wages.values[key] ?? '0',
    );
    return exceeds(sumOf(hours), MOST_OVERTIME) && sumOf(hours);
  },
  highDeduction,
  noOpening: ({ figures, person, month, payMonth }) =>
    figures &&
    !person.taxYear &&
    person.latest?.year.year !== yearOf(payMonth) &&
    numberOfMonth(payMonth) > 1 &&
    hireDateBy(person.history, endsOfMonth(month)[1]) < `${month}-01`,
  noIdNumber: ({ figures }) => figures && !figures.payee.idNumber,
  noEntity: (one) =>
    one.kind === 'regular' &&
    one.person.history.entityId === null &&
    one.calendar.days.some((day) => termsOn(one.person.history, day)?.entityId === null),
  otherEntity: (one) => {
    const { person, entityId, kind, wages } = one;
    if (kind !== 'regular' || person.history.entityId === null || !isEmployed(one)) return false;
    return (person.history.entityId === entityId) !== wages.spans.length > 0;
  },
  disabled: ({ person, wages }) =>
    person.isDisabled && wages.spans.length > 0 && !person.history.spells.at(-1)?.leaveDate,
  joiner: ({ person, wages, month }) => {
    const hireDate = hireDateBy(person.history, endsOfMonth(month)[1]);
    return wages.spans.length > 0 && hireDate.startsWith(month) && hireDate;
  },
  leaver: ({ person, wages, month }) => {
    const [day, days] = [lastDayIn(person.history, month), wages.values.leaveDays ?? '0'];
    const detail = {
      zh: `${day}，折现年假 ${days} 天`,
      en: `${day}; leave days paid out: ${days}`,
    };
    return wages.spans.length > 0 && day && detail;
  },
  raise: (one) => wageChange(one, false),
};

export function noticesOn(one: Case): Notice[] {
  return Object.entries(CHECKS).flatMap(([kind, check]) => {
    const found = check(one);
    return found ? { kind: kind as CheckKind, detail: found === true ? undefined : found } : [];
  });
}
