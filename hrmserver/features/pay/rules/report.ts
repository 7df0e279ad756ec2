import { CONTRIBUTIONS } from '@/lib/common/contributions';
import { scaled } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import { sumOf } from '@/lib/common/money';
import { MOST_NAMED } from '@/lib/contract/pay-runs';
import {
  CHECK_KINDS,
  isFault,
  LINE_TYPES,
  TOTALS,
  type CheckKind,
  type Totals,
} from '@/lib/contract/pay-words';
import type { Notice, Outcome, Person, Setting, Slip } from './facts';
import type { Line } from './line';

export type RunTotals = Totals & { people: number; faults: number };

interface Found {
  kind: CheckKind;
  count: number;
  list: { userId?: number; name: string; detail: string | Text; remedy?: Notice['remedy'] }[];
}

type Cost = Record<'name' | 'gross' | 'employer' | 'cost', string> & { people: number };

export interface Report {
  /** Each line that any slip has, added up, in the order of a slip. */
  lines: Omit<Line, 'steps'>[];
  departments: Cost[];
  checks: Found[];
  payouts: { userId: number; day: string; days: number }[];
  /** Of every slip, to tell whether a new calculation would give the same. */
  digest: string;
}

const NOTHING = Object.fromEntries(TOTALS.map((key) => [key, '0.00'])) as Totals;

/** Adds a run up, person by person, so that its slips need not all be in memory. */
export class Tally {
  readonly totals: RunTotals = { ...NOTHING, people: 0, faults: 0 };
  readonly #lines = new Map<string, Report['lines'][number]>();
  readonly #costs = new Map<number, Cost>();
  readonly #found = new Map<CheckKind, Found>();
  readonly #payouts: Report['payouts'] = [];

  constructor(private readonly setting: Setting) {}

  add(person: Person, { slip, notices }: Outcome): void {
    for (const notice of notices) this.#note(person, notice);
    if (slip) this.#count(person, slip);
  }

  #note({ id, name }: Person, { kind, detail = '', isGeneral, remedy }: Notice): void {
    const found = this.#found.get(kind) ?? { kind, count: 0, list: [] };
    this.#found.set(kind, found);
    if (isGeneral && found.list.some((one) => one.detail === detail)) return;
    if (isFault(kind)) this.totals.faults++;
    if (++found.count <= MOST_NAMED)
      found.list.push(isGeneral ? { name: '', detail } : { userId: id, name, detail, remedy });
  }

  #count({ id }: Person, { figures, lines, costs, payout }: Slip): void {
    this.totals.people++;
    for (const key of TOTALS) this.totals[key] = sumOf([this.totals[key], figures.totals[key]]);
    for (const { key, name, type, amount } of lines) {
      const sum = sumOf([this.#lines.get(key)?.amount ?? '0', amount]);
      this.#lines.set(key, { key, name, type, amount: sum });
    }
    for (const { deptId, gross, employer } of costs) {
      const old = this.#costs.get(deptId);
      this.#costs.set(deptId, {
        name: this.setting.departments.get(deptId) ?? '',
        people: (old?.people ?? 0) + 1,
        gross: sumOf([old?.gross ?? '0', gross]),
        employer: sumOf([old?.employer ?? '0', employer]),
        cost: sumOf([old?.cost ?? '0', gross, employer]),
      });
    }
    if (payout) this.#payouts.push({ userId: id, ...payout });
  }

  report(digest: string): Report {
    const keys = [
      ...CONTRIBUTIONS.flatMap((key) => [`${key}.own`, `${key}.employer`]),
      ...this.setting.book.items.keys(),
      ...['tax', 'bonusTax'],
    ];
    const lines = keys.flatMap((key) => this.#lines.get(key) ?? []);
    return {
      lines: LINE_TYPES.flatMap((type) => lines.filter((line) => line.type === type)),
      departments: [...this.#costs.values()].sort((a, b) =>
        scaled(a.cost) < scaled(b.cost) ? 1 : -1,
      ),
      checks: CHECK_KINDS.flatMap((kind) => this.#found.get(kind) ?? []),
      payouts: this.#payouts,
      digest,
    };
  }
}
