import { execFileSync } from 'node:child_process';

function processTable() {
  const text = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' });
  const rows = text
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  // A zombie has ended; it only waits for its parent to notice.
  const living = rows.filter(([, , state]) => !state!.startsWith('Z'));
  return living.map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** Children first, then theirs. */
export function descendantsOf(pid: number, table = processTable()): number[] {
  const children = table.filter(({ parent }) => parent === pid).map((row) => row.pid);
  return [...children, ...children.flatMap((child) => descendantsOf(child, table))];
}

export function stillRunning(pids: number[]): number[] {
  const living = new Set(processTable().map((row) => row.pid));
  return pids.filter((pid) => living.has(pid));
}
