import { execFileSync } from 'node:child_process';

/** So that the build counts against no journey's time. It does nothing if the build is current. */
export default function buildFirst() {
  if (process.env.E2E_ORIGIN) return;
  execFileSync(process.execPath, ['cli/checkout/prepare.mjs'], { stdio: 'inherit' });
}
