import { withThousands } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import type { Variable } from '@/lib/contract/pay-words';
import { isVariable, nameOfKey, textOf, type Book, type Item } from './book';
import { FormulaError } from './formula';
import { Fraction, ZERO } from './fraction';
import type { Line, Step } from './line';
import { ofMonth, PAID_DAYS_A_MONTH, sharesOf, type Days, type Share } from './shares';

/** All that a person's items are worked out from. A slip keeps it. */
export interface WageFacts extends Days {
  /** Hours and days by their key, and amounts by their item's id. */
  values: Record<string, string>;
  note: string;
  serviceYears: number;
  /** Where none is given, the wage. */
  averageWage?: { total: string; months: number };
  /** Another employer has the rest of the month, and pays their fixed amounts. */
  movesOn?: boolean;
}

/** A formula that can't be worked out for this person. */
export class LineError extends Error {
  constructor(
    readonly itemId: number,
    readonly text: Text,
  ) {
    super(text.en);
  }
}

const LIMIT = Fraction.of('1000000000');
const TOO_LARGE = { zh: '结果达到 10 亿', en: 'It comes to a billion or more' };
const TOO_FINE = { zh: '结果的位数过多，请用 round', en: 'It has too many digits; use round' };

interface Worked {
  value: Fraction;
  steps: Step[];
}

const NOTHING: Worked = { value: ZERO, steps: [] };

/**
 * A prorated item is worked out for each span, and sees other prorated items before their proration.
 * Any other is worked out once, on the latest terms, and sees them as the slip has them. So no
 * absence is deducted twice.
 */
class Sheet {
  readonly #shares: Share[];
  readonly #lines = new Map<Item, Worked>();
  readonly #inFull = new Map<string, Worked>();

  constructor(
    private readonly book: Book,
    private readonly facts: WageFacts,
  ) {
    this.#shares = sharesOf(facts, book.schemes);
  }

  #variable(key: Variable, { span, scheme }: Share): Fraction {
    const { facts } = this;
    const wage = Fraction.of(span.wage);
    const dayWage = scheme.basis === 'daily' ? wage : wage.over(PAID_DAYS_A_MONTH);
    const total = (count: (share: Share) => Fraction): Fraction =>
      Fraction.sum(this.#shares.map(count));
    switch (key) {
      case 'wage':
        return wage;
      case 'dayWage':
        return dayWage;
      case 'hourWage':
        return dayWage.over(Fraction.of(8));
      case 'averageWage':
        return facts.averageWage
          ? Fraction.of(facts.averageWage.total).over(Fraction.of(facts.averageWage.months))
          : dayWage.times(PAID_DAYS_A_MONTH);
      case 'workdays':
      case 'serviceYears':
        return Fraction.of(facts[key]);
      case 'paidDays':
        return total((share) => share.paidDays);
      case 'unpaidDays':
        return total((share) => Fraction.of(share.span.unpaid));
      case 'sickDays':
        return total((share) => Fraction.of(share.span.sick));
      default:
        return Fraction.of(facts.values[key] ?? '0');
    }
  }

