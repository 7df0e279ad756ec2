import { fork } from 'node:child_process';
import { once } from 'node:events';
import { ROOT } from './project.mjs';

/**
 * Runs a command, showing its output, and says whether it succeeded. However this process ends,
 * the command ends too.
 * @param {string[]} command
 * @param {{ env?: Record<string, string | undefined>, cwd?: string }} [options]
 * @returns {Promise<boolean>}
 */
export async function runStep(command, { env, cwd = ROOT } = {}) {
  const tether = fork(new URL('tether.mjs', import.meta.url), command, {
    cwd,
    env: { ...process.env, ...env },
    execArgv: [],
    // In a group of its own, so that a signal to ours leaves it alive to clean up.
    detached: process.platform !== 'win32',
  });
  const [code] = await once(tether, 'exit');
  return code === 0;
}
