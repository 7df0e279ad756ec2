import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startService } from '@/testing/service';
import type { Figure } from './figure';

async function secondsUntilSignInPage(clone: string): Promise<number> {
  const start = performance.now();
  const demo = await startService('demo', {
    program: ['npm', `--prefix=${clone}`, 'run'],
    env: { HRM_DATA_DIR: path.join(clone, '.hrm-demo') },
  });
  try {
    const page = await fetch(`${demo.origin}/hrm/web/login`);
    if (!page.ok) throw new Error(`The sign-in page answered ${page.status}`);
    await page.text();
    return (performance.now() - start) / 1000;
  } finally {
    await demo.stop();
  }
}

/** `npm run demo`, twice, in a fresh clone of the last commit. */
export async function startUp(): Promise<Figure[]> {
  const clone = mkdtempSync(path.join(tmpdir(), 'hrm-clone-'));
  try {
    execFileSync('git', ['clone', '--quiet', '.', clone]);
    const first = await secondsUntilSignInPage(clone);
    const second = await secondsUntilSignInPage(clone);
    return [
      { name: 'First start: install, build and fill the demo', value: first, unit: 's' },
      { name: 'Second start', value: second, unit: 's' },
    ];
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}
