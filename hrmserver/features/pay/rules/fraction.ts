import type { Rounding } from '@/lib/common/contributions';
import { decimalOf, scaled, withThousands } from '@/lib/common/decimals';

function gcd(one: bigint, other: bigint): bigint {
  let [a, b] = [one, other];
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

const abs = (value: bigint): bigint => (value < 0n ? -value : value);

const FINEST = 10n ** 30n;
/** Below this, reducing a fraction costs more than it saves. */
const WORTH_REDUCING = 10n ** 18n;

/** How many of each go into a yuan. */
const STEPS: Record<Rounding, bigint> = { fen: 100n, jiaoUp: 10n, yuan: 1n };
const PLACES = scaled('1');

/** An exact number, so that a line is rounded once, however many divisions lead to it. */
export class Fraction {
  private constructor(
    private readonly top: bigint,
    /** Above 0. */
    private readonly bottom: bigint,
  ) {}

  static ratio(top: bigint, bottom: bigint): Fraction {
    if (bottom === 0n) throw new RangeError('Division by zero');
    if (bottom > 0n && bottom < WORTH_REDUCING) return new Fraction(top, bottom);
    const common = gcd(abs(top), abs(bottom)) * (bottom < 0n ? -1n : 1n);
    return new Fraction(top / common, bottom / common);
  }

  /** A number must be a count: whole, or of half days. Money comes as text. */
  static of(value: string | number): Fraction {
    if (typeof value === 'number') return Fraction.ratio(BigInt(value * 2), 2n);
    const point = value.indexOf('.');
    if (point < 0) return new Fraction(BigInt(value), 1n);
    const places = value.length - point - 1;
    const bottom = places === 2 ? 100n : 10n ** BigInt(places);
    return Fraction.ratio(BigInt(value.slice(0, point) + value.slice(point + 1)), bottom);
  }

  static sum(all: Fraction[]): Fraction {
    return all.reduce((sum, one) => sum.plus(one), ZERO);
  }

  get isZero(): boolean {
    return this.top === 0n;
  }

  /** Formulas that each square the one before would otherwise grow without bound. */
  get isUnwieldy(): boolean {
    return this.bottom > FINEST;
  }

  plus({ top, bottom }: Fraction): Fraction {
    return Fraction.ratio(this.top * bottom + top * this.bottom, this.bottom * bottom);
  }

  minus({ top, bottom }: Fraction): Fraction {
    return this.plus(new Fraction(-top, bottom));
  }

  times({ top, bottom }: Fraction): Fraction {
    return Fraction.ratio(this.top * top, this.bottom * bottom);
  }

  over({ top, bottom }: Fraction): Fraction {
    return Fraction.ratio(this.top * bottom, this.bottom * top);
  }

  exceeds(other: Fraction): boolean {
    return this.top * other.bottom > other.top * this.bottom;
  }

  floor(): Fraction {
    const isExact = this.top % this.bottom === 0n;
    return new Fraction(this.top / this.bottom - (this.top < 0n && !isExact ? 1n : 0n), 1n);
  }

  /** How many `parts`ths it is. Halves, or with `isUp` any rest, go away from zero. */
  #inParts(parts: bigint, isUp = false): bigint {
    const { top, bottom } = this;
    const count = (abs(top) * parts * 2n + (isUp ? bottom * 2n - 1n : bottom)) / (bottom * 2n);
    return top < 0n ? -count : count;
  }

  /** To the nearest `parts`th. */
  rounded(parts: bigint): Fraction {
    return new Fraction(this.#inParts(parts), parts);
  }

  /** With `places` at least, and four at most. */
  toDecimal(places = 0): string {
    return decimalOf(this.#inParts(PLACES), places);
  }

  toYuan(rounding: Rounding = 'fen'): string {
    const parts = STEPS[rounding];
    return decimalOf((this.#inParts(parts, rounding === 'jiaoUp') * PLACES) / parts, 2);
  }

  /** To follow the arithmetic that leads to it. */
  asResult(): string {
    const shown = this.show(2);
    return shown.startsWith('≈') ? `≈ ${shown.slice(1)}` : `= ${shown}`;
  }

  /** For people to read. It says where it is not exact. */
  show(places = 0): string {
    const isExact = (this.top * PLACES) % this.bottom === 0n;
    return `${isExact ? '' : '≈'}${withThousands(this.toDecimal(places))}`;
  }
}

export const ZERO = Fraction.of(0);
export const ONE = Fraction.of(1);
export const HUNDRED = Fraction.of(100);

export const greater = (a: Fraction, b: Fraction): Fraction => (b.exceeds(a) ? b : a);
export const lesser = (a: Fraction, b: Fraction): Fraction => (a.exceeds(b) ? b : a);
