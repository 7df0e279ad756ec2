import { readFileSync } from 'node:fs';

const CHECK_EVERY_MS = 500;

/** Our parent and, where that is the shell that npm runs a script in, its parent. */
function lineage() {
  try {
    const stat = readFileSync(`/proc/${process.ppid}/stat`, 'utf8');
    return `${process.ppid} ${/^\d+ \((?:ba|da)?sh\) \S (\d+)/.exec(stat)?.[1]}`;
  } catch {
    return String(process.ppid);
  }
}

/**
 * A killed npm tells its script nothing, and the shell between the two passes no signal on. So a
 * script watches for being orphaned. Started any other way, `hrm` may outlive its parent.
 */
export function stopWithNpm() {
  // The variable is inherited, so it may tell of some other project's script further up.
  if (!/\bhrm\b|run-script\.mjs/.test(process.env.npm_lifecycle_script ?? '')) return;
  const atStart = lineage();
  const timer = setInterval(() => {
    if (lineage() === atStart) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, CHECK_EVERY_MS).unref();
}
