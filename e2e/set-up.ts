import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export default function setUp() {
  // So that the build counts against no journey's time. It does nothing if the build is current.
  if (!process.env.E2E_ORIGIN)
    execFileSync(process.execPath, ['cli/checkout/prepare.mjs'], { stdio: 'inherit' });
  const scratch = mkdtempSync(path.join(tmpdir(), 'hrm-journeys-'));
  process.env.E2E_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}
