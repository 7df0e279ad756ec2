import { fork } from 'node:child_process';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { packageRoot } from './database/migrations';
import { refuseInsideTransaction } from './database/transaction-guard';
import { refused } from './refusal';

interface Work {
  /** From the package's root. It sends one message and ends. */
  script: string;
  limits: { heapMegabytes: number; seconds: number };
  args?: string[];
  /** It may hold bytes. */
  message?: object;
}

const twoAtATime = pLimit(2);

/** Each may hold its file in memory while it waits. */
const MOST_WAITING = 20;

function run<Outcome>({ script, limits, args, message }: Work): Promise<Outcome | undefined> {
  return new Promise((resolve, reject) => {
    const child = fork(join(packageRoot(), script), args, {
      execArgv: [`--max-old-space-size=${limits.heapMegabytes}`],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
      timeout: limits.seconds * 1000,
    });
    child.on('message', (outcome) => resolve(outcome as Outcome));
    child.on('error', reject);
    child.on('close', (code, signal) => {
      if (signal) resolve(undefined);
      else reject(new Error(`${script} ended with code ${code}`));
    });
    if (message) child.send(message);
  });
}

/**
 * Works on a user's file in a process of its own, so that no file can stall the server or exhaust
 * its memory. It resolves to nothing if a limit ended the process.
 */
export function runApart<Outcome>(work: Work): Promise<Outcome | undefined> {
  refuseInsideTransaction('A file was worked on');
  if (twoAtATime.pendingCount >= MOST_WAITING)
    throw refused({
      zh: '等待处理的文件太多，请稍后再试',
      en: 'Too many files are waiting to be read; try again shortly',
    });
  return twoAtATime(() => run<Outcome>(work));
}
