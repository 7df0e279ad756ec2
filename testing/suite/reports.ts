import { existsSync, readFileSync } from 'node:fs';

export interface Outcome {
  name: string;
  status: 'passed' | 'failed' | 'skipped';
}

function readReport(file: string) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

function statusOf(word: string): Outcome['status'] {
  if (['passed', 'expected'].includes(word)) return 'passed';
  return ['pending', 'skipped', 'todo', 'disabled'].includes(word) ? 'skipped' : 'failed';
}

export function jestOutcomes(file: string): Outcome[] {
  return (readReport(file)?.testResults ?? []).flatMap((suite: any): Outcome[] => {
    const tests: Outcome[] = suite.assertionResults.map((test: any) => ({
      name: `${suite.name}: ${test.fullName}`,
      status: statusOf(test.status),
    }));
    // A file that does not load has no tests to fail.
    const isBroken = suite.status === 'failed' && !tests.some(({ status }) => status === 'failed');
    return isBroken ? [...tests, { name: suite.name, status: 'failed' }] : tests;
  });
}

function specOutcomes(suite: any): Outcome[] {
  const own = (suite.specs ?? []).flatMap((spec: any) =>
    spec.tests.map((test: any) => ({
      name: `${spec.file}: ${spec.title}`,
      status: statusOf(test.status),
    })),
  );
  return [...own, ...(suite.suites ?? []).flatMap(specOutcomes)];
}

export function playwrightOutcomes(file: string): Outcome[] {
  return specOutcomes(readReport(file) ?? {});
}

export function summary(outcomes: Outcome[]): string {
  const count = (status: string) => outcomes.filter((outcome) => outcome.status === status).length;
  const skipped = count('skipped') ? `, ${count('skipped')} skipped` : '';
  return `${count('passed')} passed, ${count('failed')} failed${skipped}`;
}
