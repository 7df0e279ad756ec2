import type { CityRates } from '@/lib/common/contributions';
import type { Text } from '@/lib/common/locale';
import type { AllowanceRule, Opening } from '@/lib/contract/pay-people';
import type { CheckKind, RunKind } from '@/lib/contract/pay-words';
import type { Book } from './book';
import type { WageFacts } from './item-lines';
import type { Line } from './line';
import type { Worked } from './slip';
import type { Absence, Calendar, History } from './spans';
import type { TaxTable } from './tax';
import type { Claimed } from './tax-lines';

/** What is the same for everyone in a run. */
export interface Setting {
  entityId: number;
  kind: RunKind;
  month: string;
  payMonth: string;
  book: Book;
  table: TaxTable & { allowsBonusApart: boolean };
  /** Every city that has a profile, with the one for this month if that has begun. */
  cities: Map<string, (CityRates & { isConfirmed: boolean }) | undefined>;
  departments: Map<number, string>;
  calendar: Calendar;
  /** The month before's, if its run is locked. */
  lastCalendar?: Calendar;
  /** The employer has had monthly runs, but none for the month before. */
  skipsMonth?: boolean;
}

/** What was entered for one person in a run. */
export interface Entry {
  values: Record<string, string>;
  note: string;
  isLeftOut: boolean;
  /** They entered some of it themselves. */
  isOwn: boolean;
}

export type Payee = Record<'bankName' | 'account' | 'idType' | 'idNumber', string>;

/** A slip less its lines: all that lists, sheets and later runs read of it. Locked ones are never rewritten. */
export interface Figures extends Omit<Worked, 'lines'> {
  kind: RunKind;
  month: string;
  name: string;
  staffNo: string;
  deptName: string;
  payee: Payee;
  wages: WageFacts;
  lastNet: string;
}

export interface Person {
  id: number;
  name: string;
  staffNo: string;
  deptId: number | null;
  workplace: string;
  isDisabled: boolean;
  payee: Payee;
  history: History;
  /** They saved their own salary since the last run was locked, or one that begins in this month. */
  setOwnSalary: boolean;
  /** Of this month and the one before. */
  absences: (Absence & { isPending: boolean })[];
  confirmedDays?: number;
  lastConfirmedDays?: number;
  entry?: Entry;
  lastEntry?: Entry;
  deductions: Claimed[];
  taxYear?: { rule: AllowanceRule; opening: Opening };
  /** This employer's latest locked slip, and its monthly one for the month before. */
  latest?: Figures;
  lastMonth?: Figures;
  /** Those of the extra runs after that one. */
  since: Figures[];
  /** Of someone who left in this month or the one before. */
  untakenDays?: number;
  /** The locked slips of the twelve months before, for someone whose leave may be paid out. */
  pastYear: Figures[];
}

export interface Notice {
  kind: CheckKind;
  detail?: string | Text;
  /** It is about the run, and is given once. */
  isGeneral?: boolean;
  /** The entry that would put it right. */
  remedy?: Record<'values' | 'was', Entry['values']>;
}

export interface Slip {
  figures: Figures;
  lines: Line[];
  costs: { deptId: number; gross: string; employer: string }[];
  /** A leaver's days, to come off their balance. */
  payout?: { day: string; days: number };
}

export interface Outcome {
  slip?: Slip;
  notices: Notice[];
}
