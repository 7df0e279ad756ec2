/** What the Labour Contract Law asks of a contract's terms. Both days of a term count. */
import { longestProbation } from '@/lib/common/contract-term';
import { dayAfter, yearsAfter } from '@/lib/common/days';
import { scaled } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import {
  AMENDABLE,
  CONTRACT_TERM_LABELS,
  type ContractKind,
  type ContractTermName,
} from '@/lib/contract/contract-words';
import type { ContractTerms } from '@/lib/contract/contracts';

export interface Span {
  kind: ContractKind;
  startDate: string;
  /** None for an open-ended one. */
  lastDay: string | null;
}

export interface Held extends Span {
  number: string | null;
  entityId: number | null;
  probationMonths: number;
}

const NEVER = '9999';

export const overlaps = (one: Span, other: Span): boolean =>
  one.startDate <= (other.lastDay ?? NEVER) && other.startDate <= (one.lastDay ?? NEVER);

/** An intern who is taken on: the internship ends the day before the labour contract begins. */
export const supersedes = (next: Span, earlier: Span): boolean =>
  next.kind === 'labour' && earlier.kind === 'internship' && earlier.startDate < next.startDate;

export function overlapFault({ number, startDate, lastDay }: Span & Pick<Held, 'number'>): Text {
  const name = number ? ` ${number}` : '';
  return {
    zh: `与合同${name}（${startDate} 至 ${lastDay ?? '无固定期限'}）的期限重叠`,
    en: `It overlaps contract${name} (${startDate} to ${lastDay ?? 'no end'})`,
  };
}

/** Art. 19. */
export function probationFault({
  startDate,
  lastDay,
  probationMonths,
}: Omit<Held, 'number' | 'entityId'>): Text | false {
  const most = longestProbation(startDate, lastDay ?? '');
  if (probationMonths <= most) return false;
  return most === 0
    ? {
        zh: '期限不满三个月的合同不得约定试用期',
        en: 'A term under three months can have no probation',
      }
    : {
        zh: `这个期限的试用期最长 ${most} 个月`,
        en: `For this term, probation can be ${most} month(s) at most`,
      };
}

/** Of a labour contract or an internship, beside the person's other contracts. */
export function termFaults(
  draft: Held,
  terms: ContractTerms,
  others: Held[],
  renewed?: Span,
): Text[] {
  const { kind, startDate, lastDay, probationMonths } = draft;
  const clash = others.find((other) => overlaps(draft, other) && !supersedes(draft, other));
  const hadProbation = others.some(
    (one) => one.probationMonths > 0 && one.entityId === draft.entityId,
  );
  const follows = renewed?.lastDay && dayAfter(renewed.lastDay, 1);
  const { wage, probationWage } = terms;
  return [
    lastDay !== null &&
      lastDay < startDate && { zh: '结束日期早于开始日期', en: 'It ends before it begins' },
    kind === 'internship' &&
      !lastDay && { zh: '实习协议须有结束日期', en: 'An internship needs a last day' },
    clash !== undefined && overlapFault(clash),
    renewed !== undefined &&
      startDate !== follows && {
        zh: `续签应从原合同到期的次日开始：${follows ?? '原合同无固定期限'}`,
        en: `A renewal begins the day after the old contract ends: ${follows ?? 'it has no end'}`,
      },
    probationFault(draft),
    probationMonths > 0 &&
      (hadProbation || renewed !== undefined) && {
        zh: '同一用人单位与同一劳动者只能约定一次试用期',
        en: 'One employer can put a person on probation only once',
      },
    // Art. 20.
    wage !== '' &&
      probationWage !== '' &&
      scaled(probationWage) * 5n < scaled(wage) * 4n && {
        zh: '试用期工资不得低于约定工资的 80%',
        en: 'The wage in probation must be at least 80% of the agreed wage',
      },
  ].filter((fault) => fault !== false);
}

/** The terms that differ: for an amendment, of those that it can change. */
export function changesIn(
  kind: ContractKind,
  before: ContractTerms,
  after: ContractTerms,
): ContractTermName[] {
  const names =
    kind === 'amendment' ? AMENDABLE : (Object.keys(CONTRACT_TERM_LABELS) as ContractTermName[]);
  return names.filter((name) => before[name] !== after[name]);
}

/** `earliest` is the contract's first day, or that of its last amendment. */
export function amendmentFaults(
  before: ContractTerms,
  after: ContractTerms,
  earliest: string,
  others: Held[],
): Text[] {
  const { startDate: effective, endDate } = after;
  const whole: Span = { kind: 'amendment', startDate: before.startDate, lastDay: endDate || null };
  const clash = others.find((other) => overlaps(whole, other));
  const probation = probationFault({ ...whole, probationMonths: before.probationMonths });
  return [
    changesIn('amendment', before, after).length === 0 && {
      zh: '没有变更任何条款',
      en: 'Nothing is changed',
    },
    (effective < earliest || effective > (before.endDate || NEVER)) && {
      zh: `生效日期应在合同期限内，且不早于 ${earliest}`,
      en: `It must take effect within the term, and not before ${earliest}`,
    },
    endDate !== '' &&
      endDate < effective && {
        zh: '结束日期早于生效日期',
        en: 'The contract would end before the change takes effect',
      },
    clash !== undefined && overlapFault(clash),
    endDate !== before.endDate && probation,
  ].filter((fault) => fault !== false);
}

/** Art. 14: after two fixed terms in this employment, or ten years of it. */
export function isOpenEndedDue(startDate: string, hireDate: string, others: Span[]): boolean {
  const served = others.filter(
    (one) =>
      one.kind === 'labour' && one.startDate < startDate && one.lastDay && one.lastDay >= hireDate,
  );
  return served.length >= 2 || (hireDate !== '' && yearsAfter(hireDate, 10) <= startDate);
}

/** Which reminder is due with this many days left, if any. */
export const reminderAt = (daysLeft: number): number | undefined =>
  daysLeft < 0 ? undefined : [7, 30, 60].find((days) => daysLeft <= days);