  /** How a variable follows from the wage, where it does. */
  #working(key: Variable, { span, scheme }: Share): string | undefined {
    const { averageWage } = this.facts;
    if (key === 'averageWage')
      return averageWage && `${withThousands(averageWage.total)} ÷ ${averageWage.months}`;
    const [wage, isDaily] = [withThousands(span.wage), scheme.basis === 'daily'];
    if (key === 'hourWage') return isDaily ? `${wage} ÷ 8` : `${wage} ÷ 21.75 ÷ 8`;
    return key === 'dayWage' && !isDaily ? `${wage} ÷ 21.75` : undefined;
  }

  #named(key: string, share: Share, seesInFull: boolean): Fraction {
    if (isVariable(key)) return this.#variable(key, share);
    const item = this.book.items.get(key);
    if (!item) return ZERO;
    return (seesInFull && item.isProrated ? this.#full(item, share) : this.line(item)).value;
  }

  #evaluate(item: Item, share: Share): Worked {
    const formula = share.scheme.formulas.get(String(item.id));
    if (!formula) {
      const value = Fraction.of(share.span.amounts[item.id] || '0');
      return { value, steps: [['fixedAmount', value.show(2)]] };
    }
    const used = new Map<string, Fraction>();
    const value = formula.evaluate((key) => {
      const found = used.get(key) ?? this.#named(key, share, item.isProrated);
      used.set(key, found);
      return found;
    });
    if (value.isUnwieldy) throw new FormulaError(TOO_FINE);
    if (!LIMIT.exceeds(value) || !value.plus(LIMIT).exceeds(ZERO))
      throw new FormulaError(TOO_LARGE);
    const inputs = [...used].map(([key, found]): Step => {
      if (!isVariable(key)) return [nameOfKey(this.book.items, key), found.show(2)];
      const label = key === 'wage' && share.span.isProbation ? 'probationWage' : key;
      const working = this.#working(key, share);
      if (working) return [label, `${working} ${found.asResult()}`];
      return [label, found.show(/wage$/i.test(key) ? 2 : 0)];
    });
    return { value, steps: [['formula', formula.text], ...inputs] };
  }

  #full(item: Item, share: Share): Worked {
    const key = `${item.id} ${share.span.first}`;
    try {
      const worked = this.#inFull.get(key) ?? this.#evaluate(item, share);
      this.#inFull.set(key, worked);
      return worked;
    } catch (error) {
      throw error instanceof FormulaError ? new LineError(item.id, error.text) : error;
    }
  }

  #unrounded(item: Item): Worked {
    const { facts } = this;
    if (item.source === 'entry') {
      if (!facts.values[item.id]) return NOTHING;
      const value = Fraction.of(facts.values[item.id] ?? '0');
      const note: Step[] = facts.note ? [['note', facts.note]] : [];
      return { value, steps: [['entered', value.show(2)], ...note] };
    }
    const having = this.#shares.filter(({ span, scheme }) =>
      item.source === 'formula' ? scheme.formulas.has(String(item.id)) : span.amounts[item.id],
    );
    const latest = having.at(-1);
    const isPaidElsewhere = facts.movesOn && item.source === 'person' && !item.isProrated;
    if (!latest || isPaidElsewhere) return NOTHING;
    if (!item.isProrated) return this.#full(item, latest);

    const parts = having.map((share): Worked => {
      const full = this.#full(item, share);
      const { factor, text } = item.source === 'person' ? ofMonth(share, facts.workdays) : share;
      const value = full.value.times(factor);
      const period: Step = ['period', `${share.span.first} – ${share.span.last}`];
      const sum: Step = ['prorated', `${full.value.show(2)}${text} ${value.asResult()}`];
      return { value, steps: [period, ...full.steps, ...share.steps, sum] };
    });
    const value = Fraction.sum(parts.map((part) => part.value));
    const added = `${parts.map((part) => part.value.show(2)).join(' + ')} ${value.asResult()}`;
    const sum: Step[] = parts.length > 1 ? [['sum', added]] : [];
    return { value, steps: [...parts.flatMap(({ steps }) => steps), ...sum] };
  }

  /** Rounded, once. */
  line(item: Item): Worked {
    const known = this.#lines.get(item);
    if (known) return known;
    const unrounded = this.#unrounded(item);
    if (unrounded === NOTHING) return NOTHING;
    const { value: exact, steps } = unrounded;
    const value = Fraction.of(exact.toYuan(item.rounding));
    const rounding: Step[] = value.minus(exact).isZero
      ? []
      : [[item.rounding, `${exact.show(2)} → ${value.show(2)}`]];
    const worked = { value, steps: [...steps, ...rounding] };
    this.#lines.set(item, worked);
    return worked;
  }
}

/** One for each item that comes to something, and for the wage even where it comes to nothing. */
export function itemLines(book: Book, facts: WageFacts): Line[] {
  const sheet = new Sheet(book, facts);
  return [...book.items].flatMap(([key, item]) => {
    const { value, steps } = sheet.line(item);
    const isShown = !value.isZero || (item.key === 'base' && steps.length > 0);
    return isShown
      ? { key, name: textOf(item), type: item.type, amount: value.toYuan(), steps }
      : [];
  });
}
