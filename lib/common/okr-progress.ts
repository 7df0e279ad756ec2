import { scaled } from './decimals';
import { inTenths, weightedMean, type Fraction } from './scoring';

export interface Measure {
  start: string;
  target: string;
  current: string;
}

/** How much of the way from start to target has been gone, in percent: a target may lie below the start. */
export function percentOf({ start, target, current }: Measure): Fraction {
  const sign = scaled(target) < scaled(start) ? -1n : 1n;
  const [gone, whole] = [
    (scaled(current) - scaled(start)) * sign,
    (scaled(target) - scaled(start)) * sign,
  ];
  if (gone <= 0n) return [0n, 1n];
  return gone >= whole ? [100n, 1n] : [gone * 100n, whole];
}

/** In tenths of a percent. */
export function rollUp(parts: [percent: Fraction, weight: number][]): number {
  return inTenths(weightedMean(parts) ?? [0n, 1n]);
}
