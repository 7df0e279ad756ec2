import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { inProject } from './project.mjs';

/** The holder keeps touching the lock, so one that was left by a killed start soon goes stale. */
const TOUCH_EVERY_MS = 1000;
const STALE_AFTER_MS = 15_000;

/** @param {string} lock */
function tryToTake(lock) {
  const touched = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (touched && Date.now() - touched > STALE_AFTER_MS) release(lock);
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}

/** @param {string} lock */
function release(lock) {
  rmSync(lock, { recursive: true, force: true });
}

/**
 * Does work that two copies, started side by side in one checkout, must not both do.
 * @param {string} name
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 */
export async function unlessDone(name, isDone, work) {
  if (isDone()) return;
  const lock = inProject(`.hrm-${name}.lock`);
  if (!tryToTake(lock)) {
    console.log(`Waiting for another start to finish its ${name}…`);
    while (!tryToTake(lock)) await pause(200);
  }
  const touching = setInterval(() => utimesSync(lock, new Date(), new Date()), TOUCH_EVERY_MS);
  const releaseOnExit = () => release(lock);
  process.on('exit', releaseOnExit);
  try {
    if (!isDone()) await work();
  } finally {
    clearInterval(touching);
    process.off('exit', releaseOnExit);
    release(lock);
  }
}
