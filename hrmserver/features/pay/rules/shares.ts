import type { Scheme } from './book';
import { Fraction, greater, HUNDRED, lesser, ONE, ZERO } from './fraction';
import type { Step } from './line';
import type { Span } from './spans';

/** (365 − 104) ÷ 12, as 人社部发〔2025〕2号 has it. */
export const PAID_DAYS_A_MONTH = Fraction.of('21.75');

export interface Days {
  /** Of the whole month. */
  workdays: number;
  spans: Span[];
  /** An intern's, as HR confirmed them. They stand in for the calendar on a daily scheme. */
  confirmedDays?: number;
}

/** How much of a prorated item a span earns: a part of a month, or on a daily scheme a number of days. */
export interface Share {
  span: Span;
  scheme: Scheme;
  paidDays: Fraction;
  factor: Fraction;
  /** The factor's arithmetic, to follow an amount. */
  text: string;
  steps: Step[];
}

type Counted = Omit<Share, 'factor' | 'text'>;

function counted(span: Span, scheme: Scheme): Counted {
  const { workdays, unpaid, sick } = span;
  const cut = HUNDRED.minus(Fraction.of(scheme.sickPercent));
  const paidDays = Fraction.of(workdays - unpaid).minus(Fraction.of(sick).times(cut).over(HUNDRED));
  const steps: Step[] = [['daysEmployed', String(workdays)]];
  if (unpaid) steps.push(['unpaidDays', String(unpaid)]);
  if (sick) steps.push(['sickDays', String(sick)]);
  const less = `${unpaid ? ` − ${unpaid}` : ''}${sick ? ` − ${sick} × ${cut.show()}%` : ''}`;
  if (less) steps.push(['paidDays', `${workdays}${less} = ${paidDays.show()}`]);
  return { span, scheme, paidDays, steps };
}

/** Confirmed days fill the spans in order, and any beyond the calendar's go to the last. */
function byTheDay(parts: Counted[], confirmedDays: number | undefined): Share[] {
  let left = confirmedDays ?? 0;
  return parts.map((part, at) => {
    const days = at === parts.length - 1 ? left : Math.min(left, part.span.workdays);
    left -= days;
    const steps: Step[] = [['confirmedDays', String(days)]];
    const own =
      confirmedDays === undefined ? part : { ...part, paidDays: Fraction.of(days), steps };
    return { ...own, factor: own.paidDays, text: ` × ${own.paidDays.show()}` };
  });
}

/**
 * Someone employed all month loses a 21.75th for each day away, and anyone else earns one for each day
 * paid, statutory holidays included. That is held between nothing and a whole month, and then shared out.
 */
function byFixedDays(parts: Counted[], monthWorkdays: number): Share[] {
  const paid = Fraction.sum(parts.map(({ paidDays }) => paidDays));
  const total = (count: 'workdays' | 'holidays'): number =>
    parts.reduce((sum, { span }) => sum + span[count], 0);
  const isAllMonth = total('workdays') === monthWorkdays;
  const away = Fraction.of(monthWorkdays).minus(paid);
  const holidays = isAllMonth ? 0 : total('holidays');
  const days = isAllMonth ? PAID_DAYS_A_MONTH.minus(away) : paid.plus(Fraction.of(holidays));
  const earned = paid.isZero && !holidays ? ZERO : greater(ZERO, days.over(PAID_DAYS_A_MONTH));
  const month = lesser(ONE, earned);
  const added = holidays ? `(${paid.show()} + ${holidays})` : paid.show();
  const counting = ` × ${isAllMonth ? `(21.75 − ${away.show()})` : added} ÷ 21.75`;
  const monthText = month.isZero ? ' × 0' : ONE.exceeds(month) ? counting : '';

  const weights = parts.map(({ paidDays, span }) =>
    paidDays.plus(Fraction.of(holidays ? span.holidays : 0)),
  );
  const whole = Fraction.sum(weights);
  return parts.map((part, at) => {
    const weight = weights[at] ?? ZERO;
    const isSplit = parts.length > 1 && !month.isZero;
    const steps: Step[] = holidays ? [['holidays', String(part.span.holidays)]] : [];
    return {
      ...part,
      steps: [...part.steps, ...steps],
      factor: isSplit ? month.times(weight).over(whole) : month,
      text: isSplit ? `${monthText} × ${weight.show()} ÷ ${whole.show()}` : monthText,
    };
  });
}

/** For an amount that is for a month even where the wage is for a day. */
export function ofMonth(share: Share, workdays: number): Pick<Share, 'factor' | 'text'> {
  if (share.scheme.basis !== 'daily') return share;
  const days = lesser(share.paidDays, Fraction.of(workdays));
  return {
    factor: workdays ? days.over(Fraction.of(workdays)) : ZERO,
    text: ` × ${days.show()} ÷ ${workdays}`,
  };
}

/** In the order of the spans, leaving out those that lack a scheme or a wage. */
export function sharesOf(days: Days, schemes: Map<number, Scheme>): Share[] {
  const parts = days.spans.flatMap((span) => {
    const scheme = schemes.get(span.schemeId);
    return scheme && span.wage ? counted(span, scheme) : [];
  });
  const daily = parts.filter(({ scheme }) => scheme.basis === 'daily');
  const monthly = parts.filter((part) => !daily.includes(part));
  const byWorkdays = (part: Counted): Share => ({
    ...part,
    factor: days.workdays ? part.paidDays.over(Fraction.of(days.workdays)) : ZERO,
    text: ` × ${part.paidDays.show()} ÷ ${days.workdays}`,
  });
  // One divisor serves the month, or its parts would not add up to a whole.
  const isFixed = monthly.at(-1)?.scheme.basis === 'fixed';
  return [
    ...byTheDay(daily, days.confirmedDays),
    ...(isFixed ? byFixedDays(monthly, days.workdays) : monthly.map(byWorkdays)),
  ].sort((a, b) => a.span.first.localeCompare(b.span.first));
}
