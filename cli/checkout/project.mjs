/**
 * This folder prepares a source checkout: it installs, builds and then starts. It is not packed,
 * and is plain JavaScript because it runs before anything is installed.
 */
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = path.resolve(fileURLToPath(import.meta.url), '../../..');

/** @param {...string} parts */
export function inProject(...parts) {
  return path.join(ROOT, ...parts);
}

/**
 * Ends the program with the error's message alone: the step that failed has printed the details.
 * @param {unknown} error
 * @returns {never}
 */
export function giveUp(error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
