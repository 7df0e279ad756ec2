import { countDays, dayAfter, yearsAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import type { LeavePolicy } from '@/lib/contract/leave-settings';
import { sumOf, yearGrant, type GrantTerms } from './account';

export interface Career {
  careerStartDate: string | null;
  hireDate: string | null;
  /** The last working day. */
  leaveDate: string | null;
  /** The earlier spells of someone who was rehired. */
  past?: { hireDate: string; leaveDate: string }[];
}

export interface Person extends Career {
  children: { name: string; birthDate: string }[];
}

export interface Entitlement extends GrantTerms {
  halves: number;
  note: Text;
}

/** 职工带薪年休假条例, art. 3: days a year, by whole years worked for any employer. */
const BANDS = [
  { from: 1, to: 10, rate: 5 },
  { from: 10, to: 20, rate: 10 },
  { from: 20, to: 400, rate: 15 },
];

/** Calendar days worked here, at a number of days a year. */
type Spell = { days: number; rate: number };

const latest = (...days: string[]): string => days.reduce((a, b) => (a > b ? a : b));
const earliest = (...days: string[]): string => days.reduce((a, b) => (a < b ? a : b));

function daysWorked(year: number, career: Career, first = '', last = '9999'): number {
  return sumOf([career, ...(career.past ?? [])], ({ hireDate, leaveDate }) =>
    countDays(
      latest(`${year}-01-01`, hireDate ?? '', first),
      earliest(`${year}-12-31`, leaveDate ?? '9999', last),
    ),
  );
}

/** The law does not say how to cross a band in mid-year. Here each day earns at its own band. */
function statutorySpells(year: number, career: Career): Spell[] {
  const known = [
    career.careerStartDate,
    career.hireDate,
    ...(career.past ?? []).map(({ hireDate }) => hireDate),
  ].filter((day) => day !== null);
  if (known.length === 0) return [];
  const start = earliest(...known);
  return BANDS.map(({ from, to, rate }) => ({
    rate,
    days: daysWorked(year, career, yearsAfter(start, from), dayAfter(yearsAfter(start, to), -1)),
  })).filter(({ days }) => days > 0);
}

/** Multiplies, divides and then drops the fraction: 企业职工带薪年休假实施办法, arts. 5 and 12. */
function earned(spells: Spell[]): number {
  return Math.floor(spells.reduce((sum, { days, rate }) => sum + days * rate, 0) / 365);
}

export function statutoryDays(year: number, career: Career): number {
  return earned(statutorySpells(year, career));
}

function entitlementOf(terms: GrantTerms, spells: Spell[]): Entitlement {
  const sum = (word: (spell: Spell) => string): string => spells.map(word).join(' + ') || '0';
  return {
    ...terms,
    halves: earned(spells) * 2,
    note: {
      zh: `${sum(({ days, rate }) => `在职 ${days} 天 ÷ 365 × 每年 ${rate} 天`)}，不足一天舍去`,
      en: `${sum(({ days, rate }) => `${days} days employed ÷ 365 × ${rate} a year`)}, rounded down`,
    },
  };
}

function annualOf(year: number, career: Career, { extraDays }: LeavePolicy): Entitlement[] {
  const extra = { days: career.hireDate ? daysWorked(year, career) : 0, rate: extraDays };
  return [
    entitlementOf(yearGrant('statutory', year), statutorySpells(year, career)),
    entitlementOf(yearGrant('extra', year), [extra]),
  ];
}

/** A year runs from the child's birthday. Unless they stack, a younger child's begin after the elder's. */
function childcareOf({ children }: Person, policy: LeavePolicy): Entitlement[] {
  const { childcareDays, childcareAge, isStacked } = policy;
  const byAge = children.toSorted((a, b) => a.birthDate.localeCompare(b.birthDate));
  const all: Entitlement[] = [];
  for (const [at, { name, birthDate }] of byAge.entries()) {
    const twin = at - byAge.findIndex((child) => child.birthDate === birthDate);
    for (let age = 0; age < childcareAge; age++) {
      const covered = isStacked ? undefined : all.at(-1)?.validTo;
      const validFrom = latest(yearsAfter(birthDate, age), covered ? dayAfter(covered, 1) : '');
      const validTo = dayAfter(yearsAfter(birthDate, age + 1), -1);
      if (validFrom > validTo) continue;
      all.push({
        key: `child:${birthDate}:${twin}:${age}`,
        source: 'child',
        childName: name,
        validFrom,
        validTo,
        halves: childcareDays * 2,
        note: {
          zh: `子女 ${age} 至 ${age + 1} 周岁，每年 ${childcareDays} 天`,
          en: `${childcareDays} days a year, from age ${age} to ${age + 1}`,
        },
      });
    }
  }
  return all;
}

/** What someone is due for the periods that are running or begin by the end of next year. */
export function entitlementsOf(person: Person, policy: LeavePolicy, today: string): Entitlement[] {
  const year = Number(today.slice(0, 4));
  return [
    ...annualOf(year, person, policy),
    ...annualOf(year + 1, person, policy),
    ...childcareOf(person, policy),
  ].filter(({ validFrom, validTo }) => validTo >= today && validFrom <= `${year + 1}-12-31`);
}
