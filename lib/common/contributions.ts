import { decimalOf, scaled } from './decimals';

export const CONTRIBUTIONS = ['pension', 'medical', 'unemployment', 'injury', 'fund'] as const;
export type Contribution = (typeof CONTRIBUTIONS)[number];

/** Half up to the fen or the yuan, or up to the next jiao. No national rule says which. */
export const ROUNDINGS = ['fen', 'jiaoUp', 'yuan'] as const;
export type Rounding = (typeof ROUNDINGS)[number];

/** `own` and `employer` are percentages. `fixed` is yuan that the employee pays on top. */
export interface Share {
  own: string;
  employer: string;
  fixed: string;
  rounding: Rounding;
}

export interface CityRates extends Record<
  'insuranceFloor' | 'insuranceCap' | 'fundFloor' | 'fundCap',
  string
> {
  shares: Record<Contribution, Share>;
}

const HUNDRED = scaled('100');
const UNITS: Record<Rounding, bigint> = {
  fen: scaled('0.01'),
  jiaoUp: scaled('0.1'),
  yuan: scaled('1'),
};

/** A percentage of an amount that is not negative, rounded once. Both are as `scaled` gives them. */
export function percentOf(amount: bigint, percent: bigint, rounding: Rounding = 'fen'): bigint {
  const step = UNITS[rounding] * HUNDRED;
  const slack = rounding === 'jiaoUp' ? step - 1n : step / 2n;
  return ((amount * percent + slack) / step) * UNITS[rounding];
}

export interface ContributionLine extends Record<'base' | 'own' | 'employer', string> {
  key: Contribution;
}

/** The base is the declared wage, held between the floor and the cap. The fund has its own pair. */
export function contributionsOn(
  declared: string,
  city: CityRates,
  keys: readonly Contribution[] = CONTRIBUTIONS,
): ContributionLine[] {
  const wage = scaled(declared);
  return keys.map((key) => {
    const { own, employer, fixed, rounding } = city.shares[key];
    const floor = scaled(key === 'fund' ? city.fundFloor : city.insuranceFloor);
    const cap = scaled(key === 'fund' ? city.fundCap : city.insuranceCap);
    const raised = wage < floor ? floor : wage;
    const base = raised > cap ? cap : raised;
    return {
      key,
      base: decimalOf(base, 2),
      own: decimalOf(percentOf(base, scaled(own), rounding) + scaled(fixed), 2),
      employer: decimalOf(percentOf(base, scaled(employer), rounding), 2),
    };
  });
}
