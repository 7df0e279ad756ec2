/** Whole numbers throughout, so that a score on the edge of a band never falls the wrong side. */
export type Fraction = [above: bigint, below: bigint];

/** A part without a value is left out, and the others share its weight: it never counts as zero. */
export function weightedMean(
  parts: [value: Fraction | undefined, weight: number][],
): Fraction | undefined {
  let [above, below, total] = [0n, 1n, 0n];
  for (const [value, weight] of parts) {
    if (!value) continue;
    [above, below] = [above * value[1] + value[0] * BigInt(weight) * below, below * value[1]];
    total += BigInt(weight);
  }
  return total > 0n ? [above, below * total] : undefined;
}

/** Rounded half up. */
export const inTenths = ([above, below]: Fraction): number =>
  Number((above * 20n + below) / (below * 2n));

/** One reviewer's marks, of which null is "does not apply". */
export function meanOfMarks(
  marks: (number | null)[],
  criteria: { weight: number }[],
): Fraction | undefined {
  return weightedMean(
    criteria.map(({ weight }, at) => {
      const mark = marks[at] ?? undefined;
      return [mark === undefined ? undefined : [BigInt(mark), 1n], weight];
    }),
  );
}

/** Bands give only their lowest score, highest first, so they can have no gap or overlap. */
export function gradeOf(tenths: number, bands: { grade: string; from: number }[]): string {
  return bands.find(({ from }) => tenths >= from * 10)?.grade ?? '';
}
