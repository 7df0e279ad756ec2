export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The most that it should be. */
  target?: number;
  /** The least that it should be. */
  floor?: number;
}

/** Sets up what it needs, measures, and cleans up. It throws if the work was not done right. */
export type Benchmark = () => Promise<Figure[]>;

export function percentile(samples: number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? NaN;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
