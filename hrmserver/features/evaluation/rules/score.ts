import { inTenths, meanOfMarks, weightedMean, type Fraction } from '@/lib/common/scoring';
import type { Scheme } from '@/lib/contract/evaluation-plans';
import { EVALUATION_LIMITS, RATERS, type Rater } from '@/lib/contract/evaluation-words';

export interface Given {
  rater: Rater;
  marks: (number | null)[];
}

/** The reviews of one kind that may be counted and shown. */
export function counted<One extends Given>(done: One[], rater: Rater): One[] {
  const own = done.filter((one) => one.rater === rater);
  return rater === 'peer' && own.length < EVALUATION_LIMITS.leastPeers ? [] : own;
}

export const meanOfReviews = (
  group: Given[],
  { criteria }: Pick<Scheme, 'criteria'>,
): Fraction | undefined =>
  weightedMean(group.map(({ marks }) => [meanOfMarks(marks, criteria), 1]));

/** In tenths, rounded once. There is none until a manager has scored: nobody grades themselves. */
export function scoreOf(
  done: Given[],
  scheme: Pick<Scheme, 'criteria'>,
  weights: Record<Rater, number>,
): number | null {
  if (!done.some(({ rater }) => rater === 'manager' || rater === 'senior')) return null;
  const mean = weightedMean(
    RATERS.map((rater) => [meanOfReviews(counted(done, rater), scheme), weights[rater]]),
  );
  return mean ? inTenths(mean) : null;
}
