import { CONTRIBUTIONS, contributionsOn, type CityRates } from '@/lib/common/contributions';
import { withThousands as shown } from '@/lib/common/decimals';
import { isZero } from '@/lib/common/money';
import { CONTRIBUTION_NAMES } from '@/lib/contract/pay-rates';
import { Fraction, HUNDRED } from './fraction';
import type { Line, Step } from './line';

export interface Cover {
  city: string;
  rates: CityRates;
  insuranceBase: string;
  /** '' for someone who has no housing fund. */
  fundBase: string;
}

const INSURANCES = CONTRIBUTIONS.filter((key) => key !== 'fund');

/** Both sides' social insurance and housing fund, keyed as `pension.own` and `pension.employer`. */
export function coverLines({ city, rates, insuranceBase, fundBase }: Cover): Line[] {
  const all = [
    ...contributionsOn(insuranceBase, rates, INSURANCES),
    ...(fundBase ? contributionsOn(fundBase, rates, ['fund']) : []),
  ];
  return (['own', 'employer'] as const).flatMap((side) =>
    all.flatMap(({ key, base, [side]: amount }) => {
      if (isZero(amount)) return [];
      const { [side]: rate, rounding, ...share } = rates.shares[key];
      const [declared, floor, cap] =
        key === 'fund'
          ? [fundBase, rates.fundFloor, rates.fundCap]
          : [insuranceBase, rates.insuranceFloor, rates.insuranceCap];
      const fixed = side === 'own' ? share.fixed : '0';
      const exact = Fraction.of(base)
        .times(Fraction.of(rate))
        .over(HUNDRED)
        .plus(Fraction.of(fixed));
      const onTop = isZero(fixed) ? '' : ` + ${shown(fixed)}`;
      const steps: Step[] = [
        ['city', city],
        ['declared', shown(declared)],
        ['limits', `${shown(floor)} – ${shown(cap)}`],
        ['arithmetic', `${shown(base)} × ${rate}%${onTop} ${exact.asResult()}`],
      ];
      if (!exact.minus(Fraction.of(amount)).isZero) steps.push([rounding, shown(amount)]);
      const type = side === 'own' ? 'deduction' : side;
      return { key: `${key}.${side}`, name: CONTRIBUTION_NAMES[key], type, amount, steps };
    }),
  );
}
