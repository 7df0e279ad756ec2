import { TIMEOUT_MS } from './post';
import type { RateLimit } from './robot';

/**
 * The first moment at which one more call keeps within every limit. A call is counted when it
 * starts and may arrive as late as its timeout, so each window is that much longer.
 */
export function nextFreeMoment(limits: RateLimit[], recentCalls: number[]): number {
  const moments = limits.map(
    ({ calls, milliseconds }) => (recentCalls.at(-calls) ?? -Infinity) + milliseconds + TIMEOUT_MS,
  );
  return Math.max(...moments);
}

/** Keeps no more than the limits look back on. */
export function withCall(limits: RateLimit[], recentCalls: number[], now: number): number[] {
  return [...recentCalls, now].slice(-Math.max(...limits.map(({ calls }) => calls)));
}
