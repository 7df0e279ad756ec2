/**
 * Does one task of `pdf.ts` and ends. These files are plain JavaScript because they run as they are,
 * from a checkout and from the package.
 */
import { Unusable } from './unusable.mjs';

/** @type {import('./pdf').Tasks} */
const TASKS = {
  inspect: async (asked) => (await import('./pages.mjs')).inspect(asked),
  stamp: async (asked) => (await import('./stamp.mjs')).stamp(asked),
  compose: async (asked) => (await import('./write.mjs')).compose(asked),
  inscribe: async (asked) => (await import('./write.mjs')).inscribe(asked),
  readCertificate: async (asked) => (await import('./sign.mjs')).ownCertificate(asked),
};

/** @param {{ task: keyof typeof TASKS, asked: never }} message */
async function answer({ task, asked }) {
  const outcome = await TASKS[task](asked).then(
    (result) => ({ result }),
    (error) => {
      if (error instanceof Unusable) return { fault: error.fault };
      throw error;
    },
  );
  process.send?.(outcome, () => process.disconnect());
}

process.once('message', answer);
