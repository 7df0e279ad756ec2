import { createContext, Script } from 'node:vm';

const context = createContext({});
const runWork = new Script('work()');

/** Throws when synchronous work runs past the limit. No timer could: it would wait for the work. */
export function withinTime<T>(limitMs: number, work: () => T): T {
  context.work = work;
  try {
    return runWork.runInContext(context, { timeout: limitMs }) as T;
  } finally {
    context.work = undefined;
  }
}
