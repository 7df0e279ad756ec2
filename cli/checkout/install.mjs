import { existsSync, readFileSync } from 'node:fs';
import { unlessDone } from './exclusive.mjs';
import { inProject, ROOT } from './project.mjs';
import { runStep } from './run-step.mjs';

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** npm writes its record of node_modules last, so an interrupted install does not count. */
function isInstalled() {
  const installed = packagesIn(inProject('node_modules/.package-lock.json'));
  return Object.entries(packagesIn(inProject('package-lock.json'))).every(
    ([folder, wanted]) =>
      folder === '' || wanted.optional || installed[folder]?.version === wanted.version,
  );
}

export function ensureInstalled() {
  return unlessDone('install', isInstalled, async () => {
    console.log('Installing packages. This takes a minute or so…');
    // Stated in full, since NODE_ENV or an outer `npm install --global` would change the defaults.
    const here = ['--include=dev', '--global=false', `--prefix=${ROOT}`];
    const quietly = ['--no-audit', '--no-fund', '--loglevel=error'];
    const installed = await runStep([
      'npm',
      'ci',
      '--ignore-scripts',
      '--prefer-offline',
      ...here,
      ...quietly,
    ]);
    if (!installed) throw new Error('The packages could not be installed.');
  });
}
