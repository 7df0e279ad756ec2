import { readFileSync, writeFileSync } from 'node:fs';

function megabytes(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s+(\\d+) kB`).exec(status)?.[1]) / 1024;
}

export function residentMemory(pid: number): number {
  return megabytes(pid, 'VmRSS');
}

/** The most that a process has held; 0 once it has ended. */
export function peakMemory(pid: number): number {
  try {
    return megabytes(pid, 'VmHWM') || 0;
  } catch {
    return 0;
  }
}

/**
 * Gives a function that tells how far a process's resident memory has risen since. It reads Linux's
 * own high-water mark, which misses no peak as sampling would.
 */
export function watchMemory(pid: number): () => number {
  const RESET_HIGH_WATER_MARK = '5';
  writeFileSync(`/proc/${pid}/clear_refs`, RESET_HIGH_WATER_MARK);
  const before = megabytes(pid, 'VmRSS');
  return () => megabytes(pid, 'VmHWM') - before;
}
