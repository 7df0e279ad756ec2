// `npm test`: every check, each run even if an earlier one failed, and one count at the end.
import { mkdirSync, rmSync } from 'node:fs';
import { runStep } from '@/cli/checkout/run-step.mjs';
import { installParts } from './install-parts';
import { jestOutcomes, playwrightOutcomes, summary, type Outcome } from './reports';

const JEST_REPORT = 'test-results/jest.json';
const PLAYWRIGHT_REPORT = 'test-results/playwright.json';

/** The public mail corpus is not ours to ship, so it is the one thing that CI may go without. */
const MAY_BE_SKIPPED = /corpus/i;

interface Check {
  script: string;
  args?: string[];
  /** Without this, the check counts as one test. */
  outcomes?: () => Outcome[];
}

/** Each of these keeps about one core busy, so two lists run side by side. */
const SIDE_BY_SIDE: Check[][] = [
  [{ script: 'check:lint' }, { script: 'check:imports' }],
  [{ script: 'check:format' }, { script: 'check:types' }, { script: 'build' }],
];

const CHECKS: Check[] = [
  {
    script: 'test:unit',
    args: ['--json', `--outputFile=${JEST_REPORT}`],
    outcomes: () => jestOutcomes(JEST_REPORT),
  },
  { script: 'test:e2e', outcomes: () => playwrightOutcomes(PLAYWRIGHT_REPORT) },
  { script: 'test:packed', outcomes: () => playwrightOutcomes(PLAYWRIGHT_REPORT) },
];

async function runCheck({ script, args = [], outcomes }: Check): Promise<Outcome[]> {
  console.log(`\n── npm run ${script}`);
  for (const report of [JEST_REPORT, PLAYWRIGHT_REPORT]) rmSync(report, { force: true });
  const startedAt = Date.now();
  const succeeded = await runStep(['npm', 'run', '--silent', script, '--', ...args]);
  console.log(
    `── ${script}: ${succeeded ? 'ok' : 'FAILED'} in ${Math.round((Date.now() - startedAt) / 1000)} s`,
  );

  if (!outcomes) return [{ name: script, status: succeeded ? 'passed' : 'failed' }];
  const found = outcomes();
  const isExplained = succeeded
    ? found.length > 0
    : found.some(({ status }) => status === 'failed');
  return isExplained ? found : [...found, { name: script, status: 'failed' }];
}

function refuseSkipInCi(outcome: Outcome): Outcome {
  const isRefused =
    process.env.CI && outcome.status === 'skipped' && !MAY_BE_SKIPPED.test(outcome.name);
  return isRefused ? { name: `${outcome.name} (skipped in CI)`, status: 'failed' } : outcome;
}

const missing = await installParts();
mkdirSync('test-results', { recursive: true });
const outcomes: Outcome[] = [];
async function runInTurn(checks: Check[]): Promise<void> {
  for (const check of checks) outcomes.push(...(await runCheck(check)).map(refuseSkipInCi));
}
await Promise.all(SIDE_BY_SIDE.map(runInTurn));
await runInTurn(CHECKS);

const failures = outcomes.filter(({ status }) => status === 'failed');
console.log();
for (const reason of missing) console.log(`Not tested in full, because ${reason}.`);
for (const { name } of failures) console.log(`Failed: ${name}`);
console.log(summary(outcomes));
process.exitCode = failures.length ? 1 : 0;
